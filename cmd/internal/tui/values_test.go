//go:build unix

package tui_test

import (
	"slices"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"git-ws/cmd/internal/tui/tuitest"
)

// inOrder waits until some texts are on screen, each on a line below the one before.
func (s *scene) inOrder(texts ...string) {
	s.t.Helper()
	s.until("these in order: "+texts[0]+"...", func(screen tuitest.Screen) bool {
		var lines []int
		for _, text := range texts {
			lines = append(lines, screen.Find(text))
		}
		return lines[0] >= 0 && slices.IsSorted(lines)
	})
}

func TestFieldsAreDeclaredSetAndRemovedByKeys(t *testing.T) {
	s, ids := reviewing(t, 2)
	s.press("=")
	s.see("has no fields. Press # to declare one.")
	s.press("#")
	s.enter("a", "due dat")
	s.see("is not a type of field")
	s.press("e", "enter")
	s.see("due  date")
	s.enter("a", "severity select(blocker, major) = major")
	s.see("severity  select, default major")
	s.enter("+", "nit")
	s.inOrder("severity  select", "  blocker", "  nit")
	s.press("q")
	s.see("severity=major")

	s.enter("=", "sev")
	s.see("severity (select, now major")
	s.press("N", "enter")
	s.lose("severity=major")
	s.enter("=", "due=2027-2-30")
	s.see("due takes a date")
	s.press("backspace", "enter")
	s.see("due=2027-02-03 · severity=nit")
	s.press("f")
	s.see(title(1), "severity=nit")

	s.press("b", "=", "d", "enter")
	s.see("due (date, now 2027-02-03")
	s.ws("set", ids[1], "due=2027-03-01")
	s.see("due=2027-03-01")
	s.press("enter")
	s.see("has just changed, so nothing was sent")
	s.press("enter")
	s.lose("due=2027-03-01")

	s.press("#", "d")
	s.lose("due  date")
	s.press("G", "d")
	s.see("is in use on 1 heading")
	s.press("g", "d")
	s.see("Remove the field, and leave its values")
	s.press("y")
	s.see("has no fields")
	s.ws("field", "add", "severity", "number")
	s.press("q")
	s.see("severity=nit (does not fit)")
}

func TestTheOutlineIsGroupedAndFiltered(t *testing.T) {
	s, ids := reviewing(t, 3)
	s.ws("later", ids[2])
	s.press("%")
	s.inOrder("grouped by state", "── Asked 2", title(1), title(3), "── Later 1", title(2))
	s.check(s.terminal.Mouse(ansi.MouseLeft, 20, s.see(title(3)).Find(title(3))))
	s.isOn(3)

	s.ws("field", "add", "severity", "select(blocker, nit)")
	s.ws("set", ids[1], "severity=nit")
	s.ws("set", ids[2], "severity=blocker")
	s.see("severity=blocker")
	s.press("%")
	s.inOrder("── blocker 1", title(2), "── nit 1", title(1), "── No severity 1", title(3))
	s.enter("=", "nit")
	s.inOrder("── nit 2", title(1), title(3), reason(3))

	s.enter("&", "severity=huge")
	s.see("Its options are blocker, nit")
	s.press("esc")
	s.enter("&", "severity=")
	s.see("No match.")
	s.press("b", "tab", "enter")
	s.see("only severity=blocker, 2 hidden")
	s.isOn(2)
	s.lose(title(1))
	s.press("f") // The filter hides nothing from the walk.
	s.isOn(1)
	s.ws("drop", ids[1])
	s.see("dropped", title(1))
	s.press("g")
	s.isOn(2)

	s.ws("field", "rm", "severity", "--force")
	s.see("The outline shows every heading again.")
	s.lose("── blocker", "only severity")
	s.see(title(3))
}
