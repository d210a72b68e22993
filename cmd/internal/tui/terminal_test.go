//go:build unix

package tui_test

import (
	"fmt"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"git-ws/cmd/internal/tui/tuitest"
	"git-ws/review/prompt"
)

func TestEscapeSequencesNeverReachTheTerminal(t *testing.T) {
	// The UI has no use for either sequence, so any in its output came from the text.
	const blink, rename = "\x1b[5;77m", "\x1b]1;named\a"
	s := newScene(t)
	file := "a" + blink + ".go"
	s.Write(file, "committed("+blink+rename+")\n")
	s.Commit("Add a file")
	s.write(prompt.QuestionTool, args{"label": "Keep it?", "note": "why :: it is odd", "file": file, "line": 1, "revspec": "main...HEAD"})
	s.ws("raise", "title"+blink+rename)
	s.ws("goal", "goal"+blink)
	s.Write(file, "uncommitted("+blink+rename+")\n")

	s.open()
	for _, start := range []string{"title", "goal", "committed("} {
		s.see(start, "[5;77m")
	}
	s.see("[5;77m.go")
	s.press("d")
	s.see("files viewed")
	s.see("committed(", "[5;77m")
	s.press("q", "ctrl+g")
	s.see("uncommitted(", "[5;77m")
	s.press("ctrl+g", "G", "e")
	s.see("enter", "send")
	s.press("esc", "q")
	s.ends()
	for _, sequence := range []string{blink, rename} {
		if strings.Contains(s.terminal.Output(), sequence) {
			t.Errorf("%q reached the terminal", sequence)
		}
	}
}

func TestAWideTitleFitsEveryWidth(t *testing.T) {
	s := newScene(t)
	s.write(prompt.QuestionTool, args{"label": strings.Repeat("é界🙂x", 20) + "?", "note": "why :: END", "file": "login.go", "line": 10})
	s.open()
	for width := uint16(20); width <= 100; width++ {
		s.check(s.terminal.Resize(tuitest.Size{Width: width, Height: 36}))
		// The header's rule shows that the screen is drawn for this width.
		// The open question is wrapped, so any overflow would lose some of it.
		s.until(fmt.Sprintf("the whole title at %d columns", width), func(screen tuitest.Screen) bool {
			text := screen.String()
			return screen.Has(strings.Repeat("─", int(width))) && screen.Has("END") &&
				strings.Count(text, "é") == 20 && strings.Count(text, "界") == 20 && strings.Count(text, "🙂") == 20
		})
	}
	s.press("q")
	s.ends()
	if !utf8.ValidString(s.terminal.Output()) {
		t.Error("the output is not UTF-8")
	}
}

func TestTheTerminalIsRestored(t *testing.T) {
	for name, leave := range map[string]func(*scene){
		"q":                  func(s *scene) { s.press("q") },
		"ctrl+c":             func(s *scene) { s.press("ctrl+c") },
		"ctrl+c in a prompt": func(s *scene) { s.press("r", "x", "ctrl+c", "ctrl+c") },
		"SIGTERM":            func(s *scene) { s.check(s.terminal.Signal(syscall.SIGTERM)) },
		"SIGINT":             func(s *scene) { s.check(s.terminal.Signal(syscall.SIGINT)) },
	} {
		t.Run(name, func(t *testing.T) {
			s, _ := reviewing(t, 1)
			if left, err := s.terminal.Unrestored(); err != nil || len(left) == 0 {
				t.Fatalf("the UI has not taken the terminal over: %v", err)
			}
			leave(s)
			if state := s.ends(); name == "q" && !state.Success() {
				t.Errorf("it ended with %s", state)
			}
		})
	}
}

func TestTheEditorGetsTheTerminalAndGivesItBack(t *testing.T) {
	s := newScene(t)
	s.useEditor(`echo "editing $(cat "$1")"; read -r line; echo "$line" >"$1"`)
	id := s.ask(1)
	s.open()
	s.draft("r", "a start")
	s.press("ctrl+e")
	s.see("editing a start")
	s.isRestored()

	s.check(s.terminal.Type("from the editor\r"))
	s.see(title(1))
	s.see("from the editor")
	s.press("enter")
	s.hasAnswers(id, "from the editor")
	s.press("q")
	s.ends()
}

func TestSuspending(t *testing.T) {
	s := newScene(t)
	id := s.ask(1)
	s.run("sh", "-mc", "git-ws; echo in the shell; read -r line; fg")
	s.isOn(1)
	s.press("ctrl+z")
	s.see("in the shell")
	s.isRestored()

	s.press("enter")
	s.isOn(1)
	s.press("y")
	s.hasAnswers(id, "yes")
	s.press("q")
	s.ends()
}

func TestAPasteIsTextAndNeverKeys(t *testing.T) {
	s, ids := reviewing(t, 2)
	s.check(s.terminal.Paste("yyy"))
	s.press("r")
	s.check(s.terminal.Paste("first line\n* DONE second"))
	s.see("* DONE second")
	s.press("enter")
	s.hasAnswers(ids[1], "first line\n* DONE second")
	s.hasAnswers(ids[2])
}

func TestTheMouse(t *testing.T) {
	s, _ := reviewing(t, 3)
	s.check(s.terminal.Mouse(ansi.MouseLeft, 20, s.see(title(3)).Find(title(3))))
	s.isOn(3)
	s.check(s.terminal.Mouse(ansi.MouseWheelUp, 20, 5))
	s.lose(reason(3))
}

func TestColoursComeFromThePalette(t *testing.T) {
	const anyColour, fixedColour = `\x1b\[(\d*;)*(3[0-8]|4[0-8]|9[0-7])(;\d*)*m`, `\x1b\[(\d*;)*[34]8[;:][\d;:]*m`
	for variable, unwanted := range map[string]string{"NO_COLOR=1": anyColour, "COLORTERM=truecolor": fixedColour} {
		t.Run(variable, func(t *testing.T) {
			s := newScene(t)
			s.env = []string{variable}
			s.ask(1)
			s.open()
			s.see("Asked", title(1))
			s.draft("r", "some words")
			s.press("esc", "d")
			s.see("file viewed")
			s.see("step10(changed)")
			if found := regexp.MustCompile(unwanted).FindString(s.terminal.Output()); found != "" {
				t.Errorf("the output has %q", found)
			}
		})
	}
}
