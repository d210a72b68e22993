package pane

import (
	"cmp"
	"path"
	"slices"

	tea "charm.land/bubbletea/v2"

	"git-ws/cmd/internal/keys"
	"git-ws/cmd/internal/tui/ui"
	"git-ws/review/action"
	"git-ws/review/code"
)

// files is the tab that browses the working tree, a directory at a time.
type files struct {
	dir     string
	entries []code.TreeEntry
	err     error
	cursor  ui.Cursor
	// cameFrom is the entry to put the cursor on, once it is listed.
	cameFrom string
	reader   *reader // nil unless a file is open
}

type listed struct {
	dir     string
	entries []code.TreeEntry
	err     error
}

func (*files) Scope() keys.Scope { return keys.Pane }

func (f *files) Init(state *ui.State) ui.Request {
	if f.reader != nil {
		return f.reader.load(state.Repo)
	}
	repo, dir := state.Repo, f.dir
	return ui.Load(func() tea.Msg {
		entries, err := code.ListTree(repo, dir)
		return listed{dir, entries, err}
	})
}

func (f *files) Update(state *ui.State, msg tea.Msg) ui.Request {
	switch msg := msg.(type) {
	case ui.TreeChanged:
		return f.Init(state)
	case ui.Done:
		if msg.Request.Name == action.Raise && f.reader != nil {
			f.reader.selectedFrom = 0
		}
	case listed:
		if msg.dir == f.dir {
			was := cmp.Or(f.cameFrom, f.chosen().Path)
			f.entries, f.err, f.cameFrom = msg.entries, msg.err, ""
			if at := slices.IndexFunc(f.entries, func(entry code.TreeEntry) bool { return entry.Path == was }); at >= 0 {
				f.cursor.Row = at
			}
		}
	default:
		if f.reader != nil {
			return f.reader.update(msg)
		}
	}
	return nil
}

func (f *files) chosen() code.TreeEntry { return ui.Under(f.cursor, f.entries) }

func (f *files) Handle(state *ui.State, input ui.Input) (ui.Request, bool) {
	input = input.Below(1)
	if f.reader != nil {
		if cmd, handled := f.reader.handle(input); handled {
			return cmd, true
		}
	}
	out, in := input.Action == keys.Back || input.Action == keys.Left, input.Action == keys.Open || input.Action == keys.Right
	switch chosen := f.chosen(); {
	case out && f.reader != nil:
		f.reader = nil
	case f.reader != nil:
		return nil, false
	case out && f.dir != ".":
		*f = files{dir: path.Dir(f.dir), cameFrom: f.dir}
	case in && chosen.IsDir:
		*f = files{dir: chosen.Path}
	case in && chosen.Path != "":
		f.reader = &reader{path: chosen.Path}
	default:
		return nil, f.cursor.Handle(input, len(f.entries))
	}
	return f.Init(state), true
}

func (f *files) Render(state *ui.State, width, height int) []string {
	title, body := f.dir+"/", f.list
	if f.reader != nil {
		title, body = f.reader.path, f.reader.render
	}
	return append([]string{ui.Fit(" "+ui.Bold.Text(title), width)}, body(state, width, height-1)...)
}

func (f *files) list(_ *ui.State, width, height int) []string {
	if f.err != nil {
		return ui.Note(ui.Red, f.err.Error(), width, height)
	}
	return f.cursor.Draw(len(f.entries), width, height, func(i, _ int) string {
		name := path.Base(f.entries[i].Path)
		if f.entries[i].IsDir {
			return ui.Blue.With(ui.Bold).Text(name + "/")
		}
		return ui.Plain.Text(name)
	})
}

func (f *files) Focus(*ui.State) ui.Focus {
	switch chosen := f.chosen(); {
	case f.reader != nil:
		return f.reader.focus()
	case chosen.IsDir || chosen.Path == "":
		return ui.Focus{}
	default:
		return ui.Focus{Code: code.Source{Path: chosen.Path}.Whole()}
	}
}

func (f *files) Hints(*ui.State) []keys.Action {
	if f.reader != nil {
		return []keys.Action{keys.Raise, keys.Select, keys.Open, keys.Search, keys.Back}
	}
	return []keys.Action{keys.Open, keys.Back}
}
