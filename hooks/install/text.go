package install

import (
	"errors"
	"strings"
)

// fileEditor writes whole files of ours.
type fileEditor struct{}

// Git may check a shared file out with other line ends.
func (fileEditor) has(text string, s setting) (bool, error) {
	return text == inStyleOf(text, s.Text), nil
}

func (fileEditor) put(text string, s setting) (string, edit, error) {
	if text != "" {
		return "", edit{}, errors.New("it is not as setup wrote it; move it away, and run setup again")
	}
	return s.Text, edit{setting: s}, nil
}

func (fileEditor) undo(string, edit) (string, error) { return "", nil }

// linesEditor adds lines to the end of a plain file.
type linesEditor struct{}

func (linesEditor) has(text string, s setting) (bool, error) {
	return findLines(text, s.Text) >= 0, nil
}

func (linesEditor) put(text string, s setting) (string, edit, error) {
	return insertLines(text, len(text), s.Text), edit{setting: s}, nil
}

func (linesEditor) undo(text string, e edit) (string, error) {
	start := findLines(text, e.Text)
	return deleteLines(text, start, start+len(inStyleOf(text, e.Text))), nil
}

// findLines returns where the whole lines start in text, or -1.
func findLines(text, lines string) int {
	return strings.Index("\n"+text+lineEnd(text), "\n"+inStyleOf(text, lines+"\n"))
}

// lineEnd is what ends the first line of text.
func lineEnd(text string) string {
	if first, _, ended := strings.Cut(text, "\n"); ended && strings.HasSuffix(first, "\r") {
		return "\r\n"
	}
	return "\n"
}

// inStyleOf gives lines the line ends of text.
func inStyleOf(text, lines string) string { return strings.ReplaceAll(lines, "\n", lineEnd(text)) }

func lineStart(text string, at int) int { return strings.LastIndexByte(text[:at], '\n') + 1 }

// nextLine is the start of the line after the one that at is in, or the end of text.
func nextLine(text string, at int) int {
	if n := strings.IndexByte(text[at:], '\n'); n >= 0 {
		return at + n + 1
	}
	return len(text)
}

// insertLines puts lines at the start of a line, or at the end of text. A text
// that has no last line end gets none, which lets deleteLines undo it exactly.
func insertLines(text string, at int, lines string) string {
	if lineStart(text, at) != at {
		return text + inStyleOf(text, "\n"+lines)
	}
	return text[:at] + inStyleOf(text, lines+"\n") + text[at:]
}

// deleteLines deletes the lines that text[start:end] touches.
func deleteLines(text string, start, end int) string {
	before := text[:lineStart(text, start)]
	if !strings.Contains(text[end:], "\n") {
		return strings.TrimSuffix(before, lineEnd(text))
	}
	return before + text[nextLine(text, end):]
}
