// Package diffview draws a [screen.Review]: the change under review, a heading's change,
// proposal or work, or what is uncommitted, with its list of files and its threads.
package diffview

import (
	"time"

	tea "charm.land/bubbletea/v2"

	"git-ws/cmd/internal/keys"
	"git-ws/cmd/internal/tui/ui"
	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/code"
	"git-ws/review/screen"
	"git-ws/review/workspace"
)

// extent is how much of the change is shown.
type extent int

const (
	oneHunk extent = iota
	oneFile
	everyFile
)

// View is a change with a cursor in it.
type View struct {
	loader
	// change is what the last load found, and stays until the next arrives. Err is why that one failed.
	change *screen.Review
	err    error
	// note says why the view did not open where it was meant to.
	note string
	// list is of the workspace at the snapshot listed. Kept are those of its rows that pass the filter.
	list, kept screen.FileList
	listed     *workspace.Snapshot
	filter     screen.Search
	// files has a nil for each that has yet to be read.
	files []*file
	// changedAt is when each file last changed on screen by another's doing.
	changedAt map[string]time.Time
	// marking means that the request which is under way marks a file from here.
	marking bool

	extent extent
	// hunk is the one that is shown, if only one is.
	hunk int
	at   spot
	// y is the line of the body that the cursor is on. All else is placed around it, so nothing moves it.
	y int
	// column is the half of the rows that the cursor is in, side by side.
	column review.Side
	// selection is the row of the cursor's file at which a selection starts, if selecting.
	selection int
	selecting bool
	held      *hold
	detour    *detour
	search    search
	inList    bool

	// flipped means that the user chose the layout that the width would not.
	flipped, wraps bool
	// scroll is how far the text is moved left.
	scroll int
	frame
	colours colours
	// uncoloured means that the first lexer is not yet ready.
	uncoloured bool
	headings   headings
	// proposalReview is that of the proposal that was last drawn, if it is undecided.
	proposalReview *ui.ProposalReview
	// decided is what has become of that proposal.
	decided review.ProposalStatus
}

// About returns the diff of a heading, opened at a place's hunk. With the zero place it opens on the whole change.
func About(heading review.Heading, at review.Place) *View {
	query := screen.QueryAbout(heading).Query
	query.At = at
	return Of(query)
}

// Of returns the diff that a query asks for.
func Of(query code.Query) *View {
	v := &View{extent: everyFile, changedAt: map[string]time.Time{}}
	v.asked.Query = query
	return v
}

// Scope implements [ui.View].
func (*View) Scope() keys.Scope { return keys.Diff }

// Init implements [ui.View].
func (v *View) Init(state *ui.State) ui.Request { return v.load(state, v.asked, resume) }

// IsLoaded reports whether there is something to keep up with the working tree.
func (v *View) IsLoaded() bool { return (v.change != nil || v.err != nil) && !v.uncoloured }

// Leave keeps the reader's position for the next time that this change is opened.
func (v *View) Leave() error {
	if _, ok := v.current(); !ok {
		return nil
	}
	return v.change.Leave(v.anchor(v.at.row).mark)
}

// Update implements [ui.View].
func (v *View) Update(state *ui.State, msg tea.Msg) (request ui.Request) {
	switch msg := msg.(type) {
	case loaded:
		if msg.view == v && msg.number == v.loads {
			request = v.arrive(state, msg)
		}
	case fetched:
		v.takeFiles(msg)
	case lexerReady:
		if msg.view == v {
			v.uncoloured = false
			request = v.complete(state)
		}
	case digested:
		v.takeDigest(state, msg)
	case found:
		request = v.takeMatch(state, msg)
	case ui.TreeChanged:
		request = v.reload(state)
	case ui.Changed:
		request = v.follow(state)
	case ui.Done:
		v.selecting = v.selecting && !msg.Request.IsNewHeading()
		if v.held = nil; msg.Request.Name == action.Viewed && v.marking {
			request = v.goOnFromViewed(state)
		}
	default:
		return nil
	}
	return ui.Batch(request, v.prefetch(state))
}
