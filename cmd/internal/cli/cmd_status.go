package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"git-ws/review/action"
	"git-ws/review/code"
	"git-ws/review/team"
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

// standing is a workspace's status, and whether it is the one that commands mean.
type standing struct {
	writers.Status
	Chosen bool `json:"chosen"`
	// Pushed means that some remote has the workspace, and Unpushed counts the commits that it lacks.
	Pushed   bool           `json:"pushed"`
	Unpushed int            `json:"unpushed"`
	Memory   writers.Memory `json:"memory"`
	// Approvals are left out of the short form, which does not look at the code.
	Approvals []code.Approval `json:"approvals,omitempty"`
	// WhyFinish says why it looks ready to be finished.
	WhyFinish string `json:"why_finish,omitempty"`
}

func (a *app) statusCommand() *cobra.Command {
	var short, size, all bool
	cmd := &cobra.Command{
		Use:   "status [--all | --short | --size]",
		Short: "Say what waits on whom, in every open workspace",
		Long: `A * marks the workspace that commands mean. With --short it is one line about
that one, or nothing when there is no workspace. With --size it is what each
of that one's headings costs in a writer's listing.`,
		Example: "git ws status\nPS1='$(git ws status --short 2>/dev/null) \\$ '",
		Args:    takes(),
		RunE: func(*cobra.Command, []string) error {
			if size {
				return a.statusSize()
			}
			return a.status(short, all)
		},
	}
	cmd.Flags().BoolVarP(&short, "short", "s", false, "print one line, for a prompt or a status bar")
	cmd.Flags().BoolVar(&size, "size", false, "print each heading's size, in estimated tokens")
	cmd.Flags().BoolVarP(&all, "all", "a", false, "include the workspaces that are finished")
	cmd.MarkFlagsMutuallyExclusive("all", "short", "size")
	return a.withJSON(cmd)
}

func (a *app) status(short, all bool) error {
	inFull := a.json || !short
	workspaces, chosen, err := a.statusScope(short || a.name != "", all)
	if err != nil {
		return err
	}
	away, err := writers.Away()
	if err != nil {
		return err
	}
	standings := []standing{}
	var faults error // One workspace that cannot be read does not hide the others.
	for _, ws := range workspaces {
		each := standing{Chosen: ws == chosen}
		if each.Status, err = currentStatus(ws); err != nil {
			faults = errors.Join(faults, err)
			continue
		}
		if inFull {
			rememberRequests(ws, each.Writers...)
			each.Memory, err = writers.MemoryOf(ws)
			faults = errors.Join(faults, err, each.addApprovals(ws))
		}
		if inFull && !each.Finished {
			each.WhyFinish, err = action.WhyFinish(ws)
			faults = errors.Join(faults, err)
		}
		standings = append(standings, each)
	}
	if faults != nil && len(standings) == 0 {
		return faults
	}
	if !inFull {
		a.shortStatus(standings, away)
		return faults
	}
	faults = errors.Join(faults, countUnpushed(a.opened, standings))
	if a.json {
		return errors.Join(faults, a.printJSON(struct {
			Workspaces []standing `json:"workspaces"`
			Away       bool       `json:"away"`
		}{standings, away}))
	}
	return errors.Join(faults, a.printStatus(standings, away))
}

func (s *standing) addApprovals(ws *workspace.Workspace) error {
	if s.Counts.Approvals == 0 {
		return nil
	}
	snapshot, err := ws.Read()
	if err == nil {
		s.Approvals = code.Approvals(ws.Repo(), snapshot)
	}
	return err
}

// statusScope returns the open workspaces or all of them, or only the chosen one if there is one. That may be nil.
func (a *app) statusScope(onlyChosen, finished bool) (all []*workspace.Workspace, chosen *workspace.Workspace, err error) {
	chosen, err = a.workspace()
	if err != nil && !workspace.IsNoneMeant(err) {
		return nil, nil, err
	} else if onlyChosen && errors.Is(err, workspace.ErrNoWorkspace) {
		return nil, nil, nil
	}
	if onlyChosen && chosen != nil {
		return []*workspace.Workspace{chosen}, chosen, nil
	}
	names, ended, err := a.opened.ByProgress()
	if err != nil {
		return nil, nil, err
	}
	if finished {
		names = append(names, ended...)
	}
	for _, name := range names {
		ws := chosen
		if chosen == nil || name != chosen.Name() {
			if ws, err = a.workspaceNamed(string(name)); err != nil {
				return nil, nil, err
			}
		}
		all = append(all, ws)
	}
	return all, chosen, nil
}

func countUnpushed(repo *workspace.Repo, standings []standing) error {
	names := make([]workspace.Name, len(standings))
	for i, standing := range standings {
		names[i] = standing.Name
	}
	counts, err := team.Unpushed(repo, names)
	for i, name := range names {
		standings[i].Unpushed, standings[i].Pushed = counts[name]
	}
	return err
}

func currentStatus(ws *workspace.Workspace) (writers.Status, error) {
	snapshot, err := ws.Read()
	if err != nil {
		return writers.Status{}, err
	}
	return writers.StatusOf(ws, snapshot)
}
