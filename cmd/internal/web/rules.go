package web

import (
	"git-ws/review"
	"git-ws/review/view"
)

// rulesView is the workspace's rules, by kind.
type rulesView struct {
	frame
	Kinds []ruleSection
	// Approving means that the workspace is in approval mode, which Approval switches.
	Approving bool
	Approval  button
}

type ruleSection struct {
	view.RuleKind
	Rules []ruleRow
	Add   button
}

type ruleRow struct {
	review.Rule
	Buttons []button
}

func (v *visit) rules() error {
	frame, err := v.frame("rules")
	if err != nil {
		return err
	}
	shown := rulesView{frame: frame, Approving: v.snapshot.NeedsApproval()}
	shown.Approval = button{Label: "Turn on", Request: request{Act: "approval", Undo: shown.Approving}}
	if shown.Approving {
		shown.Approval.Label = "Turn off"
	}
	for _, kind := range review.RuleKinds() {
		shown.Kinds = append(shown.Kinds, sectionOf(kind, v.snapshot.Rules()))
	}
	return v.show("rules.html", shown)
}

func sectionOf(kind review.RuleKind, rules []review.Rule) ruleSection {
	section := ruleSection{RuleKind: view.AboutRules(kind)}
	section.Add = button{Label: "Add a rule", Ask: section.Ask, Request: request{Act: "add-rule", Rule: review.Rule{Kind: kind}}}
	for _, rule := range rules {
		if rule.Kind != kind {
			continue
		}
		buttons := []button{{Label: "Edit", Ask: section.Ask, Request: request{Act: "rule-match", Rule: rule, Text: rule.Match}}}
		if kind != review.AllowRule {
			buttons = append(buttons, button{Label: "Words", Ask: view.AskForRuleWords, Request: request{Act: "rule-words", Rule: rule, Text: rule.Words}})
		}
		buttons = append(buttons, button{Label: "Delete", Request: request{Act: "delete-rule", Rule: rule}})
		section.Rules = append(section.Rules, ruleRow{rule, buttons})
	}
	return section
}
