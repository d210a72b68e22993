package writers

import (
	"fmt"
	"strings"
	"time"

	"git-ws/review"
	"git-ws/review/view"
)

// lookBack is how many lines up an update looks for its call.
const lookBack = 50

// FoldOutput adds entries of the log to the lines that a screen shows of it. An update
// gives its call an outcome in place, and an entry that only counts time gets no line.
func FoldOutput(lines, entries []Output) []Output {
	for _, entry := range entries {
		if call := entry.callIn(lines); call != nil {
			call.Outcome = entry.Outcome
		} else if entry.Kind != Worked {
			lines = append(lines, entry)
		}
	}
	return lines
}

// callIn returns the line that an update is about, or nil.
func (o Output) callIn(lines []Output) *Output {
	if o.Kind != ToolUpdated {
		return nil
	}
	for i := len(lines) - 1; i >= max(len(lines)-lookBack, 0); i-- {
		if line := &lines[i]; line.IsCall() && o.isSameCall(*line) {
			return line
		}
	}
	return nil
}

// isSameCall goes by the text alone where an entry has no id.
func (o Output) isSameCall(other Output) bool {
	return o.Writer == other.Writer && o.Text == other.Text && (o.Call == other.Call || o.Call == "" || other.Call == "")
}

// IsCall reports whether an entry is about a tool call.
func (o Output) IsCall() bool { return o.Kind == ToolCalled || o.Kind == ToolUpdated }

// Continues reports whether an entry belongs under the same title as the one above: its writer and its question.
func (o Output) Continues(above Output) bool { return o.Writer == above.Writer && o.Held == above.Held }

// Clock is the local time of day of an entry.
func (o Output) Clock() string { return o.At.Local().Format(time.TimeOnly) }

// Words is an entry, without its outcome, as one line that is safe to show.
func (o Output) Words() string {
	text := view.Safe(strings.ReplaceAll(o.Text, "\n", " ↵ "))
	if o.Kind == TurnEnded {
		return fmt.Sprintf("%s (%s)", text, Elapsed(o.Took))
	}
	return text
}

// Elapsed gives a duration no more exactly than it is worth reading: 0.4s, 12s, 3m05s, 2h07m.
func Elapsed(d time.Duration) string {
	if tenths := d.Round(time.Second / 10); tenths < 10*time.Second {
		return fmt.Sprintf("%.1fs", tenths.Seconds())
	}
	seconds := d.Round(time.Second)
	if seconds < time.Minute {
		return seconds.String()
	}
	if seconds < time.Hour {
		return fmt.Sprintf("%dm%02ds", seconds/time.Minute, seconds%time.Minute/time.Second)
	}
	minutes := d.Round(time.Minute)
	return fmt.Sprintf("%dh%02dm", minutes/time.Hour, minutes%time.Hour/time.Minute)
}

// Effort is what runners have spent on a writer or a question.
type Effort struct {
	Turns int
	Time  time.Duration
}

// String reads "3 turns, 1m05s".
func (e Effort) String() string { return review.Count(e.Turns, "turn") + ", " + Elapsed(e.Time) }

// Add counts the entries that say how long a question was held in a turn.
func (e *Effort) Add(entries []Output) {
	for _, entry := range entries {
		if entry.Kind == Worked {
			e.Turns, e.Time = e.Turns+1, e.Time+entry.Took
		}
	}
}

// Effort is what runners have spent on the writer in this workspace.
func (w WriterInfo) Effort() Effort {
	return Effort{Turns: w.Turns, Time: time.Duration(w.Seconds * float64(time.Second))}
}
