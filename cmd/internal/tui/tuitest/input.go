package tuitest

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
	"github.com/creack/pty"
)

// namedKeys are what a terminal sends. Esc is in the form that cannot be taken for Alt with the next key.
var namedKeys = map[string]string{
	"enter": "\r", "tab": "\t", "shift+tab": "\x1b[Z", "space": " ", "backspace": "\x7f", "esc": "\x1b[27u",
	"up": "\x1b[A", "down": "\x1b[B", "right": "\x1b[C", "left": "\x1b[D", "alt+up": "\x1b[1;3A", "alt+down": "\x1b[1;3B",
	"home": "\x1b[H", "end": "\x1b[F", "pgup": "\x1b[5~", "pgdown": "\x1b[6~", "f1": "\x1bOP",
}

func encode(key string) (string, error) {
	if sequence, named := namedKeys[key]; named {
		return sequence, nil
	}
	if rest, alt := strings.CutPrefix(key, "alt+"); alt {
		sequence, err := encode(rest)
		return "\x1b" + sequence, err
	}
	if letter, control := strings.CutPrefix(key, "ctrl+"); control && len(letter) == 1 {
		return string(rune(letter[0] & 0x1f)), nil
	}
	if utf8.RuneCountInString(key) != 1 {
		return "", fmt.Errorf("%q is not the name of a key", key)
	}
	return key, nil
}

// Press sends keys all at once. They are spelled as in the table of keys: "y", "ctrl+k", "alt+enter".
func (t *Terminal) Press(keys ...string) error {
	var typed strings.Builder
	for _, key := range keys {
		sequence, err := encode(key)
		if err != nil {
			return err
		}
		typed.WriteString(sequence)
	}
	return t.Type(typed.String())
}

// Type sends text as keys.
func (t *Terminal) Type(text string) error {
	_, err := t.pty.WriteString(text)
	return err
}

// Paste sends text as a paste: marked as one only if the program has asked for that.
func (t *Terminal) Paste(text string) error {
	t.mutex.Lock()
	if t.modes[ansi.ModeBracketedPaste] {
		text = ansi.BracketedPasteStart + text + ansi.BracketedPasteEnd
	}
	t.mutex.Unlock()
	return t.Type(text)
}

// Mouse presses a button or turns the wheel over a cell, counted from 0.
// As on a real terminal, nothing is sent unless the program has asked for the mouse.
func (t *Terminal) Mouse(button ansi.MouseButton, x, y int) error {
	t.mutex.Lock()
	wanted := t.modes[ansi.ModeMouseExtSgr]
	t.mutex.Unlock()
	if !wanted {
		return nil
	}
	code := ansi.EncodeMouseButton(button, false, false, false, false)
	report := ansi.MouseSgr(code, x, y, false)
	if button < ansi.MouseWheelUp {
		report += ansi.MouseSgr(code, x, y, true)
	}
	return t.Type(report)
}

// Resize changes the terminal's size.
func (t *Terminal) Resize(size Size) error {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.emulator.Resize(int(size.Width), int(size.Height))
	return pty.Setsize(t.pty, &pty.Winsize{Cols: size.Width, Rows: size.Height})
}
