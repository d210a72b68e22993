package review

import (
	"regexp"
	"slices"
	"strings"
)

// MaxRuleSize is the limit on a rule's expression and words together, in bytes.
// Every rule is compiled before every tool call.
const MaxRuleSize = 4 << 10

// AddRule adds a rule after the others of its kind, unless it is there already.
type AddRule struct{ Rule Rule }

func (act AddRule) apply(e *edit) error {
	if err := act.Rule.check(); err != nil {
		return err
	}
	lines := e.doc.Keywords(act.Rule.Kind.keyword())
	e.setRuleLinesWith(act.Rule, lines, len(lines))
	if inForce := e.pending.Rules; inForce != nil && !slices.Contains(*inForce, act.Rule) { // A pull may have brought it first.
		e.pending.Rules = new(append(slices.Clone(*inForce), act.Rule))
	}
	e.setEvent(RuleAdded, act.Rule.String())
	return nil
}

// RemoveRule removes a rule. It goes by value, since a rule's number changes as others come and go.
type RemoveRule struct{ Rule Rule }

func (act RemoveRule) apply(e *edit) error {
	e.setEvent(RuleRemoved, act.Rule.String())
	if inForce := e.pending.Rules; inForce != nil && slices.Contains(*inForce, act.Rule) && !slices.Contains(e.Rules(), act.Rule) {
		// A pull has taken it out of the file already.
		e.pending.Rules = new(slices.DeleteFunc(slices.Clone(*inForce), func(rule Rule) bool { return rule == act.Rule }))
		return nil
	}
	lines, _, err := e.ruleLinesWithout(act.Rule)
	if err != nil {
		return err
	}
	e.doc.SetKeywords(act.Rule.Kind.keyword(), lines...)
	return nil
}

// ReplaceRule changes a rule. One that keeps its kind keeps its position.
type ReplaceRule struct{ Old, New Rule }

func (act ReplaceRule) apply(e *edit) error {
	if err := act.New.check(); err != nil {
		return err
	}
	lines, position, err := e.ruleLinesWithout(act.Old)
	if err != nil {
		return err
	}
	if act.New.Kind != act.Old.Kind {
		e.doc.SetKeywords(act.Old.Kind.keyword(), lines...)
		lines = e.doc.Keywords(act.New.Kind.keyword())
		position = len(lines)
	}
	e.setRuleLinesWith(act.New, lines, position)
	e.setEvent(RuleChanged, act.New.String())
	return nil
}

// ruleLinesWithout returns the other lines of a rule's kind, and where it stood among them.
func (e *edit) ruleLinesWithout(rule Rule) (lines []string, position int, err error) {
	if !slices.Contains(e.Rules(), rule) {
		return nil, 0, refuse(BadInput, "There is no rule %s any more. List the rules again.", shortQuote(rule.String()))
	}
	lines = e.doc.Keywords(rule.Kind.keyword())
	position = slices.IndexFunc(lines, rule.isLine)
	return slices.DeleteFunc(lines, rule.isLine), position, nil
}

// setRuleLinesWith writes the lines of a rule's kind, with the rule among them.
func (e *edit) setRuleLinesWith(rule Rule, lines []string, position int) {
	if !slices.ContainsFunc(lines, rule.isLine) {
		lines = slices.Insert(lines, position, rule.line())
	}
	e.doc.SetKeywords(rule.Kind.keyword(), lines...)
}

func (r Rule) isLine(line string) bool { return parseRule(r.Kind, line) == r }

func (r Rule) check() error {
	text := r.Match + r.Words
	switch {
	case r.Kind.keyword() == "":
		return refuse(BadInput, "%s is not a kind of rule. Use %s, %s or %s.", shortQuote(string(r.Kind)), SteerRule, AllowRule, DenyRule)
	case strings.TrimSpace(r.Match) == "":
		return refuse(BadInput, `The rule's expression is empty. Give one such as ^Bash\(git push.`)
	case len(text) > MaxRuleSize:
		return refuse(BadInput, "The rule is over the limit of 4 KiB. Shorten it, or split it in two.")
	case strings.Contains(text, "\n"):
		return refuse(BadInput, "A rule is one line. Take the line breaks out.")
	}
	if err := checkEncoding("The rule", r.line()); err != nil {
		return err
	}
	if _, err := regexp.Compile(r.Match); err != nil {
		return refuse(BadInput, `The rule's expression is not valid: %s. Put a backslash before a sign that stands for itself, as in ^Bash\(git push.`,
			strings.TrimPrefix(err.Error(), "error parsing regexp: "))
	}
	return nil
}

// carryRules makes to the rules the changes that lead from one workspace to another.
func (ws *Workspace) carryRules(from, to *Workspace) {
	old, next := from.Rules(), to.Rules()
	if slices.Equal(old, next) {
		return
	}
	rules := slices.DeleteFunc(ws.Rules(), func(rule Rule) bool { return slices.Contains(old, rule) && !slices.Contains(next, rule) })
	added := slices.DeleteFunc(next, func(rule Rule) bool { return slices.Contains(old, rule) })
	ws.setRules(appendNew(rules, added...))
}

func (ws *Workspace) setRules(rules []Rule) {
	for _, kind := range storedKinds() {
		var lines []string
		for _, rule := range rules {
			if rule.Kind == kind {
				lines = append(lines, rule.line())
			}
		}
		ws.doc.SetKeywords(kind.keyword(), lines...)
	}
}

// SetApproval switches approval mode on or off.
type SetApproval struct{ On bool }

func (act SetApproval) apply(e *edit) error {
	if act.On {
		return AddRule{Rule: ApprovalMode()}.apply(e)
	} else if e.NeedsApproval() || e.Accepted().NeedsApproval() {
		return RemoveRule{Rule: ApprovalMode()}.apply(e)
	}
	return nil
}
