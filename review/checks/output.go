package checks

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"strings"
	"sync"

	"git-ws/review/view"
	"git-ws/review/workspace"
)

// A long output keeps its start, where a build fails, and its end, where tests are summed up.
const keptAtStart, keptAtEnd = 32 << 10, 224 << 10

// output collects what a command prints, from both of its streams.
type output struct {
	mutex      sync.Mutex
	start, end []byte
	total      int64
}

func (o *output) Write(data []byte) (int, error) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	room := min(keptAtStart-len(o.start), len(data))
	o.start, o.end, o.total = append(o.start, data[:room]...), append(o.end, data[room:]...), o.total+int64(len(data))
	if len(o.end) > 2*keptAtEnd {
		o.end = append(o.end[:0], o.end[len(o.end)-keptAtEnd:]...)
	}
	return len(data), nil
}

func (o *output) kept() []byte {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	kept, end := bytes.Clone(o.start), o.end[max(0, len(o.end)-keptAtEnd):]
	if lost := o.total - int64(len(kept)+len(end)); lost > 0 {
		kept = fmt.Appendf(kept, "\n[%d bytes are left out here]\n", lost)
	}
	return append(kept, end...)
}

// Output returns what a check printed, byte for byte, or says why this clone does not have it.
func Output(ws *workspace.Workspace, result Result) ([]byte, error) {
	switch {
	case !result.Here:
		return nil, errors.New("its output stays in the clone that ran it")
	case result.State == Running:
		return nil, errors.New("its output is kept once it ends")
	}
	data, err := os.ReadFile(ws.Repo().State().Path(outputFile(ws, result.Run)))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, errors.New("its output was not kept")
	}
	return data, err
}

var colours = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\x1b\[[0-9;]*[mK]`) })

// Lines makes an output safe to show: without colours, and with a line that was drawn over as it was last drawn.
func Lines(output []byte) (lines []string) {
	for line := range strings.Lines(colours().ReplaceAllString(string(output), "")) {
		line = strings.TrimRight(line, "\r\n")
		lines = append(lines, view.Safe(strings.ReplaceAll(line[strings.LastIndexByte(line, '\r')+1:], "\t", "    ")))
	}
	return lines
}

// Shown is a check's output for a screen or, if there is none, a line that says why.
func Shown(ws *workspace.Workspace, result Result) []string {
	output, err := Output(ws, result)
	if err != nil {
		return []string{"(" + view.Safe(err.Error()) + ")"}
	} else if len(output) == 0 {
		return []string{"(it printed nothing)"}
	}
	return Lines(output)
}
