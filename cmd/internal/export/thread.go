package export

import (
	"bufio"
	"strings"

	"git-ws/review/screen"
	"git-ws/review/view"
)

// This file has pieces of Markdown for the user's own editor, so nothing in them is redacted.

// Thread is one heading in full.
func Thread(doc screen.Document) string {
	return piece(func(m *markdown) {
		m.heading(doc)
		if names := screen.ChangesOf(doc.Heading).Names; names != "" {
			m.block(literal(names))
		}
	})
}

// Decisions lists what was decided earlier.
func Decisions(decisions []view.Decision) string {
	return piece(func(m *markdown) {
		m.block("### Decided here", "")
		for _, decision := range decisions {
			m.line("- " + inline(decision.Title) + " (" + literal(decision.Source()) + ")")
			for _, answer := range decision.Answers {
				m.line("  - **" + literal(answer.Who()) + "**: " + inline(strings.Join(answer.Lines(), " ")))
			}
			if decision.Result != "" {
				m.line("  - **" + literal(string(decision.Writer)) + "**: " + inline(decision.Result))
			}
		}
	})
}

func piece(write func(*markdown)) string {
	var text strings.Builder
	m := markdown{out: bufio.NewWriter(&text)}
	write(&m)
	_ = m.out.Flush() // A builder takes all that it is given.
	return strings.TrimLeft(text.String(), "\n")
}
