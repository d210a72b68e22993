package writers

import (
	"os"

	"git-ws/review/process"
	"git-ws/review/workspace"
)

// WorkspaceOfCaller is the workspace of the writer from whose shell this process was started.
// It is "" for any other process, and if the writer's client has sessions in several.
func WorkspaceOfCaller(repo *workspace.Repo) (workspace.Name, error) {
	table, err := loadRoster(repo)
	if err != nil || len(table.Sessions) == 0 {
		return "", err
	}
	if session := table.Sessions[SessionID(os.Getenv(SessionVariable))]; session != nil {
		return session.Workspace, nil
	}
	client, err := process.Client()
	if err != nil {
		return "", err
	}
	var name workspace.Name
	for _, id := range table.where(func(s *sessionState) bool { return s.Process == client.ID && s.Workspace != "" }) {
		if name != "" && name != table.Sessions[id].Workspace {
			return "", nil
		}
		name = table.Sessions[id].Workspace
	}
	return name, nil
}
