package view

import (
	"strings"

	"git-ws/review"
)

// DecidedText lists a workspace's decisions as plain text that suits a commit message: each question
// with the first line of each answer, and the result. It quotes no code.
func DecidedText(decisions []Decision) string {
	var text strings.Builder
	for _, decision := range decisions {
		title := decision.Title
		if decision.State != review.Done {
			title += " (not settled)"
		}
		writeItem(&text, "- ", title)
		for _, answer := range decision.Answers {
			first, _, _ := strings.Cut(answer.Text, "\n")
			writeItem(&text, "  - ", strings.TrimPrefix(answer.Name+": ", ": ")+first)
		}
		if decision.Result != "" {
			writeItem(&text, "  - ", "Done: "+decision.Result)
		}
	}
	return text.String()
}

// writeItem wraps an item of a list under its mark.
func writeItem(text *strings.Builder, mark, words string) {
	const width = 72
	line := mark
	for word := range strings.FieldsSeq(Safe(words)) {
		// Markdown would take a line that opens on a # for a title.
		if len(line) > len(mark) && len([]rune(line+word)) > width && !strings.HasPrefix(word, "#") {
			text.WriteString(strings.TrimRight(line, " ") + "\n")
			line = strings.Repeat(" ", len(mark))
		}
		line += word + " "
	}
	text.WriteString(strings.TrimRight(line, " ") + "\n")
}
