package screen

import (
	"strings"

	"git-ws/review"
	"git-ws/review/view"
)

const scissors = "# ------------------------ >8 ------------------------"

// WriteForEditor saves a draft with a guide under a scissors line, as git does, and returns the path to open.
// Whenever the draft is read, the guide is left out.
func (d Drafts) WriteForEditor(draft Draft, guide []string) (path string, _ error) {
	const mostLines, longestLine = 200, 500 // The guide counts towards the limit on the file.
	if extra := len(guide) - mostLines; extra > 0 {
		guide = append(append(guide[:mostLines/2:mostLines/2], "…"), guide[mostLines/2+extra:]...)
	}
	lines := []string{draft.Request.Text, scissors, "# Write above that line. The first line is the heading; no text cancels.", "#"}
	for _, line := range guide {
		lines = append(lines, "# "+view.Safe(review.Shorten(line, longestLine)))
	}
	draft.Request.Text = strings.Join(lines, "\n") + "\n"
	return d.state.Path(d.file(draft.Key) + textSuffix), d.write(draft.Key, draft.Request)
}

// withoutGuide returns the text of a draft's file. What was typed below the scissors line is kept too.
func withoutGuide(file string) string {
	text, guide, found := strings.Cut(review.PlainText(file), scissors)
	if !found {
		return file
	}
	var typed strings.Builder
	for line := range strings.Lines(guide) {
		if strings.TrimSpace(line) != "" && !strings.HasPrefix(line, "#") {
			typed.WriteString(line)
		}
	}
	return strings.Trim(text+typed.String(), "\n")
}
