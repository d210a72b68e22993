package run

import (
	"cmp"
	"fmt"
	"os/exec"
	"slices"

	"git-ws/cmd/internal/run/agents"
	"git-ws/review"
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

// choose names the writer that is meant when none is named: the last one
// here, or else the only one that is set up, or else the only agent that is installed.
func choose(ws *workspace.Workspace) (review.WriterName, error) {
	deliveries, err := writers.Deliveries(ws, "")
	if err != nil {
		return "", err
	}
	if last := deliveries[0]; last.Runnable {
		return last.Writer, nil
	}
	profiles, err := writers.Profiles(ws.Repo())
	if err != nil {
		return "", err
	}
	for _, profile := range profiles {
		if fault := profile.Fault(); fault != "" { // It may be the one that is meant.
			return "", fmt.Errorf("%s cannot be run: %s", profile.Name, fault)
		}
	}
	names, err := Choices(ws.Repo())
	switch {
	case err != nil:
		return "", err
	case len(names) == 1:
		return names[0], nil
	case len(names) == 0:
		known := writers.KnownAgents()
		return "", fmt.Errorf("no agent is installed; `git ws run %s` says how to get that one (known are %s)", known[0], review.JoinWriters(known))
	}
	return "", fmt.Errorf("there are several writers (%s); name one, as in `git ws run %s`", review.JoinWriters(names), names[0])
}

// Choices names the writers that git config sets up or, with none, the known agents that are installed.
func Choices(repo *workspace.Repo) (names []review.WriterName, _ error) {
	profiles, err := writers.Profiles(repo)
	for _, profile := range profiles {
		if profile.CanRun() {
			names = append(names, profile.Name)
		}
	}
	if err != nil || len(names) > 0 {
		return names, err
	}
	for _, name := range writers.KnownAgents() {
		if _, err := exec.LookPath(agents.Named(name).Command[0]); err == nil {
			names = append(names, name)
		}
	}
	return names, nil
}

// Writers lists every writer of a workspace, and those that could be started in it, by name.
func Writers(ws *workspace.Workspace, status writers.Status) ([]writers.WriterInfo, error) {
	listed, err := writers.List(ws, status)
	if err != nil {
		return nil, err
	}
	choices, err := Choices(ws.Repo())
	for _, name := range choices {
		if !slices.Contains(writers.NamesOf(listed), name) {
			unstarted := writers.WriterStatus{Name: name, Activity: writers.Gone}
			listed = append(listed, writers.WriterInfo{WriterStatus: unstarted, Agent: name, Runnable: true})
		}
	}
	slices.SortFunc(listed, func(a, b writers.WriterInfo) int { return cmp.Compare(a.Name, b.Name) })
	return listed, err
}
