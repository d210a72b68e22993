package web

import (
	"html/template"

	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/screen"
)

// frame is what every view has: the heading that it is about, if any, with its buttons.
type frame struct {
	screen.Cursor
	View    string
	Version review.Digest
	// Patch stands for the change that it proposes, so that the page can say when that is replaced.
	Patch   review.Digest
	Row     template.HTML
	Toolbar toolbar
	// HasFields is about the workspace.
	HasFields bool
}

// frame draws the heading under the cursor. Only in the thread does a new question take the place of "all done".
func (v *visit) frame(view string) (frame, error) {
	shown := frame{Cursor: v.cursor(), View: view, HasFields: v.hasFields()}
	if view == "thread" || !shown.AllDone {
		shown.Cursor = shown.Changed(v.snapshot.Workspace)
	}
	if shown.ID == "" {
		return shown, nil
	}
	heading, err := v.snapshot.Find(shown.ID)
	if err != nil {
		return shown, err
	}
	names, err := v.writerNames()
	if err != nil {
		return shown, err
	}
	heading = heading.Top()
	shown.ID, shown.Version, shown.Toolbar = heading.ID(), heading.Version(), toolbarOf(action.OffersOn(heading, names))
	shown.Toolbar.SetsFields = len(heading.Fields()) > 0
	if carried := heading.Proposal(); carried != nil {
		shown.Patch = review.DigestOf(carried.Patch)
	}
	shown.Row, err = rowHTML(screen.RowOf(heading))
	return shown, err
}
