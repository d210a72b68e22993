package writers

import (
	"cmp"
	"os/exec"
	"slices"

	"git-ws/review"
	"git-ws/review/workspace"
)

// Startable names the writers that git config sets up or, with none, the known agents that are installed.
func Startable(repo *workspace.Repo) (names []review.WriterName, _ error) {
	profiles, err := Profiles(repo)
	for _, profile := range profiles {
		if profile.CanRun() {
			names = append(names, profile.Name)
		}
	}
	if err != nil || len(names) > 0 {
		return names, err
	}
	for _, name := range KnownAgents() {
		if _, err := exec.LookPath(KnownAgent(name).Command[0]); err == nil {
			names = append(names, name)
		}
	}
	return names, nil
}

// ListAll lists every writer of a workspace, and those that could be started in it, by name.
func ListAll(ws *workspace.Workspace, status Status) ([]WriterInfo, error) {
	listed, err := List(ws, status)
	if err != nil {
		return nil, err
	}
	startable, err := Startable(ws.Repo())
	for _, name := range startable {
		if !slices.Contains(NamesOf(listed), name) {
			unstarted := WriterStatus{Name: name, Activity: Gone}
			listed = append(listed, WriterInfo{WriterStatus: unstarted, Agent: name, Runnable: true})
		}
	}
	slices.SortFunc(listed, func(a, b WriterInfo) int { return cmp.Compare(a.Name, b.Name) })
	return listed, err
}
