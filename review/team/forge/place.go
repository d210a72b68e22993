package forge

import (
	"fmt"
	"strings"
)

// Under returns a review's text with the thread added to it, for a forge that cannot show the thread at its place.
func (t NewThread) Under(text string) string {
	fence := strings.Repeat("`", strings.Count(t.At.Path, "`")+1)
	place := fence + " " + strings.Join(strings.Fields(t.At.Path), " ") + " " + fence
	switch {
	case t.At.EndLine > t.At.Line:
		place += fmt.Sprintf(", lines %d to %d", t.At.Line, t.At.EndLine)
	case t.At.Line > 0:
		place += fmt.Sprintf(", line %d", t.At.Line)
	}
	if t.At.Side == Old && t.At.Line > 0 {
		place += " before the change"
	}
	return strings.TrimLeft(fmt.Sprintf("%s\n\nOn %s:\n\n%s", text, place, t.Text), "\n")
}
