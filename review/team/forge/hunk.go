package forge

import (
	"regexp"
	"strconv"
	"strings"
)

// HunkLine is one of a hunk, with the numbers that the next line of each side has.
type HunkLine struct {
	// Text opens on a space, a plus or a minus.
	Text     string
	Old, New int
}

// On returns the line's number on a side, if it stands there.
func (l HunkLine) On(side Side) (number int, stands bool) {
	if side == Old {
		return l.Old, l.Text[0] != '+'
	}
	return l.New, l.Text[0] != '-'
}

var hunkStart = regexp.MustCompile(`^@@ -(\d{1,9})(?:,\d+)? \+(\d{1,9})(?:,\d+)? @@`)

// HunkLines numbers the lines of a [Thread.Hunk]. A forge cuts one short and may keep its header, which a parser of diffs refuses.
func HunkLines(hunk string) (lines []HunkLine) {
	var next HunkLine
	for text := range strings.Lines(strings.ToValidUTF8(hunk, "\ufffd")) {
		text = strings.TrimRight(text, "\r\n")
		if starts := hunkStart.FindStringSubmatch(text); starts != nil {
			next.Old, _ = strconv.Atoi(starts[1]) // Nine digits always fit.
			next.New, _ = strconv.Atoi(starts[2])
			lines = nil
			continue
		}
		if text == "" {
			text = " "
		}
		if !strings.ContainsRune(" +-", rune(text[0])) {
			continue
		}
		next.Text = text
		lines = append(lines, next)
		if text[0] != '+' {
			next.Old++
		}
		if text[0] != '-' {
			next.New++
		}
	}
	return lines
}
