package web

import (
	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/checks"
	"git-ws/review/code"
	"git-ws/review/screen"
	"git-ws/review/view"
	"git-ws/review/workspace"
)

// header is what stands above the outline.
type header struct {
	screen.Header
	// Requests counts the permission requests that wait, in any workspace.
	Requests   int
	Workspaces []tab
	Pulled     []pulled
	SetGoal    button
	// Values has a button for each shared value.
	Values []button
	// Review has the buttons that hold comments, and send them.
	Review []button
	// PullRequest is the workspace's, if it has one, and Unposted counts the headings with something to send there.
	PullRequest review.PullRequest
	Unposted    int
	Approvals   []code.Approval
	Checks      []checks.Result
	user        review.Person
}

// Waiting is the number for the page's title.
func (h header) Waiting() int { return h.Counts.ForUser() + h.Requests }

// HasApproved reports whether the user approves the change as it stands.
func (h header) HasApproved() bool { return code.HasApproved(h.user, h.Approvals) }

// tab leads to a workspace.
type tab struct {
	Name              workspace.Name
	ForUser, Requests int
	// Trouble is why it cannot be read, if it cannot.
	Trouble error
}

// pulled is a change from a teammate that has no row in the outline.
type pulled struct {
	view.Waiting
	Button button
}

func (v *visit) header() (h header, err error) {
	if h.Header, err = screen.ReadHeader(v.ws, v.snapshot, v.openedOn); err != nil {
		return h, err
	}
	h.SetGoal, _ = workspaceButtons(v.snapshot.Workspace)
	for _, shared := range v.snapshot.Shared() {
		h.Values = append(h.Values, button{Offer: action.OfferToShare(shared)})
	}
	h.Approvals, h.user = code.Approvals(v.Repo, v.snapshot), v.snapshot.User()
	if h.Checks, err = checks.Results(v.ws, v.snapshot); err != nil {
		return h, err
	}
	h.PullRequest, h.Unposted = v.snapshot.PullRequest(), screen.Unposted(v.snapshot.Workspace)
	h.Review = []button{buttonFor(action.OfferToHold(h.Holding))}
	if offer, found := action.OfferToSend(v.snapshot.Workspace); found {
		h.Review = append(h.Review, buttonFor(offer))
	}
	for _, waiting := range view.WaitingBesideHeadings(v.snapshot.Workspace) {
		h.Pulled = append(h.Pulled, pulled{waiting, keyless(action.OfferToAccept(v.snapshot.Workspace, waiting))})
	}
	requests := map[workspace.Name]int{h.Name: len(h.Asking())}
	for _, name := range h.Elsewhere {
		requests[name]++
	}
	h.Requests = requests[h.Name] + len(h.Elsewhere)
	v.tally.Store(h.Name, counted{h.Commit, h.Counts.ForUser()})
	names, err := v.Repo.Unfinished(h.Name)
	for _, name := range names {
		forUser, trouble := v.tally.forUser(v.Repo, name)
		h.Workspaces = append(h.Workspaces, tab{name, forUser, requests[name], trouble})
	}
	return h, err
}

// tally has each workspace's last [counted] by its name, so that a change to one does not have all of them read.
type tally struct {
	syncMap[workspace.Name, counted]
}

type counted struct {
	commit  review.Hash
	forUser int
}

func (t *tally) forUser(repo *workspace.Repo, name workspace.Name) (int, error) {
	ws := repo.Workspace(name)
	head, err := ws.Head()
	if err != nil {
		return 0, err
	}
	if last, found := t.Load(name); found && last.commit == head {
		return last.forUser, nil
	}
	snapshot, err := ws.Read()
	if err != nil {
		return 0, err
	}
	now := counted{snapshot.Commit, len(snapshot.Walk())}
	t.Store(name, now)
	return now.forUser, nil
}
