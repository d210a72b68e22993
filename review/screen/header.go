package screen

import (
	"git-ws/review/view"
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

// Header is what a screen says of its workspace, above all else.
type Header struct {
	writers.Status
	Away bool
	// Standing says that the workspace is finished, or that the branch has changed.
	Standing string
	// Elsewhere has the workspace of each permission request that waits in another.
	Elsewhere []workspace.Name
}

// ReadHeader reads the header of a screen that was opened on a branch.
func ReadHeader(ws *workspace.Workspace, snapshot *workspace.Snapshot, openedOn string) (header Header, err error) {
	if header.Status, err = writers.StatusOf(ws, snapshot); err != nil {
		return header, err
	}
	if header.Away, err = writers.Away(); err != nil {
		return header, err
	}
	if header.Standing, err = standing(ws, snapshot, openedOn); err != nil {
		return header, err
	}
	sessions, err := writers.Sessions(ws.Repo())
	for _, session := range sessions {
		if session.Activity == writers.NeedsPermission && session.Workspace != "" && session.Workspace != ws.Name() {
			header.Elsewhere = append(header.Elsewhere, session.Workspace)
		}
	}
	return header, err
}

// standing is a header's remark on the workspace: that it is finished, or that the branch has changed
// since the screen was opened, so that commands now mean another workspace. Usually it is "".
func standing(ws *workspace.Workspace, snapshot *workspace.Snapshot, openedOn string) (string, error) {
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
