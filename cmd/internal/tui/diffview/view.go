// Package diffview shows a change: the hunk that a heading points at, its file,
// the whole change, or what has changed since the heading was asked.
package diffview

import (
	tea "charm.land/bubbletea/v2"

	"git-ws/cmd/internal/keys"
	"git-ws/cmd/internal/tui/ui"
	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/code"
)

// Reload tells a view that the working tree has changed.
type Reload struct{}

// View is a diff with a cursor in it.
type View struct {
	// asked is what was last asked for, and doc the last answer, which stays until the next arrives.
	asked code.Query
	doc   *document
	// scope is the one to go back to from what has changed since.
	scope code.Scope
	// loads numbers the loads, so that only the newest is shown.
	loads          int
	loading, stale bool
	marks          code.Marks
	// marked is the workspace's commit that marks were last asked for.
	marked review.Hash
	held   *hold
	// proposalReview is that of the proposal that was last drawn, if it is undecided.
	proposalReview *ui.ProposalReview
	// decided is what has become of that proposal.
	decided review.ProposalStatus

	layout layout
	// flipped means that the user chose the layout that the width would not.
	flipped bool
	cursor  ui.Cursor
	// column is the half of the rows that the cursor is in, side by side.
	column review.Side
	// scroll is how far the text is moved left, and widest about the longest that was last in sight.
	scroll, widest int
	// selection is the row at which a selection starts, if selecting.
	selection int
	selecting bool
	search    search
	inList    bool
	list      ui.Cursor
	colours   colours
	headings  headings
	// body is where the last Render put the rows: below the header, and right of the list.
	body ui.Point
	// middle is where it put the second column. Cramped means that it had no room to name the headings.
	middle  int
	cramped bool
}

// hold keeps answers going to one heading until the cursor moves, so that
// another's write cannot put a different one under a key.
type hold struct {
	heading review.ID
	row     int
}

// About returns the diff of a heading's change, opened at a place's hunk. With
// the zero place it opens on the whole change.
func About(heading review.ID, at review.Place) *View {
	return &View{asked: code.Query{Heading: heading, Scope: code.OneHunk, At: at, Opening: true}}
}

// Of returns the diff that a query asks for.
func Of(query code.Query) *View { return &View{asked: query} }

// Uncommitted returns the diff of the working tree against HEAD.
func Uncommitted() *View { return &View{asked: code.Query{Uncommitted: true, Scope: code.WholeChange}} }

// Scope implements [ui.View].
func (*View) Scope() keys.Scope { return keys.Diff }

// Init implements [ui.View].
func (v *View) Init(state *ui.State) ui.Request { return v.load(state, v.asked, jump) }

// arrival says what the cursor does when a load ends.
type arrival bool

const (
	jump arrival = true  // to the query's place
	stay arrival = false // on the line that it is on by then
)

type loaded struct {
	view    *View
	number  int
	doc     *document
	marks   code.Marks
	arrival arrival
}

type remarked struct {
	doc    *document
	commit review.Hash
	marks  code.Marks
}

func (v *View) load(state *ui.State, asked code.Query, then arrival) ui.Request {
	v.loads++
	v.asked, v.loading, v.stale, v.marked = asked, true, false, commitOf(state)
	repo, ws, snapshot, number := state.Repo, state.Workspace, state.Snapshot, v.loads
	return ui.Load(func() tea.Msg {
		doc := newDocument(asked.Run(repo, ws, snapshot))
		return loaded{v, number, doc, doc.Marks(repo, snapshot), then}
	})
}

// reload waits for a load that is under way, so that a burst of writes runs one git at a time.
func (v *View) reload(state *ui.State) ui.Request {
	if v.loading {
		v.stale = true
		return nil
	}
	return v.load(state, v.asked, stay)
}

