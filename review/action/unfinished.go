package action

import (
	"cmp"
	"errors"

	"git-ws/gitstore"
	"git-ws/review"
	"git-ws/review/checks"
	"git-ws/review/code"
	"git-ws/review/view"
	"git-ws/review/workspace"
)

// This file has what a user is told before a finish.

// WhyFinish says why a workspace looks ready to be finished, as in "its branch is gone". It is "" if it does not.
func WhyFinish(ws *workspace.Workspace) (string, error) {
	if belongs, err := ws.BelongsToBranch(); err != nil || !belongs {
		return "", err
	}
	git, branch := ws.Repo().Git(), string(ws.Name())
	current, currentErr := git.WorkBranch()
	tips, tipsErr := git.BranchTips(branch)
	if err := cmp.Or(currentErr, tipsErr); err != nil || len(tips) == 0 && current == branch { // It has no commit yet.
		return "", err
	} else if len(tips) == 0 {
		return "its branch is gone", nil
	}
	usual, err := git.DefaultBranch()
	if errors.Is(err, gitstore.ErrNoDefaultBranch) || usual == branch {
		return "", nil
	} else if err != nil {
		return "", err
	}
	if merged, err := git.IsMerged(branch, usual); err != nil || !merged {
		return "", err
	}
	return "its branch is merged into " + usual, nil
}

// Unfinished is what a review would leave undone if it were finished now.
type Unfinished struct {
	// Open are the questions that wait on someone, and HeldBack the subjects that were never sent.
	Open, HeldBack []review.Heading
	// Unviewed are the changed files that the user has not viewed as they stand.
	Unviewed []string
	// Checks are all of them, the passed ones too.
	Checks []checks.Result
	// Unknown is why the change could not be read, if it could not.
	Unknown error
}

// UnfinishedIn reads the change under review, so it is for when the user asks to finish.
func UnfinishedIn(ws *workspace.Workspace, snapshot *workspace.Snapshot) Unfinished {
	left := Unfinished{Open: snapshot.OpenQuestions(), HeldBack: snapshot.Where(review.Heading.IsUsersToSend)}
	left.Unviewed, left.Unknown = unviewedIn(ws, snapshot)
	results, err := checks.Results(ws, snapshot)
	left.Checks, left.Unknown = results, errors.Join(left.Unknown, err)
	return left
}

func unviewedIn(ws *workspace.Workspace, snapshot *workspace.Snapshot) (paths []string, _ error) {
	live, err := reviewed(ws, snapshot)
	if err != nil {
		return nil, err
	}
	files, err := code.Unviewed(ws, live.Change)
	for _, file := range files {
		paths = append(paths, file.Path)
	}
	return paths, err
}

// String counts it, as in "2 open questions, 1 unviewed file". It is "" if nothing is left.
func (u Unfinished) String() string {
	unknown := ""
	if u.Unknown != nil {
		unknown = "a change that cannot be read"
	}
	return view.Listed(view.CountedNoun(len(u.Open), "open question"), view.CountedNoun(len(u.HeldBack), "unsent comment"),
		view.CountedNoun(len(u.Unviewed), "unviewed file"), checks.Summary(u.Checks), unknown)
}

// Request finishes the review, unless a question has come up since.
func (u Unfinished) Request() Request {
	return Request{Name: Finish, Agreed: append([]review.ID{}, review.IDsOf(u.Open)...)}
}

// OfferToFinish ends the review, once the user has been told what that leaves undone. In a finished one it reopens it.
func OfferToFinish(ws *workspace.Workspace, snapshot *workspace.Snapshot) Offer {
	if snapshot.IsFinished() {
		return Offer{Key: Key(Finish), Label: "Reopen", Request: Request{Name: Finish, Undo: true}, Confirm: "Reopen this review?"}
	}
	left := UnfinishedIn(ws, snapshot)
	offer := Offer{Key: Key(Finish), Label: "Finish", Request: left.Request(), Confirm: "Finish this review, and stop its writers?"}
	if words := left.String(); words != "" {
		offer.Confirm = "Finish with " + words + "?"
	}
	var briefs []string
	for _, check := range left.Checks {
		briefs = append(briefs, check.Brief())
	}
	if len(briefs) > 0 {
		offer.Confirm += " Checks: " + view.Listed(briefs...) + "."
	}
	return offer
}
