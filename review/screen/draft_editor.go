package screen

import (
	"slices"
	"strings"

	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/view"
)

const scissors = "# ------------------------ >8 ------------------------"

// BeginOn returns a request as its draft begins on a heading or an entry, and a guide that shows the heading.
// The request names the version that the guide shows.
func BeginOn(heading review.Heading, request action.Request) (_ action.Request, guide []string) {
	request.ID, request.Seen = heading.ID(), action.Seen{heading.Version()}
	if request.Name == action.Reword {
		request.Text = view.Wording(heading)
	}
	return request, slices.DeleteFunc(view.Words(heading.Top()), func(line string) bool { return line == "" })
}

// WarnIfStale opens a guide with a warning if the draft was begun on other words than it shows.
func (d Draft) WarnIfStale(ws *review.Workspace, guide []string) []string {
	if len(d.Request.Seen) == 0 || !d.IsStale(ws) {
		return guide
	}
	return slices.Insert(guide, 0, "This has changed since you began the text. It now reads:", "")
}

// WriteForEditor saves a draft with a guide under a scissors line, as git does, and returns the path to open.
// Whenever the draft is read, the guide is left out.
func (d Drafts) WriteForEditor(draft Draft, guide []string) (path string, _ error) {
	const mostLines, longestLine = 200, 500 // The guide counts towards the limit on the file.
	if extra := len(guide) - mostLines; extra > 0 {
		guide = append(append(guide[:mostLines/2:mostLines/2], "…"), guide[mostLines/2+extra:]...)
	}
	lines := []string{draft.Request.Text, scissors, "# Write above that line. The first line is the heading; no text cancels.", "#"}
	for _, line := range guide {
		lines = append(lines, "# "+WithoutModelines(view.Safe(review.Shorten(line, longestLine))))
	}
	draft.Request.Text = strings.Join(lines, "\n") + "\n"
	return d.state.Path(d.file(draft.Key) + textSuffix), d.write(draft.Key, draft.Request)
}

// WithoutModelines puts a blank before each colon at which Vim or Emacs would take stored text in a file for its own settings.
func WithoutModelines(text string) string {
	var out strings.Builder
	for piece := range strings.SplitAfterSeq(text, ":") {
		before, hasColon := strings.CutSuffix(piece, ":")
		words := strings.Fields(strings.ToLower(before))
		if last := len(words) - 1; hasColon && last >= 0 && !strings.HasSuffix(before, " ") {
			word := strings.TrimRight(words[last], "<=>0123456789")
			if word == "vi" || word == "vim" || word == "ex" || last > 0 && strings.HasSuffix(words[last-1], "local") && word == "variables" {
				piece = before + " :"
			}
		}
		out.WriteString(piece)
	}
	return out.String()
}

// WithoutGuide returns the text of a draft's file. What was typed below the scissors line is kept too.
func WithoutGuide(file string) string {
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
