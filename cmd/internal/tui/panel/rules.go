package panel

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"git-ws/cmd/internal/keys"
	"git-ws/cmd/internal/tui/ui"
	"git-ws/hooks/toolcall"
	"git-ws/review"
	"git-ws/review/view"
)

// Rules lists the rules of one kind, and adds, edits and deletes them.
func Rules(kind review.RuleKind) ui.View { return &rules{kind: kind} }

type rules struct {
	plain
	kind   review.RuleKind
	list   []review.Rule
	cursor ui.Cursor
}

func (*rules) Scope() keys.Scope { return keys.Rules }

// Init reads the rules, and keeps the cursor on the one that it was on.
func (r *rules) Init(state *ui.State) ui.Request {
	if state.Snapshot == nil {
		return nil
	}
	was, _ := r.chosen()
	r.list = slices.DeleteFunc(state.Snapshot.Rules(), func(rule review.Rule) bool { return rule.Kind != r.kind })
	r.goTo(was)
	return nil
}

func (r *rules) goTo(rule review.Rule) {
	if at := slices.Index(r.list, rule); at >= 0 {
		r.cursor.Row = at
	}
}

func (r *rules) chosen() (review.Rule, bool) {
	if len(r.list) == 0 {
		return review.Rule{}, false
	}
	return r.list[min(r.cursor.Row, len(r.list)-1)], true
}

func (r *rules) Update(state *ui.State, msg tea.Msg) ui.Request {
	switch msg := msg.(type) {
	case ui.Changed:
		return r.Init(state)
	case ui.Done:
		if added, is := msg.Act.(review.AddRule); is {
			r.goTo(added.Rule)
		}
	}
	return nil
}

func (r *rules) Handle(state *ui.State, input ui.Input) (ui.Request, bool) {
	old, found := r.chosen()
	switch {
	case input.Action == keys.AddRule && state.Snapshot != nil:
		return ask(state.Snapshot.Workspace, review.Rule{Kind: r.kind}, func(rule review.Rule) review.Act {
			return review.AddRule{Rule: rule}
		}), true
	case found && (input.Action == keys.EditRule || input.Action == keys.Open):
		return ask(state.Snapshot.Workspace, old, func(rule review.Rule) review.Act {
			return review.ReplaceRule{Old: old, New: rule}
		}), true
	case found && input.Action == keys.DeleteRule:
		return ui.Do{Act: review.RemoveRule{Rule: old}}, true
	}
	return nil, r.cursor.Handle(input.Below(titleHeight), len(r.list))
}

// ask prompts for a rule's expression, and then for the words that a refused writer is told.
func ask(ws *review.Workspace, rule review.Rule, act func(review.Rule) review.Act) ui.Request {
	var offers []string
	for _, tool := range toolcall.Tools() {
		offers = append(offers, string(tool)+`\(`)
	}
	withWords := func(words string) ui.Request {
		rule.Words = words
		return ui.Do{Act: act(rule)}
	}
	withMatch := func(match string) ui.Request {
		rule.Match = match
		// A bad expression is to be refused at its own prompt, where it can be mended.
		if _, err := review.Apply(ws, act(rule), review.Env{}); err != nil || rule.Kind == review.AllowRule {
			return withWords(rule.Words)
		}
		return ui.Ask{Label: view.AskForRuleWords, Text: rule.Words, Submit: withWords}
	}
	return ui.Ask{Label: view.AboutRules(rule.Kind).Ask, Text: rule.Match, Offers: offers, Submit: withMatch}
}

func (r *rules) Render(_ *ui.State, width, height int) []string {
	about := view.AboutRules(r.kind)
	return titled(about.Name, about.Purpose, width, height, func(height int) []string {
		if len(r.list) == 0 {
			return ui.Note(ui.Dim, about.None(), width, height)
		}
		return r.cursor.Draw(len(r.list), width, height, func(i, _ int) string {
			return ui.Cyan.Text(r.list[i].Match) + "  " + ui.Plain.Text(r.list[i].Words)
		})
	})
}

func (r *rules) Hints(*ui.State) []keys.Action {
	if len(r.list) == 0 {
		return []keys.Action{keys.AddRule, keys.Back}
	}
	return []keys.Action{keys.AddRule, keys.EditRule, keys.DeleteRule, keys.Undo, keys.Back}
}
