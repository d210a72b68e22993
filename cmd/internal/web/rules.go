package web

import (
	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/view"
)

// rulesView is the workspace's rules, by kind.
type rulesView struct {
	frame
	Kinds []ruleSection
	// Approval says how approval mode stands, and Switch turns it on or off.
	Approval view.ListedRule
	Switch   button
}

type ruleSection struct {
	view.RuleKind
	Rules []ruleRow
	Add   button
}

type ruleRow struct {
	view.ListedRule
	Buttons []button
}

func (v *visit) rules() error {
	frame, err := v.frame("rules")
	if err != nil {
		return err
	}
	rules := view.Rules(v.snapshot.Workspace)
	shown := rulesView{frame: frame, Approval: rules.Approval()}
	shown.Switch = ruleButton("Turn on", "", "", action.Request{Name: action.Approval})
	if shown.Approval.InForce {
		shown.Switch = ruleButton("Turn off", "", "", action.Request{Name: action.Approval, Undo: true})
	}
	for _, kind := range review.RuleKinds() {
		shown.Kinds = append(shown.Kinds, sectionOf(kind, rules.OfKind(kind)))
	}
	return v.show("rules.html", shown)
}

func sectionOf(kind review.RuleKind, rules view.RuleList) ruleSection {
	section := ruleSection{RuleKind: view.AboutRules(kind)}
	section.Add = ruleButton("Add a rule", section.Ask, "rule.match", action.Request{Name: action.AddRule, Rule: review.Rule{Kind: kind}})
	for _, listed := range rules {
		rule := listed.Rule
		change := action.Request{Name: action.ChangeRule, Rule: rule, NewRule: rule}
		buttons := []button{ruleButton("Edit", section.Ask, "new_rule.match", change)}
		if kind != review.AllowRule {
			buttons = append(buttons, ruleButton("Words", view.AskForRuleWords, "new_rule.words", change))
		}
		buttons = append(buttons, ruleButton("Delete", "", "", action.Request{Name: action.RemoveRule, Rule: rule}))
		section.Rules = append(section.Rules, ruleRow{listed, buttons})
	}
	return section
}

func ruleButton(label, ask, into string, request action.Request) button {
	return button{Offer: action.Offer{Label: label, Ask: ask, Request: request}, Into: into}
}
