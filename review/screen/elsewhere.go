package screen

import (
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

// AskingElsewhere names the workspace of each writer that waits for a permission in another one than this.
func AskingElsewhere(ws *workspace.Workspace) (names []workspace.Name, _ error) {
	sessions, err := writers.Sessions(ws.Repo())
	for _, session := range sessions {
		if session.Activity == writers.NeedsPermission && session.Workspace != "" && session.Workspace != ws.Name() {
			names = append(names, session.Workspace)
		}
	}
	return names, err
}
