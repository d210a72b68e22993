package outline

import (
	"context"
	"fmt"

	tea "charm.land/bubbletea/v2"

	"git-ws/cmd/internal/tui/code"
	"git-ws/cmd/internal/tui/ui"
	"git-ws/review"
	reviewcode "git-ws/review/code"
	"git-ws/review/screen"
	"git-ws/review/view"
	"git-ws/review/workspace"
)

const (
	widePicture, narrowPicture, pictureHeight = 64, 32, 12
	// longestDiff is how many lines of a change a question shows. The diff view has the rest.
	longestDiff = 200
)

// details are the parts of an open heading that are too slow to work out between two keys.
type details struct {
	places map[placeKey]placeDetails
	// since is nil unless the question is finished, or was while it was open.
	since    *changes
	proposed *proposed
}

// proposed is the change in a proposal's patch.
type proposed struct {
	*changes
	patch string
	whole []reviewcode.ProposedFile
}

// placeKey holds all of a place, so that a rewritten one never shows the details of the old.
type placeKey string

func keyOf(owner review.Heading, place review.Place) placeKey {
	return placeKey(fmt.Sprint(owner.ID(), place))
}

type placeDetails struct {
	now  review.Position
	rows []code.Row
	// A picture is drawn in two sizes, so that resizing decodes nothing.
	wide, narrow []string
	// err is why the place could not be followed, or its picture drawn.
	err error
}

// changes is the start of a diff.
type changes struct {
	files []changedFile
	// omitted counts the lines beyond longestDiff.
	omitted int
	err     error
	// isWork means that it was done for the question, and note is what to say with it.
	isWork bool
	note   string
}

type changedFile struct {
	view.DiffFile
	// hunks are the ones that are shown.
	hunks [][]code.Row
}

// loaded carries the details for one of a page's loads.
type loaded struct {
	page    *page
	serial  int
	details details
}

// document returns the heading's document. Changes that are in sight stay there when its state changes.
func (p *page) document(state *ui.State) screen.Document {
	doc := screen.NewReader(state.Repo, state.Snapshot.Workspace, state.Email).Sketch(p.heading)
	if p.details.since != nil && !doc.ShowsChanges() {
		doc.Blocks = append(doc.Blocks, screen.ChangesOf(p.heading))
	}
	return doc
}

// load works out the details of what is in sight, in the background.
func (p *page) load(state *ui.State) ui.Request {
	if !p.open || p.dropped {
		return nil
	}
	doc := p.document(state)
	thread := doc.Thread()
	for i, entry := range thread {
		if !p.shows(entry.Heading) {
			thread[i].Blocks = nil
		}
	}

	p.cancel()
	ctx, cancel := context.WithCancel(context.Background())
	p.loads, p.cancel = p.loads+1, cancel
	result := loaded{page: p, serial: p.loads, details: details{places: map[placeKey]placeDetails{}}}
	from, ws := source{state.Repo, state.Snapshot, p.details}, state.Workspace
	return ui.Load(func() tea.Msg {
		defer cancel()
		locate := reviewcode.Locator(from.repo)
		for owner, block := range doc.All() {
			if ctx.Err() != nil {
				return nil // The cursor has moved on.
			}
			switch block := block.(type) {
			case *screen.Place:
				detail := from.place(owner.Heading, block.Place)
				if !block.IsPicture() {
					detail.now, detail.err = locate(owner.Heading, block.Place)
				}
				result.details.places[keyOf(owner.Heading, block.Place)] = detail
			case *screen.Proposal:
				if !owner.IsEntry() {
					result.details.proposed = from.proposed(block.Proposal)
				}
			case screen.Changes:
				listing := reviewcode.Query{Heading: doc.ID(), Scope: block.Scope}.Run(from.repo, ws, from.snapshot)
				result.details.since = abridge(listing.Files, listing.Err)
				result.details.since.note, result.details.since.isWork = listing.Note, block.Scope == reviewcode.WorkDone
			}
		}
		return result
	})
}

// source is what a load reads. Nothing changes any of it meanwhile.
type source struct {
	repo     *workspace.Repo
	snapshot *workspace.Snapshot
	known    details
}

func (s source) place(owner review.Heading, place review.Place) placeDetails {
	if known, found := s.known.places[keyOf(owner, place)]; found {
		return known
	}
	var detail placeDetails
	if place.Excerpt.Kind != review.PictureExcerpt {
		detail.rows, _ = code.Excerpt(place)
		return detail
	}
	data, err := reviewcode.Picture(s.repo, s.snapshot, place)
	if err == nil {
		detail.wide, err = code.Picture(data, widePicture, pictureHeight)
	}
	detail.narrow = detail.wide
	if len(detail.wide) > 0 && ui.Width(detail.wide[0]) > narrowPicture {
		detail.narrow, err = code.Picture(data, narrowPicture, pictureHeight)
	}
	detail.err = err
	return detail
}

func (s source) proposed(carried *review.Proposal) *proposed {
	if known := s.known.proposed; known != nil && known.patch == carried.Patch && known.err == nil {
		return known
	}
	whole, err := reviewcode.Proposed(s.repo, carried)
	files := make([]view.DiffFile, len(whole))
	for i, file := range whole {
		files[i] = file.DiffFile
	}
	return &proposed{abridge(files, err), carried.Patch, whole}
}

func abridge(files []view.DiffFile, err error) *changes {
	diff, window := &changes{err: err}, view.Window{To: longestDiff}
	for _, file := range files {
		changed := changedFile{DiffFile: file}
		diff.omitted += file.Length()
		for _, hunk := range window.Take(file) {
			changed.hunks = append(changed.hunks, code.Rows(file.Path, hunk.Lines))
			diff.omitted -= len(hunk.Lines)
		}
		diff.files = append(diff.files, changed)
	}
	return diff
}
