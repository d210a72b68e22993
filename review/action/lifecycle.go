package action

import (
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

// RenameWorkspace gives a workspace another name. Its writers, and the worktrees that chose it, follow.
func RenameWorkspace(ws *workspace.Workspace, name workspace.Name) (*workspace.Workspace, error) {
	return ws.Rename(name, writers.BoundTo(ws))
}

// DeleteWorkspace unbinds a workspace's writers, and keeps it aside for [RestoreWorkspace].
func DeleteWorkspace(ws *workspace.Workspace) error { return ws.Delete(writers.BoundTo(ws)) }

// RestoreWorkspace brings back the workspace of that name that was deleted last.
// Questions held by runners that have ended since are put down.
func RestoreWorkspace(repo *workspace.Repo, name workspace.Name) (*workspace.Workspace, error) {
	ws, err := repo.Restore(name)
	if err != nil {
		return nil, err
	}
	return ws, writers.FreeAbandoned(ws)
}
