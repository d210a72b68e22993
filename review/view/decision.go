package view

import (
	"cmp"
	"slices"
	"strings"

	"git-ws/review"
)

// Decision is a question that a user has answered or settled, as JSON and for every list of them.
type Decision struct {
	Workspace string       `json:"workspace"`
	ID        review.ID    `json:"id"`
	Title     string       `json:"title"`
	State     review.State `json:"state"`
	Answers   []Said       `json:"answers"`
	// Result is the last word on what was done, and Writer the one that said it.
	Result string            `json:"result,omitempty"`
	Writer review.WriterName `json:"writer,omitempty"`
	// Place is where its code stands today, if a file was asked about.
	Place string `json:"place,omitempty"`
	// Cleaned means that only the workspace's history has it.
	Cleaned bool `json:"cleaned,omitempty"`
}

// Said is one answer of a [Decision].
type Said struct {
	By   string `json:"by"`
	At   string `json:"at"`
	Text string `json:"text"`
	// Name is By without the address.
	Name string `json:"-"`
}

// IsDecided reports whether a heading is a question that a user has answered or settled.
func IsDecided(heading review.Heading) bool {
	return heading.IsQuestion() && (heading.State() == review.Done || slices.ContainsFunc(heading.Entries(), decides))
}

func decides(entry review.Heading) bool {
	return entry.Kind() == review.AnswerKind && !entry.AsksWhatWasMeant()
}

// DecisionOf describes a question of a workspace.
func DecisionOf(workspace string, question review.Heading) Decision {
	decision := Decision{Workspace: workspace, ID: question.ID(), Title: question.Title(), State: question.State(), Answers: []Said{}}
	for _, entry := range question.Entries() {
		if entry.IsResult() {
			decision.Result, decision.Writer = entry.InOneLine(), cmp.Or(entry.Writer(), "writer")
		} else if decides(entry) {
			text := strings.Join(append([]string{entry.Title()}, entry.Outline().Texts()...), "\n")
			decision.Answers = append(decision.Answers, Said{By: entry.By(), At: timeOf(entry), Text: text, Name: entry.Person().Name})
		}
	}
	return decision
}

// Source says where a decision is from, as in "login · Settled · auth/login.go:4".
func (d Decision) Source() string {
	parts := []string{d.Workspace, d.State.Label()}
	if d.Cleaned {
		parts = append(parts, "cleaned out")
	}
	if d.Place != "" {
		parts = append(parts, d.Place)
	}
	return strings.Join(parts, " · ")
}

// Who says who answered and on which day, as in "Ada, 2027-01-02".
func (s Said) Who() string {
	day, _, _ := strings.Cut(s.At, "T")
	return Listed(s.Name, day)
}

// Lines returns the lines of the answer's text.
func (s Said) Lines() []string { return strings.Split(s.Text, "\n") }

// FinishWaits is said of a workspace whose pulled finish has yet to be accepted.
const FinishWaits = "a teammate has finished it"

// NothingDecided is what a list of no decisions says.
const NothingDecided = "Nothing was decided about that."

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
			lead := "Done"
			if decision.State != review.Done && decision.State != review.Closing { // The writer has only reported or asked back.
				lead = string(decision.Writer)
			}
			writeItem(&text, "  - ", lead+": "+decision.Result)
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
