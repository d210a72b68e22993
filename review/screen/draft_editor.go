package screen

import (
	"errors"
	"strings"

	"git-ws/review"
	"git-ws/review/internal/local"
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
	file, rest := d.file(draft.Key), draft.Request
	rest.Text = ""
	return d.state.Path(file + textSuffix), errors.Join(
		local.SavePrivate(d.state, file+requestSuffix, rest),
		d.state.WritePrivate(file+textSuffix, []byte(strings.Join(lines, "\n")+"\n")))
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

// Remove removes a draft, unless another text has taken its place.
func (d Drafts) Remove(draft Draft) error {
	_, err := d.Keep(Draft{Key: draft.Key}, draft.Request.Text)
	return err
}

// Discard removes any draft of a text that has just been sent on the heading whose id starts so.
func (d Drafts) Discard(text string, id review.ID) error {
	all, err := d.All()
	for _, draft := range all {
		if draft.Request.Text == text && draft.Request.ID.HasPrefix(id) {
			err = errors.Join(err, d.Remove(draft))
		}
	}
	return err
}
