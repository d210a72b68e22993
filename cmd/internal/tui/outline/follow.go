package outline

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"git-ws/cmd/internal/opener"
	"git-ws/cmd/internal/tui/ui"
	"git-ws/org/render"
	"git-ws/review"
	"git-ws/review/code"
)

// follow goes where the row under the cursor leads. Code is left to the program, which has the editor.
func (v *View) follow(state *ui.State) (ui.Request, bool) {
	switch r, link := v.page.current(), v.link(); {
	case link != "":
		target, found := state.Snapshot.Get(link)
		if !found {
			return say("That link leads nowhere now."), true
		}
		v.trail = append(v.trail, v.page.heading.ID())
		return v.visit(state, target), true
	case r.url != "":
		return openAddress(r.url), true
	case r.place != nil && r.place.Excerpt.Kind == review.PictureExcerpt:
		return openPicture(state, *r.place), true
	case r.key.part == placePart && r.owner.IsTour():
		return v.page.showDiff(), true
	case r.key.part == earlierPart || !v.page.open:
		return v.fold(state), true
	}
	return nil, false
}

// link is the one under the cursor. From the title it is the heading's latest, so that one key opens an explanation.
func (v *View) link() review.ID {
	p := v.page
	if p.current().key == p.rows[0].key {
		for _, r := range slices.Backward(p.rows) {
			if r.link != "" && r.key.owner == p.heading.ID() {
				return r.link
			}
		}
	}
	return p.current().link
}

// goBack ends a search, or else returns to where the last link was followed from.
// It lands on the title: on the link, an answer would go to the fact and not to the question.
func (v *View) goBack(state *ui.State) ui.Request {
	if v.search.marks {
		v.search.marks = false
		return nil
	}
	for len(v.trail) > 0 {
		last := v.trail[len(v.trail)-1]
		v.trail = v.trail[:len(v.trail)-1]
		if heading, found := v.list.get(last); found {
			return v.visit(state, heading)
		}
	}
	return nil
}

// visit opens a heading or an entry, whoever it waits on.
func (v *View) visit(state *ui.State, target review.Heading) ui.Request {
	v.open(state, target.Top().ID())
	p := v.page
	p.open, p.said[target.ID()] = true, true
	v.layOut(state)
	p.row, _ = p.find(rowKey{owner: target.ID(), part: titlePart}, 0)
	v.reveal()
	return p.load(state)
}

func openAddress(address string) ui.Request {
	if !render.IsWeb(address) {
		return say("Only http and https addresses are opened.")
	}
	return ui.Load(func() tea.Msg { return launch(address) })
}

func openPicture(state *ui.State, place review.Place) ui.Request {
	repo, snapshot := state.Repo, state.Snapshot
	return ui.Load(func() tea.Msg {
		file, err := code.PictureFile(repo, snapshot, place)
		if err != nil {
			return ui.Fail{Err: err}
		}
		return launch(file)
	})
}

// launch hands an address or an absolute path to the system's opener, which may run for as long as the viewer does.
func launch(target string) tea.Msg {
	if err := opener.Open(target); err != nil {
		return ui.Fail{Err: err}
	}
	return nil
}
