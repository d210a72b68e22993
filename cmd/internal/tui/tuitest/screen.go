package tuitest

import (
	"fmt"
	"slices"
	"strings"
	"time"

	uv "github.com/charmbracelet/ultraviolet"
)

// Screen is what a terminal showed at one moment, by rows.
type Screen []Row

// Row is a line of cells. A wide character is followed by an empty cell.
type Row []uv.Cell

// String is the row's text, without the blanks at its end.
func (r Row) String() string {
	var text strings.Builder
	for _, cell := range r {
		text.WriteString(cell.Content)
	}
	return strings.TrimRight(text.String(), " ")
}

// String is the screen's text.
func (s Screen) String() string {
	lines := make([]string, len(s))
	for y, row := range s {
		lines[y] = row.String()
	}
	return strings.Join(lines, "\n")
}

// Find returns the first row that holds all of the texts, or -1.
func (s Screen) Find(texts ...string) int {
	return slices.IndexFunc(s, func(row Row) bool {
		line := row.String()
		return !slices.ContainsFunc(texts, func(text string) bool { return !strings.Contains(line, text) })
	})
}

// Has reports whether one row holds all of the texts.
func (s Screen) Has(texts ...string) bool { return s.Find(texts...) >= 0 }

// Screen is what the terminal shows now.
func (t *Terminal) Screen() Screen {
	screen, _ := t.look()
	return screen
}

// look returns the screen, and a channel that is closed when it may have changed.
func (t *Terminal) look() (Screen, <-chan struct{}) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	screen := make(Screen, t.emulator.Height())
	for y := range screen {
		screen[y] = make(Row, t.emulator.Width())
		for x := range screen[y] {
			screen[y][x] = *t.emulator.CellAt(x, y)
		}
	}
	return screen, t.drawn
}

// Until waits for a screen that meets a condition, and returns it. What names the condition in an error.
func (t *Terminal) Until(what string, met func(Screen) bool) (Screen, error) {
	timeout := time.After(Patience)
	for ended := false; ; {
		screen, drawn := t.look()
		if met(screen) {
			return screen, nil
		}
		if ended {
			return screen, fmt.Errorf("the program ended (%s) before %s:\n%s", t.command.ProcessState, what, screen)
		}
		select {
		case <-drawn:
		case <-t.ended:
			ended = true
		case <-timeout:
			return screen, fmt.Errorf("waited in vain for %s:\n%s", what, screen)
		}
	}
}

// See waits for a row that holds all of the texts.
func (t *Terminal) See(texts ...string) (Screen, error) {
	return t.Until(fmt.Sprintf("a row with %q", texts), func(screen Screen) bool { return screen.Has(texts...) })
}

// Still returns the screen once nothing has been drawn for a while. It is for
// pictures: a test waits for what it expects.
func (t *Terminal) Still(while time.Duration) Screen {
	for {
		screen, drawn := t.look()
		select {
		case <-drawn:
		case <-time.After(while):
			return screen
		}
	}
}
