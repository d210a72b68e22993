package prompt

import (
	"fmt"
	"strings"

	"git-ws/review"
	"git-ws/review/view"
)

const (
	nothingRecalled = "No decision was found."
	moreRecalled    = "%d more; give a line or more words."
	fromManual      = "From the manual (git ws help LINK prints more):"
	alreadyDecided  = "The user has already decided on these lines. If that answers you, say so on your question:"
)

// ErrRecallWhat refuses a recall that names nothing.
var ErrRecallWhat = review.BadInputf("Give file (with line, if you like), words, or both.")

// Recalled lists the newest of some decisions.
func Recalled(decisions []view.Decision) string {
	const most = 8
	if len(decisions) == 0 {
		return nothingRecalled
	}
	return decisionLines(decisions, most)
}

// ManualPassage is a part of the manual that fits a writer's words.
type ManualPassage struct{ Link, Text string }

// FromManual quotes passages briefly. With none it is "".
func FromManual(passages []ManualPassage) string {
	const longest = 300
	if len(passages) == 0 {
		return ""
	}
	rows := []string{fromManual}
	for _, passage := range passages {
		rows = append(rows, passage.Link+": "+review.Shorten(strings.Join(strings.Fields(passage.Text), " "), longest))
	}
	return joinSafe(rows)
}

// AlreadyDecided quotes the decisions at the lines of a new question. With none it is "".
func AlreadyDecided(decisions []view.Decision) string {
	const most = 3
	if len(decisions) == 0 {
		return ""
	}
	return lines(alreadyDecided, decisionLines(decisions, most))
}

func decisionLines(decisions []view.Decision, most int) string {
	const lastAnswers, longest = 3, 200
	short := func(text string) string { return review.Shorten(strings.Join(strings.Fields(text), " "), longest) }
	var rows []string
	for _, decision := range decisions[:min(len(decisions), most)] {
		standing := "not settled"
		if decision.State == review.Done {
			standing = "settled"
		}
		rows = append(rows, fmt.Sprintf("%s (%s)", short(decision.Title), short(view.Listed(decision.Workspace, standing, decision.Place))))
		for _, answer := range decision.Answers[max(len(decision.Answers)-lastAnswers, 0):] {
			rows = append(rows, "  me: "+short(answer.Text))
		}
		if decision.Result != "" {
			rows = append(rows, "  writer: "+short(decision.Result))
		}
	}
	if more := len(decisions) - most; more > 0 {
		rows = append(rows, fmt.Sprintf(moreRecalled, more))
	}
	return joinSafe(rows)
}
