//go:build unix

package tui_test

import (
	"testing"

	"git-ws/cmd/internal/tui/tuitest"
	"git-ws/review/prompt"
)

func TestAStopOpensTheReviewInTheToursOrder(t *testing.T) {
	s := newScene(t)
	s.size = tuitest.Size{Width: 120, Height: 40}
	s.Write("a.go", "leftOut()\n")
	s.Write("z.go", "store()\n")
	s.ask(1)
	store := args{"label": "The store", "file": "z.go", "risk": "loses data"}
	s.write(prompt.TourTool, args{"label": "Read it so", "stops": []args{store, {"label": "The check", "file": "login.go", "line": 80}}})
	s.open()
	s.see("1. The store")
	s.see("risk: loses data")

	s.enter("/", "The check")
	s.press("esc", "enter")
	s.until("the cursor on the stop's line", func(screen tuitest.Screen) bool { return screen.Has(cursor, "step80(changed)") })
	inOrder := func(first, second string) {
		s.until(first+" above "+second, func(screen tuitest.Screen) bool {
			return screen.Has(first) && screen.Find(first) < screen.Find(second)
		})
	}
	inOrder("1. The store", "2. The check")
	inOrder("2. The check", "not in the tour")

	s.write(prompt.TourTool, args{"label": "Read it so", "stops": []args{{"label": "The rest", "file": "a.go"}, store}})
	inOrder("1. The rest", "2. The store")
}
