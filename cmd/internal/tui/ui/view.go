// Package ui is what the views of the terminal UI share: what they may read,
// what they may ask of the program around them, and how they draw.
//
// A view holds no rule and writes nothing itself. It answers an [Input] with a
// request such as [Do] or [Ask], which the program carries out.
package ui

import (
	"time"

	tea "charm.land/bubbletea/v2"

	"git-ws/cmd/internal/keys"
	"git-ws/hooks"
	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/checks"
	"git-ws/review/code"
	"git-ws/review/screen"
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

// State is what every view may read. The program replaces its fields as the workspace changes.
type State struct {
	Repo      *workspace.Repo
	Workspace *workspace.Workspace // nil until one is chosen
	// Snapshot is the last one that could be read. It is nil until a workspace is chosen.
	Snapshot *workspace.Snapshot
	Status   writers.Status
	Email    string
	Keys     keys.Map
	// Adapters know how each client's writer is resumed.
	Adapters []hooks.Adapter

	Clock screen.Clock
	// Drafts are the texts that were typed and not sent.
	Drafts []screen.Draft
	// Checks are the workspace's, as they were last compared with the code.
	Checks []checks.Result

	proposalReviews map[review.ID]*ProposalReview
	// drawn has the words that each heading had when it was last on screen.
	drawn  map[review.ID]review.Digest
	heldAt time.Time
}

// Forget clears what the user has seen and ticked, on leaving a workspace.
func (s *State) Forget() { s.proposalReviews, s.drawn = nil, nil }

// View is one small model that fills a rectangle.
type View interface {
	// Scope names the view's own keys.
	Scope() keys.Scope
	// Init starts whatever the view loads in the background.
	Init(*State) Request
	// Handle acts on an input. What it leaves unhandled, the program may act on.
	Handle(*State, Input) (request Request, handled bool)
	// Update takes every other message: [Changed], and the results of the view's own loads.
	Update(*State, tea.Msg) Request
	// Render returns at most height lines, none wider than width. It draws only what is in sight.
	Render(state *State, width, height int) []string
	// Focus is what the keys for answering, raising and opening apply to.
	Focus(*State) Focus
	// Hints are the actions for the footer, the most useful first.
	Hints(*State) []keys.Action
}

// Offered stands in [View.Hints] for the usual offers of the heading in focus.
const Offered keys.Action = "offered"

// Everyday stands in [View.Hints] for the everyday keys that work everywhere.
const Everyday keys.Action = "everyday"

// Worder is a [View] in which what some keys do depends on what is under the cursor.
type Worder interface {
	// Word is the footer's word for one of the view's hints just now, or "" for the usual one.
	Word(*State, keys.Action) string
}

// Input is a key, by what it means, or the mouse. The wheel comes as Up and Down.
type Input struct {
	Action keys.Action
	// Option says which of the keys for options it is, from 1.
	Option int
	// Click is set instead for the left button, counted from the view's top left corner.
	Click *Point
	// Stay means that the user is typing about the heading in focus, so the cursor must not leave it.
	Stay bool
}

// MatchWord is the footer's word for a key while a search is on, or "" for the usual one.
func MatchWord(key keys.Action) string {
	if key == keys.Back {
		return "end search"
	}
	return map[int]string{1: "next match", -1: "previous match"}[Input{Action: key}.MatchStep()]
}

// Point is a cell of the screen.
type Point struct{ X, Y int }

// Focus is what is under a view's cursor. Any of it may be missing.
type Focus struct {
	// Heading is the one that an answer goes to.
	Heading review.ID
	// Entry is the entry of it that the cursor is in, and Linked the fact whose link it is on.
	Entry, Linked review.ID
	// Line is the text that the cursor is on, and Words the part of it that is selected.
	Line, Words string
	// Code is the code that is selected, or else under the cursor.
	Code *code.Selection
	// Proposed is the file of a proposal that the cursor is in.
	Proposed string
	// Change stands for the change under review as the user has seen it, if the view draws that.
	Change review.ChangeDigest
}

// Quote is the line that an answer given here is said on.
func (f Focus) Quote() review.Quote {
	if f.Code == nil {
		return review.Quote{Text: f.Line, File: f.Proposed}
	}
	return review.Quote{Text: f.Line, File: f.Code.Place().Path}
}

// Changed tells a view that [State] is new.
type Changed struct{}

// Done tells the views that the user's request was carried out. It follows the [Changed] that it made, before any further key.
type Done struct {
	Request action.Request
	Receipt action.Receipt
}

// Reveal tells the outline to show a heading's newest words, or else its proposal.
type Reveal struct {
	ID       review.ID
	Proposal bool
}
