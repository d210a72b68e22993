// Package ui is what the views of the terminal UI share: what they may read,
// what they may ask of the program around them, and how they draw.
//
// A view holds no rule and writes nothing itself. It answers an [Input] with a
// request such as [Do] or [Ask], which the program carries out.
package ui

import (
	tea "charm.land/bubbletea/v2"

	"git-ws/cmd/internal/keys"
	"git-ws/hooks"
	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/code"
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

	proposalReviews map[review.ID]*ProposalReview
}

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

// Input is a key, by what it means, or the mouse. The wheel comes as Up and Down.
type Input struct {
	Action keys.Action
	// Click is set instead for the left button, counted from the view's top left corner.
	Click *Point
}

// Point is a cell of the screen.
type Point struct{ X, Y int }

// Focus is what is under a view's cursor. Any of it may be missing.
type Focus struct {
	// Heading is the one that an answer goes to.
	Heading review.ID
	// Line is the text that the cursor is on, and Words the part of it that is selected.
	Line, Words string
	// Code is the code that is selected, or else under the cursor.
	Code *code.Selection
	// Proposed is the file of a proposal that the cursor is in.
	Proposed string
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
	Act     review.Act
	Result  action.Result
}
