package panel

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"git-ws/cmd/internal/keys"
	"git-ws/cmd/internal/tui/ui"
	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/screen"
)

// Fields lists the workspace's fields, each select with its options below it. It adds and removes both.
func Fields() Panel { return &fields{plain: plain{"fields"}} }

type fields struct {
	plain
	rows   []fieldRow
	cursor ui.Cursor
}

// fieldRow is a field, one of its options, or a declaration that cannot be read.
type fieldRow struct {
	field  review.Field
	option string
	broken review.BrokenField
}

func (r fieldRow) is(other fieldRow) bool {
	return r.field.Name == other.field.Name && r.option == other.option && r.broken == other.broken
}

func (*fields) Scope() keys.Scope { return keys.Fields }

// Init reads the fields, and keeps the cursor on the row that it was on.
func (f *fields) Init(state *ui.State) ui.Request {
	was, wasOn := ui.Under(f.cursor, f.rows), len(f.rows) > 0
	f.rows = nil
	for _, field := range state.Snapshot.Fields() {
		f.rows = append(f.rows, fieldRow{field: field})
		for _, option := range field.Options {
			f.rows = append(f.rows, fieldRow{field: field, option: option})
		}
	}
	for _, broken := range state.Snapshot.BrokenFields() {
		f.rows = append(f.rows, fieldRow{broken: broken})
	}
	if at := slices.IndexFunc(f.rows, was.is); at >= 0 {
		f.cursor.Row = at
	} else if wasOn {
		state.HoldKeys()
	}
	return nil
}

func (f *fields) Update(state *ui.State, msg tea.Msg) ui.Request {
	switch msg := msg.(type) {
	case ui.Changed:
		return f.Init(state)
	case ui.Done:
		if msg.Request.Name == action.AddField {
			f.cursor.Row = max(0, slices.IndexFunc(f.rows, fieldRow{field: review.Field{Name: msg.Request.Field}}.is))
		}
	}
	return nil
}

func (f *fields) Handle(state *ui.State, input ui.Input) (ui.Request, bool) {
	switch row := ui.Under(f.cursor, f.rows); {
	case input.Action == keys.AddField:
		return askForDeclaration(state), true
	case input.Action == keys.AddOption && row.field.Type != review.SelectField:
		return ui.Fail{Err: ui.Refusal("Only a select has options. Put the cursor on one first.")}, true
	case input.Action == keys.AddOption:
		return ui.Ask{Label: "New option of " + string(row.field.Name), Submit: func(text string) ui.Request {
			return ui.Do{Name: action.AddOption, Field: row.field.Name, Text: text}
		}}, true
	case input.Action == keys.RemoveField && len(f.rows) > 0:
		return onceSeen(state, row.remove(state)), true
	}
	return nil, f.cursor.Handle(input.Below(titleHeight), len(f.rows))
}

func askForDeclaration(state *ui.State) ui.Request {
	return ui.Ask{Label: "New field, as in: due date   or: severity select(blocker, major, nit) = major", Submit: func(text string) ui.Request {
		field, err := review.ParseField(text, state.Clock.Now())
		if err != nil {
			return ui.Fail{Err: err}
		}
		return ui.Do{Name: action.AddField, Field: field.Name, Type: field.Shape(), Default: field.Default}
	}}
}

func (r fieldRow) remove(state *ui.State) ui.Request {
	switch {
	case r.field.Name == "":
		return ui.Do{Name: action.RemoveField, Field: r.broken.Name()}
	case r.option != "":
		return ui.Do{Name: action.RemoveOption, Field: r.field.Name, Text: r.option}
	}
	return ui.Confirmed(action.OfferToRemoveField(state.Snapshot.Workspace, r.field))
}

func (f *fields) Render(_ *ui.State, width, height int) []string {
	return titled("Fields", "Typed values for the headings", width, height, func(height int) []string {
		if len(f.rows) == 0 {
			return ui.Note(ui.Dim, screen.NoFields+" A field is text, a number, a date, a checkbox or a select.", width, height)
		}
		return f.cursor.Draw(len(f.rows), width, height, func(i, _ int) string { return f.rows[i].draw() })
	})
}

func (r fieldRow) draw() string {
	switch {
	case r.field.Name == "":
		return ui.Plain.Text(r.broken.Declaration) + "  " + ui.Red.Text(r.broken.Fault)
	case r.option != "":
		return "  " + ui.Cyan.Text(r.option)
	}
	about := string(r.field.Type)
	if r.field.Default != "" {
		about += ", default " + r.field.Default
	}
	return ui.Bold.Text(string(r.field.Name)) + "  " + ui.Dim.Text(about)
}

func (f *fields) Hints(*ui.State) []keys.Action {
	switch {
	case len(f.rows) == 0:
		return []keys.Action{keys.AddField, keys.Back}
	case ui.Under(f.cursor, f.rows).field.Type == review.SelectField:
		return []keys.Action{keys.AddField, keys.AddOption, keys.RemoveField, keys.Undo, keys.Back}
	}
	return []keys.Action{keys.AddField, keys.RemoveField, keys.Undo, keys.Back}
}
