package team

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"git-ws/review"
	"git-ws/review/view"
	"git-ws/review/workspace"
)

// Exchange is what a pull, a push or both did to one workspace.
type Exchange struct {
	Name    workspace.Name `json:"workspace"`
	Arrival Arrival        `json:"pulled"`
	News    News           `json:"news"`
	// PulledFrom is the remote that the news came from, and PushedTo the one whose refs were moved.
	PulledFrom string `json:"pulled_from,omitempty"`
	PushedTo   string `json:"pushed_to,omitempty"`
	// RenamedFrom is the name that it had here, if the remote has renamed it.
	RenamedFrom workspace.Name `json:"renamed_from,omitempty"`
	// GoalReplaced is the goal that a merge gave up, when both sides had changed it.
	GoalReplaced string `json:"goal_replaced,omitempty"`
	// Chosen means that the pull made it the workspace that commands mean.
	Chosen bool `json:"chosen"`
	// Pushed are the refs of the remote that were moved.
	Pushed []string `json:"pushed"`
	// Removed are the refs under which the remote had it before it was renamed here.
	Removed []string `json:"removed,omitempty"`
	// Unshared are commits under review that the remote does not have.
	Unshared []review.Hash `json:"unshared,omitempty"`
	// Err is why it was not pulled, or not pushed. The other workspaces go on.
	Err error `json:"-"`
}

// News counts what a pull brought, and what waits on the user after it.
type News struct {
	Questions int `json:"questions"`
	Facts     int `json:"facts"`
	Answers   int `json:"answers"`
	Notes     int `json:"notes,omitempty"`
	Tours     int `json:"tours,omitempty"`
	Approvals int `json:"approvals,omitempty"`
	// Changed and Dropped count the questions and facts that were here before.
	Changed int `json:"changed"`
	Dropped int `json:"dropped"`
	// Goal is the goal, if that has changed.
	Goal    *string `json:"goal,omitempty"`
	Rules   bool    `json:"rules"`
	Waiting int     `json:"waiting"`
	// Finished means that the pull has brought the end of the review.
	Finished bool `json:"finished,omitempty"`
	// ToAccept counts the headings, the goal and the rules that no local writer is shown yet.
	ToAccept int `json:"to_accept"`
	// HeldBack says what those are.
	HeldBack string `json:"-"`
}

func (e *Exchange) record(p pulling) {
	if e.Arrival != NewWorkspace && e.Arrival != Merged {
		e.Arrival = p.arrival
	}
	if p.goalReplaced != "" {
		e.GoalReplaced = p.goalReplaced
	}
	e.PulledFrom = p.from.name
	e.News.add(p.before, p.after)
}

func (n *News) add(before, after *workspace.Snapshot) {
	var known map[review.ID]review.Heading
	var goal string
	var rules []review.Rule
	if before != nil {
		known, goal, rules = before.Index(), before.Goal(), before.Rules()
		n.Dropped += len(before.Headings())
	}
	for _, heading := range after.Headings() {
		answers := len(slices.DeleteFunc(heading.Answers(), func(answer review.Heading) bool {
			_, found := known[answer.ID()]
			return found
		}))
		n.Answers += answers
		switch was, found := known[heading.ID()]; {
		case found && !was.IsEntry():
			n.Dropped--
			if answers == 0 && !was.Same(heading) {
				n.Changed++
			}
		case heading.IsFact():
			n.Facts++
		case heading.IsTour():
			n.Tours++
		case heading.IsNote():
			n.Notes++
		case heading.State() == review.Approving:
			n.Approvals++
		case heading.IsQuestion(), heading.State() == review.Unsent:
			n.Questions++
		default: // It is of a kind that this release does not know.
			n.Changed++
		}
	}
	if now := after.Goal(); now != goal {
		n.Goal = &now
	}
	n.Rules = n.Rules || !slices.Equal(rules, after.Rules())
	n.Waiting, n.ToAccept = len(after.Walk()), len(view.AllWaiting(after.Workspace))
	n.HeldBack = view.PendingSummary(after.Workspace)
	n.Finished = after.HasFinish() && (n.Finished || before == nil || !before.HasFinish())
	if after.IsFinished() {
		n.Waiting = 0
	}
}

// exchanges collects an [Exchange] for each workspace that is met.
type exchanges map[workspace.Name]*Exchange

func (all exchanges) of(name workspace.Name) *Exchange {
	if all[name] == nil {
		all[name] = &Exchange{Name: name, Arrival: NothingNew, Pushed: []string{}}
	}
	return all[name]
}

// nameNow is a workspace's name after the renames that the exchanges have brought.
func (all exchanges) nameNow(name workspace.Name) workspace.Name {
	for _, exchange := range all {
		if name != "" && exchange.RenamedFrom == name {
			return exchange.Name
		}
	}
	return name
}

func (all exchanges) sorted() []Exchange {
	list := []Exchange{}
	for _, name := range slices.Sorted(maps.Keys(all)) {
		list = append(list, *all[name])
	}
	return list
}

// Pull fetches the workspace of that name, or with "" all of them, and merges each into the one here.
func (r *Remote) Pull(only workspace.Name) ([]Exchange, error) {
	all := exchanges{}
	found, err := r.pull(all, only)
	if err == nil && only != "" && len(found) == 0 && all[only] == nil {
		err = r.lacks(only)
	}
	return all.sorted(), err
}

func (r *Remote) lacks(name workspace.Name) error {
	return fmt.Errorf("%s has no workspace %q", r.name, name)
}

// pull leaves a workspace chosen: the one that commands meant before, if there was one.
func (r *Remote) pull(all exchanges, only workspace.Name) (map[workspace.Name]copies, error) {
	found, err := r.fetch(all, only)
	if err != nil {
		return nil, err
	}
	meant, err := r.repo.Select("")
	if err != nil && !workspace.IsNoneMeant(err) {
		return nil, err
	}
	_, onNewBranch := errors.AsType[*workspace.NoneOnBranchError](err)

	r.adoptAll(all, found)
	var arrived []*Exchange
	for _, name := range slices.Sorted(maps.Keys(found)) {
		exchange := all.of(name)
		exchange.Err = r.take(exchange, found[name])
		if exchange.Arrival == NewWorkspace {
			arrived = append(arrived, exchange)
		}
	}
	switch {
	case len(arrived) == 0 || onNewBranch:
		return found, nil
	case meant != nil:
		if now, err := r.repo.Select(""); err == nil && now.Name() == meant.Name() {
			return found, nil
		}
		return found, meant.Choose()
	}
	return found, chooseAmong(r.repo, arrived)
}

// chooseAmong takes the open workspace that is named after the branch, or else the one in which most waits.
func chooseAmong(repo *workspace.Repo, arrived []*Exchange) error {
	branch, err := repo.Git().WorkBranch()
	if err != nil {
		return err
	}
	open, _, err := repo.OpenAndFinished()
	arrived = slices.DeleteFunc(arrived, func(e *Exchange) bool { return !slices.Contains(open, e.Name) })
	if err != nil || len(arrived) == 0 {
		return err
	}
	best := slices.MaxFunc(arrived, func(a, b *Exchange) int { return a.News.Waiting - b.News.Waiting })
	if i := slices.IndexFunc(arrived, func(e *Exchange) bool { return string(e.Name) == branch }); i >= 0 {
		best = arrived[i]
	}
	best.Chosen = true
	return repo.Workspace(best.Name).Choose()
}
