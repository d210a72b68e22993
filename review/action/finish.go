package action

import (
	"errors"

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
	return c.commit(c.withTraces(act, c.snapshot.Where(view.IsDecided)))
}

// finishOf makes the act, with what it records of the change under review. If no commit of that can be told, it has the last.
func finishOf(ws *workspace.Workspace, snapshot *workspace.Snapshot) (act review.Finish, _ error) {
	live, err := reviewed(ws, snapshot)
	if err != nil {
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

// reviewed is the change under review, but not an earlier state of it.
func reviewed(ws *workspace.Workspace, snapshot *workspace.Snapshot) (code.Live, error) {
	live, err := code.ReviewIn(ws.Repo(), snapshot)
	if err == nil && live.AsAsked && !live.IsLast {
		err = errors.New("this clone cannot tell how the change last stood")
	}
	return live, err
}

// ReopenIfFinished takes up a finished review again. It leaves alone one that cannot be read, which can still be chosen and repaired.
func ReopenIfFinished(ws *workspace.Workspace) (reopened bool, err error) {
	if snapshot, readErr := ws.Read(); readErr == nil && snapshot.IsFinished() {
		_, err = Execute(ws, Request{Name: Finish, Undo: true})
		reopened = err == nil
	}
	return reopened, err
}
