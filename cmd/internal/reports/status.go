package reports

import (
	"errors"

	"git-ws/review/action"
	"git-ws/review/code"
	"git-ws/review/screen"
	"git-ws/review/team"
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

// Status is the result of status.
type Status struct {
	Workspaces []WorkspaceStatus `json:"workspaces"`
	Away       bool              `json:"away"`
}

// WorkspaceStatus is a workspace's status, and whether it is the one that commands mean.
type WorkspaceStatus struct {
	writers.Status
	Chosen bool `json:"chosen"`
	// Pushed means that some remote has the workspace, and Unpushed counts the commits that it lacks.
	Pushed   bool           `json:"pushed"`
	Unpushed int            `json:"unpushed"`
	Memory   writers.Memory `json:"memory"`
	// Unposted counts the headings of which `pr push` would send something.
	Unposted int `json:"unposted,omitempty"`
	// Approvals are left out of the brief form, which does not look at the code.
	Approvals []code.Approval `json:"approvals,omitempty"`
	// WhyFinish says why it looks ready to be finished.
	WhyFinish string `json:"why_finish,omitempty"`
}

// StatusQuery says which workspaces a status is of. The zero value has all that are open.
type StatusQuery struct {
	// Name is for [workspace.Repo.Select], and OnlyChosen keeps to that one if there is one.
	Name       string
	OnlyChosen bool
	// Finished adds those that are.
	Finished bool
	// Brief leaves out all that a prompt has no time for.
	Brief bool
}

// Run reads the status. One workspace that cannot be read does not hide the others: it is among the faults.
func (q StatusQuery) Run(repo *workspace.Repo) (status Status, faults, _ error) {
	workspaces, chosen, err := q.scope(repo)
	if err != nil {
		return status, nil, err
	}
	if status.Away, err = writers.Away(); err != nil {
		return status, nil, err
	}
	status.Workspaces = []WorkspaceStatus{}
	for _, ws := range workspaces {
		each := WorkspaceStatus{Chosen: ws == chosen}
		snapshot, err := ws.Read()
		if err == nil {
			each.Status, err = writers.StatusOf(ws, snapshot)
		}
		if err != nil {
			faults = errors.Join(faults, err)
			continue
		}
		if !q.Brief {
			faults = errors.Join(faults, each.complete(ws, snapshot))
		}
		status.Workspaces = append(status.Workspaces, each)
	}
	if faults != nil && len(status.Workspaces) == 0 {
		return status, nil, faults
	}
	if !q.Brief {
		faults = errors.Join(faults, countUnpushed(repo, status.Workspaces))
	}
	return status, faults, nil
}

func (s *WorkspaceStatus) complete(ws *workspace.Workspace, snapshot *workspace.Snapshot) error {
	s.Unposted = screen.Unposted(snapshot.Workspace)
	var memoryErr, finishErr error
	s.Memory, memoryErr = writers.MemoryOf(ws)
	if s.Counts.Approvals > 0 {
		s.Approvals = code.Approvals(ws.Repo(), snapshot)
	}
	if !s.Finished {
		s.WhyFinish, finishErr = action.WhyFinish(ws)
	}
	return errors.Join(memoryErr, finishErr)
}

// scope returns the workspaces, and the chosen one. That may be nil.
func (q StatusQuery) scope(repo *workspace.Repo) (all []*workspace.Workspace, chosen *workspace.Workspace, err error) {
	chosen, err = repo.Select(q.Name)
	if err != nil && !workspace.IsNoneMeant(err) {
		return nil, nil, err
	} else if q.OnlyChosen && errors.Is(err, workspace.ErrNoWorkspace) {
		return nil, nil, nil
	}
	if q.OnlyChosen && chosen != nil {
		return []*workspace.Workspace{chosen}, chosen, nil
	}
	names, ended, err := repo.OpenAndFinished()
	if err != nil {
		return nil, nil, err
	}
	if q.Finished {
		names = append(names, ended...)
	}
	for _, name := range names {
		ws := chosen
		if chosen == nil || name != chosen.Name() {
			if ws, err = repo.Select(string(name)); err != nil {
				return nil, nil, err
			}
		}
		all = append(all, ws)
	}
	return all, chosen, nil
}

func countUnpushed(repo *workspace.Repo, statuses []WorkspaceStatus) error {
	names := make([]workspace.Name, len(statuses))
	for i, status := range statuses {
		names[i] = status.Name
	}
	counts, err := team.Unpushed(repo, names)
	for i, name := range names {
		statuses[i].Unpushed, statuses[i].Pushed = counts[name]
	}
	return err
}
