package run

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"git-ws/review"
	"git-ws/review/writers"
)

// tailSize leaves room in the log for what the agent did before it failed.
const tailSize = 64 << 10

// tail keeps the end of what is written to it.
type tail struct {
	mutex   sync.Mutex
	kept    []byte
	dropped int
}

func (t *tail) Write(data []byte) (int, error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.kept = append(t.kept, data...)
	excess := max(0, len(t.kept)-tailSize)
	t.kept, t.dropped = t.kept[excess:], t.dropped+excess
	return len(data), nil
}

// lines gives those that are not blank.
func (t *tail) lines() (lines []string) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.dropped > 0 {
		lines = append(lines, fmt.Sprintf("(%s before this are left out)", review.Count(t.dropped, "byte")))
	}
	for line := range strings.Lines(strings.ToValidUTF8(string(t.kept), "")) {
		if line = strings.TrimRight(line, " \t\r\n"); line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

// logStderr logs what an agent has printed there, if its conversation has ended in a failure.
func (r *runner) logStderr(ctx context.Context, ending error, stderr *tail) error {
	if isStop(ending) || errors.Is(ending, context.Cause(ctx)) {
		return nil
	}
	for _, line := range stderr.lines() {
		if err := r.log(writers.Output{Kind: writers.Stderr, Text: line}); err != nil {
			return errors.Join(ending, err)
		}
	}
	return nil
}

var (
	// afterMessage matches what Node prints after the message of a throw: the stack, the error's fields, and its own version.
	afterMessage = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(\s|\}$|Node\.js v|\(Use .node --trace)`)
	})
	errorHead = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[\w.]*(Error|Exception)\b`) })
)

// causeIn picks from an agent's stderr why it ended, as one line: the message of a throw, or else the last lines.
func causeIn(lines []string) string {
	const mostLines, longestLine, longestMessage = 3, 300, 20
	end := len(lines)
	for end > 0 && afterMessage().MatchString(lines[end-1]) {
		end--
	}
	threw := slices.ContainsFunc(lines[end:], func(line string) bool {
		return strings.HasPrefix(line, "    at ") || strings.HasPrefix(line, "Node.js v")
	})
	if threw && end > 0 {
		lines = lines[max(0, end-longestMessage):end]
		for i, line := range slices.Backward(lines) {
			if errorHead().MatchString(line) {
				lines = lines[i:min(len(lines), i+mostLines)]
				break
			}
		}
	}
	var cause []string
	for _, line := range lines[max(0, len(lines)-mostLines):] {
		cause = append(cause, review.Shorten(strings.TrimSpace(line), longestLine))
	}
	return strings.Join(cause, " | ")
}
