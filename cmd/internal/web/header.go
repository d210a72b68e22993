package web

import (
	"sync"

	"git-ws/cmd/internal/keys"
	"git-ws/review"
	"git-ws/review/view"
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

// header is what stands above the outline.
type header struct {
	writers.Status
	Away       bool
	Workspaces []tab
	Pulled     []pulled
	SetGoal    button
}

// tab leads to a workspace.
type tab struct {
	Name    workspace.Name
	ForUser int
	// Trouble is why it cannot be read, if it cannot.
	Trouble error
}

// pulled is a change from a teammate that has no row in the outline.
type pulled struct {
	view.Waiting
	Button button
}

func (v *visit) header() (h header, err error) {
	if h.Status, err = writers.StatusOf(v.ws, v.snapshot); err != nil {
		return h, err
	}
	if h.Away, err = writers.Away(); err != nil {
		return h, err
	}
	h.SetGoal = button{Label: "Goal", Action: keys.Goal, Request: request{Act: "goal", Text: h.Goal}, Ask: "Goal", Draft: view.GoalDraft}
	for _, waiting := range view.WaitingBesideHeadings(v.snapshot.Workspace) {
		accept := request{Act: "accept-" + actName(waiting.Kind), ID: waiting.ID, Version: v.snapshot.PolicyDigest()}
		h.Pulled = append(h.Pulled, pulled{waiting, button{Label: "Accept", Request: accept, Primary: true}})
	}
	v.tally.Store(h.Name, counted{h.Commit, h.Counts.ForUser()})
	names, err := v.Repo.Names()
	for _, name := range names {
		forUser, trouble := v.tally.forUser(v.Repo, name)
		h.Workspaces = append(h.Workspaces, tab{name, forUser, trouble})
	}
	return h, err
}

// tally has each workspace's last [counted] by its name, so that a change to one does not have all of them read.
type tally struct{ sync.Map }

type counted struct {
	commit  review.Hash
	forUser int
}

func (t *tally) forUser(repo *workspace.Repo, name workspace.Name) (int, error) {
	ws, err := repo.Select(string(name))
	if err != nil {
		return 0, err
	}
	head, err := ws.Head()
	if err != nil {
		return 0, err
	}
	if last, found := t.Load(name); found && last.(counted).commit == head {
		return last.(counted).forUser, nil
	}
	snapshot, err := ws.Read()
	if err != nil {
		return 0, err
	}
	now := counted{snapshot.Commit, len(snapshot.Walk())}
	t.Store(name, now)
	return now.forUser, nil
}
