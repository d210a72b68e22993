package view

import (
	"slices"

	"git-ws/review"
)

// ListedRule is a rule, and how it stands in this clone. The JSON keys are a public interface.
type ListedRule struct {
	// Number is its position in the list, from 1.
	Number int `json:"number"`
	review.Rule
	// InForce means that it decides local writers' calls now.
	InForce bool `json:"in_force"`
	// Waits means that a pull or an import would reverse that, once it is accepted.
	Waits bool `json:"waits"`
}

// Note says what waits to be accepted, or "" if nothing does.
func (r ListedRule) Note() string {
	switch {
	case !r.Waits:
		return ""
	case r.InForce:
		return "in force until you accept its removal"
	}
	return "not in force until you accept it"
}

// RuleList is a workspace's rules, in the order in which they decide. Approval mode is the last.
type RuleList []ListedRule

// Rules lists the rules that are in force, and those that wait to be accepted.
func Rules(ws *review.Workspace) RuleList {
	inFile, inForce := ws.Rules(), ws.Rules()
	if kept := ws.Pending().Rules; kept != nil {
		inForce = *kept
	}
	isInFile, isInForce := review.SetOf(inFile), review.SetOf(inForce)
	removed := slices.DeleteFunc(slices.Clone(inForce), func(rule review.Rule) bool { return isInFile[rule] })
	list := RuleList{}
	for _, kind := range append(review.RuleKinds(), review.ApproveRule) {
		for _, rule := range slices.Concat(inFile, removed) {
			if rule.Kind == kind {
				list = append(list, ListedRule{len(list) + 1, rule, isInForce[rule], isInForce[rule] != isInFile[rule]})
			}
		}
	}
	return list
}

// OfKind returns the rules of one kind.
func (l RuleList) OfKind(kind review.RuleKind) RuleList {
	return slices.DeleteFunc(slices.Clone(l), func(rule ListedRule) bool { return rule.Kind != kind })
}

// Approval says how approval mode stands. It is neither in force nor waiting if the list lacks it.
func (l RuleList) Approval() ListedRule {
	if i := slices.IndexFunc(l, func(rule ListedRule) bool { return rule.Rule == review.ApprovalMode() }); i >= 0 {
		return l[i]
	}
	return ListedRule{Rule: review.ApprovalMode()}
}

// Waits reports whether any change of the rules waits to be accepted.
func (l RuleList) Waits() bool {
	return slices.ContainsFunc(l, func(rule ListedRule) bool { return rule.Waits })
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
