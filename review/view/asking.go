package view

import (
	"strings"

	"git-ws/review"
)

// Quote gives a text, or its start, between quotation marks and without markup.
func Quote(text string, longest int) string {
	return "“" + review.Shorten(withoutBackticks(text), longest) + "”"
}

// withoutBackticks takes the marks off each `code span`. A backtick that has no partner stays.
func withoutBackticks(text string) string {
	return strings.Replace(text, "`", "", strings.Count(text, "`")/2*2)
}

// KindName is a heading's kind as a noun.
func KindName(heading review.Heading) string {
	if heading.Kind() == review.HeldKind {
		return "held subject"
	}
	return string(heading.StatedKind())
}

// Wording is the text that a rewording starts from: the title, and the lines that are not bullets.
func Wording(heading review.Heading) string {
	lines := []string{heading.Title()}
	for _, line := range heading.Outline().Lines {
		if !line.Bullet {
			lines = append(lines, line.Text)
		}
	}
	return strings.Join(lines, "\n")
}

// RuleKind is what a screen says of one kind of rule.
type RuleKind struct {
	Name, Purpose, Example string
	// Ask labels the field for a rule's expression.
	Ask string
}

// AskForRuleWords labels the field for what a refused writer is told.
const AskForRuleWords = "Tell the writer (optional)"

// AboutRules describes a kind of rule.
func AboutRules(kind review.RuleKind) RuleKind {
	switch kind {
	case review.DenyRule:
		return RuleKind{"Deny rules", "The writer may never make these calls.", `Bash\(git push`, "Deny calls that match"}
	case review.SteerRule:
		return RuleKind{"Steering rules", "Refused once a question, with your words.", `Edit\(migrations/`, "Steer calls that match"}
	default:
		return RuleKind{"Allow rules", "These calls run with no prompt.", `Bash\(go test`, "Allow calls that match"}
	}
}

// None stands in for the list while there is no such rule.
func (k RuleKind) None() string {
	return "There are none. A rule is a regular expression over Tool(main argument), such as " + k.Example
}
