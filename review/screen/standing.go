package screen

import (
	"git-ws/review/view"
	"git-ws/review/workspace"
)

// Standing is what a header says of a workspace as a whole: that it is finished, or that commands mean
// another since the branch changed from the one that the screen was opened on. Mostly it is "".
func Standing(ws *workspace.Workspace, snapshot *workspace.Snapshot, openedOn string) (string, error) {
	finished := ""
	if snapshot.IsFinished() {
		finished = "finished"
	} else if snapshot.HasFinish() {
		finished = view.FinishWaits
	}
	branch, err := ws.Repo().Git().WorkBranch()
	if err != nil || branch == openedOn || branch == "" {
		return finished, err
	}
	meant, err := ws.Repo().Select("")
	if err != nil && !workspace.IsNoneMeant(err) {
		return finished, err
	} else if err == nil && meant.Name() == ws.Name() {
		return finished, nil
	}
	return view.Listed(finished, "the branch is now "+branch), nil
}
