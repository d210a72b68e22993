package action

import (
	"cmp"
	"errors"

	"git-ws/gitstore"
	"git-ws/review"
	"git-ws/review/code"
	"git-ws/review/view"
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

// finish ends the review, with a record of its commits and of where the code of each decision stands. Then it stops the writers.
func finish(c *call) error {
	if c.Undo {
		return c.commit(review.Reopen{})
	}
	if !c.snapshot.IsFinished() { // If a teammate's finish has been accepted, there may still be writers to stop.
		if err := commitFinish(c); err != nil {
			return err
		}
	}
	_, err := writers.Stop(c.ws, "")
	return errors.Join(err, writers.BoundTo(c.ws).Redirect(""), c.ws.KeepToBranch())
}

func commitFinish(c *call) error {
	act, err := finishOf(c.ws, c.snapshot)
	if err != nil {
		c.warn("The review's commits are not recorded: " + err.Error())
	}
	act.Agreed = c.Agreed
	return c.commit(c.traced(act, c.snapshot.Where(view.IsDecided)))
}

// finishOf makes the act, with what it records of the change under review. If no commit of that can be told, it has the last.
func finishOf(ws *workspace.Workspace, snapshot *workspace.Snapshot) (act review.Finish, _ error) {
	live, found, err := reviewed(ws, snapshot)
	if err != nil || !found {
		return act, err
	}
	commits, err := live.Commits(ws.Repo())
	if err != nil {
		return act, err
	}
	for _, commit := range commits {
		act.Commits = append(act.Commits, commit.Hash)
	}
	if len(commits) == 0 && live.Head != "" {
		act.Commits = []review.Hash{live.Head}
	}
	act.Reviewed, err = live.ToFinish(ws.Repo(), len(commits))
	return act, err
}

// reviewed is the change under review, also from another branch than the workspace's. There is none if that is gone.
func reviewed(ws *workspace.Workspace, snapshot *workspace.Snapshot) (_ code.Live, found bool, _ error) {
	foreign, err := ws.IsForeign()
	if err != nil {
		return code.Live{}, false, err
	}
	if !foreign || code.HasReview(snapshot) {
		live, err := code.ReviewIn(ws.Repo(), snapshot)
		if err == nil && live.AsAsked && !live.IsLast {
			err = errors.New("this clone cannot tell how the change last stood")
		}
		return live, err == nil, err
	}
	git := ws.Repo().Git()
	tips, tipsErr := git.BranchTips(string(ws.Name()))
	usual, usualErr := git.DefaultBranch()
	if err := cmp.Or(tipsErr, usualErr); err != nil || len(tips) == 0 {
		return code.Live{}, false, err
	}
	base, err := git.ForkPoint(usual, tips[0])
	tip := review.Hash(tips[0])
	return code.Live{Change: review.Change{Revspec: usual + "..." + string(ws.Name()), Base: review.Hash(base), Tip: tip}, Head: tip}, err == nil, err
}

// Unfinished is what a review would leave undone if it were finished now.
type Unfinished struct {
	// Open are the questions that wait on someone, and HeldBack the subjects that were never sent.
	Open, HeldBack []review.Heading
	// Unviewed are the changed files that the user has not viewed as they stand.
	Unviewed []string
	// Unknown is why the change could not be read, if it could not.
	Unknown error
}

// UnfinishedIn reads the change under review, so it is for when the user asks to finish.
func UnfinishedIn(ws *workspace.Workspace, snapshot *workspace.Snapshot) Unfinished {
	left := Unfinished{Open: snapshot.OpenQuestions(), HeldBack: snapshot.Where(review.Heading.IsUsersToSend)}
	left.Unviewed, left.Unknown = unviewedIn(ws, snapshot)
	return left
}

func unviewedIn(ws *workspace.Workspace, snapshot *workspace.Snapshot) (paths []string, _ error) {
	live, found, err := reviewed(ws, snapshot)
	if !found {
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
		view.CountedNoun(len(u.Unviewed), "unviewed file"), unknown)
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
	return offer
}

// ReopenIfFinished takes up a finished review again. It leaves alone one that cannot be read, which can still be chosen and repaired.
func ReopenIfFinished(ws *workspace.Workspace) (reopened bool, err error) {
	if snapshot, readErr := ws.Read(); readErr == nil && snapshot.IsFinished() {
		_, err = Execute(ws, Request{Name: Finish, Undo: true})
		reopened = err == nil
	}
	return reopened, err
}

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
