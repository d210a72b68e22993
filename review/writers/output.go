package writers

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"git-ws/review"
	"git-ws/review/internal/local"
	"git-ws/review/view"
	"git-ws/review/workspace"
)

// The output log is a directory of numbered parts, each a JSON value to a line.
// Whoever finds the last part full begins the next, so that no lock is needed,
// and only the two newest are kept. The directory is its own, out of sight of
// the watchers that wait for the user.
const (
	outputPartSize = 512 << 10
	outputFolder   = "output"
	outputSuffix   = ".jsonl"
	maxOutputText  = 2000
)

// OutputKind says what an entry of the output log is.
type OutputKind string

// The kinds of output.
const (
	ToolCalled OutputKind = "call"
	// ToolUpdated says what has since become of a call.
	ToolUpdated OutputKind = "update"

	// A runner also logs what its agent says and thinks, a line to an entry, and remarks of its own.
	Said     OutputKind = "text"
	Thought  OutputKind = "thinking"
	Remarked OutputKind = "remark"
	// Stderr is a line that an agent printed there before it failed.
	Stderr OutputKind = "stderr"
	// TurnBegan has the reason for a turn. TurnEnded has how it ended, and what it Took.
	TurnBegan OutputKind = "turn"
	TurnEnded OutputKind = "end"
	// Worked has no text: it says what one turn Took while the question was Held.
	Worked OutputKind = "worked"
)

// OutputOutcome is what became of a tool call. The zero value means that it was left to the client.
type OutputOutcome string

// What can become of a call.
const (
	CallAllowed   OutputOutcome = "allowed"
	CallDenied    OutputOutcome = "denied"
	CallPrompted  OutputOutcome = "prompted" // the client asked the user for a permission
	CallUnasked   OutputOutcome = "forbidden, and made unasked"
	CallFailed    OutputOutcome = "failed"
	CallWithdrawn OutputOutcome = "withdrawn" // its request for a permission ended with no answer
)

// Output is one thing that a writer did. It is local, and never in the workspace.
type Output struct {
	At     time.Time         `json:"at"`
	Writer review.WriterName `json:"writer"`
	// Held is the question that the writer was on, if any.
	Held review.ID `json:"held,omitempty"`
	// Call is the agent's id for a tool call, if it gave one.
	Call    string        `json:"call,omitempty"`
	Kind    OutputKind    `json:"kind"`
	Text    string        `json:"text"`
	Outcome OutputOutcome `json:"outcome,omitempty"`
	Took    time.Duration `json:"took,omitempty"`
}

// OutputOffset is how far the output log has been read. The zero value is its start.
type OutputOffset struct {
	part int
	at   int64
}

// outputLog is the directory of a log.
type outputLog string

// OutputDir is the directory of a workspace's output log.
func OutputDir(ws *workspace.Workspace) string {
	return ws.Repo().State().Path(ws.StateDir() + "/" + outputFolder)
}

// Log adds an entry to the output log, with the time and the writer's name. A long text is cut.
func (w *Writer) Log(entry Output) error {
	entry.At, entry.Writer, entry.Text = time.Now().UTC(), w.name, review.Shorten(entry.Text, maxOutputText)
	line, err := json.Marshal(entry)
	if err == nil {
		err = appendOutput(w.Workspace, append(line, '\n'))
	}
	if err != nil {
		return fmt.Errorf("add to the output log: %w", err)
	}
	return nil
}

// appendOutput drops a line that comes just after a rename, rather than begin a log under the old name.
func appendOutput(ws *workspace.Workspace, line []byte) error {
	output, state := outputLog(OutputDir(ws)), ws.Repo().State()
	err := output.append(state, line)
	if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if gone, err := ws.IsGone(); gone || err != nil {
		return err
	}
	if err := state.MakeDir(string(output)); err != nil {
		return err
	}
	return local.UnlessMissing(output.append(state, line))
}

// logAct says what a session's write came to, in the words of the history.
func (w *Writer) logAct(held review.ID, event review.Event, failure error) {
	text := view.Moment{Event: event}.Words()
	switch refusal := review.RefusalIn(failure); {
	case refusal != nil && refusal.Reason == review.AskedIfSure:
		text = "was asked whether it is really done"
	case refusal != nil:
		text = "was refused: " + refusal.Message
	case failure != nil:
		text = "could not write: " + failure.Error()
	}
	if w.session == nil || text == "" {
		return
	}
	if err := w.Log(Output{Kind: ToolCalled, Held: held, Text: text}); err != nil {
		log.Print("git ws: ", err) // The write stands, and its writer must not think otherwise.
	}
}

// ReadOutput returns the entries from an offset on, as far as they are still kept, and the offset after them.
func ReadOutput(ws *workspace.Workspace, from OutputOffset) (entries []Output, next OutputOffset, _ error) {
	output := outputLog(OutputDir(ws))
	parts, err := output.parts()
	if err != nil {
		return nil, from, err
	}
	if !slices.Contains(parts, from.part) {
		from = OutputOffset{}
	}
	for _, part := range parts {
		if part < from.part {
			continue
		}
		next = from
		if part > from.part {
			next = OutputOffset{part: part}
		}
		data, err := output.read(next)
		if err != nil {
			return nil, from, err
		}
		data = data[:bytes.LastIndexByte(data, '\n')+1] // The rest is still being written.
		next.at += int64(len(data))
		for line := range bytes.Lines(data) {
			// Like all local state, a line may be garbled by a power cut, and is then lost.
			if entry := (Output{}); json.Unmarshal(line, &entry) == nil {
				entries = append(entries, entry)
			}
		}
	}
	return entries, next, nil
}

func (l outputLog) path(part int) string {
	return filepath.Join(string(l), strconv.Itoa(part)+outputSuffix)
}

// parts returns the numbers of the parts, oldest first.
func (l outputLog) parts() (parts []int, _ error) {
	files, err := os.ReadDir(string(l))
	for _, file := range files {
		if part, err := strconv.Atoi(strings.TrimSuffix(file.Name(), outputSuffix)); err == nil {
			parts = append(parts, part)
		}
	}
	slices.Sort(parts)
	return parts, local.UnlessMissing(err)
}

func (l outputLog) read(from OutputOffset) ([]byte, error) {
	file, err := os.Open(l.path(from.part))
	if err != nil {
		return nil, local.UnlessMissing(err)
	}
	data, err := io.ReadAll(io.NewSectionReader(file, from.at, 2*outputPartSize))
	return data, errors.Join(err, file.Close())
}

func (l outputLog) append(state local.State, line []byte) error {
	part, err := l.openPart()
	if err != nil {
		return err
	}
	file, err := state.OpenFile(l.path(part), os.O_WRONLY|os.O_APPEND)
	if err != nil {
		return err
	}
	_, err = file.Write(line)
	return errors.Join(err, file.Close())
}

// openPart returns the part that has room, and removes those that it puts out of date.
func (l outputLog) openPart() (int, error) {
	parts, err := l.parts()
	if err != nil || len(parts) == 0 {
		return 1, err
	}
	last := parts[len(parts)-1]
	info, err := os.Stat(l.path(last))
	if errors.Is(err, fs.ErrNotExist) {
		return last, nil
	}
	if err != nil || info.Size() < outputPartSize {
		return last, err
	}
	for _, old := range parts[:len(parts)-1] {
		err = errors.Join(err, local.UnlessMissing(os.Remove(l.path(old))))
	}
	return last + 1, err
}
