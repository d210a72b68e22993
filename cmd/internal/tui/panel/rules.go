package panel

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"git-ws/cmd/internal/keys"
	"git-ws/cmd/internal/tui/ui"
	"git-ws/hooks/toolcall"
	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/view"
)

// Rules lists the rules of one kind, both those in force and those that wait to be accepted. It adds, edits and deletes them.
func Rules(kind review.RuleKind) Panel { return &rules{plain: plain{"rules"}, of: kind} }

type rules struct {
	plain
	of     review.RuleKind
	list   view.RuleList
	cursor ui.Cursor
	// approval is how approval mode stands.
	approval view.ListedRule
}

func (*rules) Scope() keys.Scope { return keys.Rules }

// Init reads the rules, and keeps the cursor on the one that it was on.
func (r *rules) Init(state *ui.State) ui.Request {
	was, wasOn := r.chosen()
	all := view.Rules(state.Snapshot.Workspace)
	r.list, r.approval = all.OfKind(r.of), all.Approval()
	if !r.goTo(was) && wasOn {
		state.HoldKeys()
	}
	return nil
}

func (r *rules) goTo(rule review.Rule) bool {
	at := slices.IndexFunc(r.list, func(listed view.ListedRule) bool { return listed.Rule == rule })
	if at >= 0 {
		r.cursor.Row = at
	}
	return at >= 0
}

func (r *rules) chosen() (review.Rule, bool) { return ui.Under(r.cursor, r.list).Rule, len(r.list) > 0 }

func (r *rules) Update(state *ui.State, msg tea.Msg) ui.Request {
	switch msg := msg.(type) {
	case ui.Changed:
		return r.Init(state)
	case ui.Done:
		r.goTo(cmp.Or(msg.Request.NewRule, msg.Request.Rule))
	}
	return nil
}

func (r *rules) Handle(state *ui.State, input ui.Input) (ui.Request, bool) {
	old, found := r.chosen()
	switch {
	case input.Action == keys.AddRule:
		return askForMatch(review.Rule{Kind: r.of}, func(rule review.Rule) ui.Do {
			return ui.Do{Name: action.AddRule, Rule: rule}
		}), true
	case found && (input.Action == keys.EditRule || input.Action == keys.Open):
		return askForMatch(old, func(rule review.Rule) ui.Do {
			return ui.Do{Name: action.ChangeRule, Rule: old, NewRule: rule}
		}), true
	case found && input.Action == keys.DeleteRule:
		return onceSeen(state, ui.Do{Name: action.RemoveRule, Rule: old}), true
	}
	return nil, r.cursor.Handle(input.Below(titleHeight), len(r.list))
}

// askForMatch prompts for a rule's expression, and then for the words that a refused writer is told.
func askForMatch(rule review.Rule, request func(review.Rule) ui.Do) ui.Request {
	var tools []string
	for _, tool := range toolcall.Tools() {
		tools = append(tools, string(tool)+`\(`)
	}
	withWords := func(words string) ui.Request {
		rule.Words = words
		return request(rule)
	}
	withMatch := func(match string) ui.Request {
		rule.Match = match
		// A bad expression is refused at its own prompt, where it can be mended.
		if _, err := regexp.Compile(match); err != nil || strings.TrimSpace(match) == "" || rule.Kind == review.AllowRule {
			return request(rule)
		}
		return ui.Ask{Label: view.AskForRuleWords, Text: rule.Words, Submit: withWords}
	}
	return ui.Ask{Label: view.AboutRules(rule.Kind).Ask, Text: rule.Match, Choices: tools, Submit: withMatch}
}

func (r *rules) Render(_ *ui.State, width, height int) []string {
	about := view.AboutRules(r.of)
	return titled(about.Name, about.Purpose, width, height, func(height int) []string {
		var approval []string
		if r.approval.InForce || r.approval.Waits {
			approval = ui.Note(ui.Yellow, "Approval mode is "+cmp.Or(r.approval.Note(), "in force")+".", width, height-1)
		}
		if height -= len(approval); len(r.list) == 0 {
			return append(ui.Note(ui.Dim, about.None(), width, height), approval...)
		}
		return append(r.cursor.Draw(len(r.list), width, height, func(i, width int) string {
			rule := r.list[i]
			return ui.Spread(ui.Cyan.Text(rule.Match)+"  "+ui.Plain.Text(rule.Words), ui.Yellow.Text(rule.Note()), width)
		}), approval...)
	})
}

func (r *rules) Hints(state *ui.State) []keys.Action {
	hints := []keys.Action{keys.AddRule, keys.EditRule, keys.DeleteRule, keys.Undo, keys.Back}
	if len(r.list) == 0 {
		hints = []keys.Action{keys.AddRule, keys.Back}
	}
	if state.Snapshot.Pending().Rules != nil {
		hints = slices.Insert(hints, 0, keys.Accept)
	}
	return hints
}
