package screen

import (
	"git-ws/review/view"
	"git-ws/review/workspace"
)

// Standing is a header's remark on the workspace: that it is finished, or that the branch has changed
// since the screen was opened, so that commands now mean another workspace. Usually it is "".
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