// Update implements [ui.View].
func (v *View) Update(state *ui.State, msg tea.Msg) ui.Request {
	switch msg := msg.(type) {
	case loaded:
		if msg.view == v && msg.number == v.loads {
			return v.arrive(state, msg)
		}
	case remarked:
		if msg.doc == v.doc && msg.commit == v.marked {
			v.held, v.marks = &hold{v.answered(state), v.cursor.Row}, msg.marks
		}
	case found:
		v.takeMatches(msg)
	case Reload:
		return v.reload(state)
	case ui.Changed:
		return v.follow(state)
	case ui.Done:
		if msg.Request.Name == action.Raise {
			v.selecting = false
		}
	}
	return nil
}

func (v *View) arrive(state *ui.State, msg loaded) ui.Request {
	answered := v.answered(state)
	v.loading, v.asked, v.marks, v.colours, v.held = false, msg.doc.Query, msg.marks, nil, nil
	if msg.arrival == stay && len(v.rows()) > 0 {
		v.rearrange(msg.doc, v.layout)
		v.held = &hold{answered, v.cursor.Row}
	} else {
		v.doc, v.selecting, v.column = msg.doc, false, review.NewSide
		if v.asked.At.Side == review.OldSide {
			v.column = review.OldSide
		}
		v.cursor.Show(v.sheet().find(v.asked.At))
	}
	searching := v.search.start(v.doc, stay)
	if v.stale {
		return ui.Batch(searching, v.reload(state))
	}
	return ui.Batch(searching, v.follow(state))
}

// rearrange changes the rows, and keeps the cursor and the selection on their lines.
func (v *View) rearrange(doc *document, layout layout) {
	before := v.rows()
	if current, ok := v.current(); ok && v.layout == oneColumn {
		v.column = current.place(review.NewSide).Side
	}
	v.doc, v.layout = doc, layout
	if len(before) == 0 {
		return
	}
	again := func(i int) int { return v.sheet().findAgain(before[min(i, len(before)-1)], v.column) }
	v.cursor.Shift(again(v.cursor.Row) - v.cursor.Row)
	v.selection, v.selecting = again(v.selection), v.selecting && len(v.rows()) > 0
}

// follow catches up with the workspace: its marks, and the change that the heading is about.
func (v *View) follow(state *ui.State) ui.Request {
	if v.loading || v.doc == nil || v.marked == commitOf(state) {
		return nil
	}
	if heading, ok := v.headings.find(state.Snapshot, v.asked.Heading); ok && v.doc.IsOutdated(heading) {
		return v.reload(state)
	}
	v.marked = commitOf(state)
	doc, commit, repo, snapshot := v.doc, v.marked, state.Repo, state.Snapshot
	return ui.Load(func() tea.Msg { return remarked{doc, commit, doc.Marks(repo, snapshot)} })
}

func commitOf(state *ui.State) review.Hash {
	if state.Snapshot == nil {
		return ""
	}
	return state.Snapshot.Commit
}

func (v *View) sheet() sheet {
	if v.doc == nil {
		return sheet{}
	}
	return v.doc.sheets[v.layout]
}

func (v *View) rows() []row { return v.sheet().rows }

// Hints implements [ui.View].
func (v *View) Hints(*ui.State) []keys.Action {
	switch {
	case v.inList && v.proposalReview != nil:
		return []keys.Action{keys.Tick, ui.Offered, keys.Down, keys.Up, keys.Open}
	case v.inList:
		return []keys.Action{keys.Down, keys.Up, keys.Open, keys.Back}
	case v.selecting:
		return []keys.Action{keys.Raise, keys.Down, keys.Up, keys.Back}
	case !v.search.IsEmpty():
		return []keys.Action{keys.No, keys.Note, keys.Back, keys.Raise, keys.Search, keys.Quit}
	}
	hints := []keys.Action{ui.Offered}
	if v.doc.isProposal() {
		return append(hints, keys.NextFile, keys.Quit, keys.FileList, keys.SideBySide, keys.Search)
	}
	if v.asked.Scope == code.WholeChange {
		hints = append(hints, keys.Narrow, keys.NextFile)
	} else {
		hints = append(hints, keys.Widen)
	}
	if v.asked.Heading != "" {
		hints = append(hints, keys.Since)
	}
	return append(hints, keys.Raise, keys.Quit, keys.Select, keys.FileList, keys.SideBySide, keys.Search)
}
