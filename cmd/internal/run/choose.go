package run

import (
	"fmt"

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
	names, err := writers.Startable(ws.Repo())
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
