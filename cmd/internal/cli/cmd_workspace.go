package cli

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"git-ws/cmd/internal/reports"
	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/view"
	"git-ws/review/workspace"
)

// onWorkspace runs a command whose first argument names a workspace.
func (a *app) onWorkspace(run func(ws *workspace.Workspace, rest []string) error) func(*cobra.Command, []string) error {
	return func(_ *cobra.Command, args []string) error {
		// An empty name, as from an unset variable, must not come to mean the chosen workspace.
		name, err := workspace.ParseName(args[0])
		if err != nil {
			return err
		}
		ws, err := a.workspaceNamed(string(name))
		if err != nil {
			return err
		}
		return run(ws, args[1:])
	}
}

func (a *app) switchCommand() *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:        "switch NAME",
		SuggestFor: []string{"checkout", "reopen"},
		Short:      "Make another workspace the current one",
		Long: `The choice is remembered for this branch, in this worktree. Switching to a
finished workspace reopens it.`,
		Example:           "git ws switch login",
		Args:              takes("NAME"),
		ValidArgsFunction: inOrder(a.completeNames),
		RunE: a.onWorkspace(func(ws *workspace.Workspace, _ []string) error {
			reopened, err := action.ReopenIfFinished(ws)
			if err != nil {
				return err
			} else if reopened {
				return a.choose(ws, "reopened workspace "+string(ws.Name()))
			}
			return a.choose(ws, "switched to workspace "+string(ws.Name()))
		}),
	})
}

func (a *app) choose(ws *workspace.Workspace, message string) error {
	if err := ws.Choose(); err != nil {
		return err
	}
	if other := os.Getenv(workspaceVariable); other != "" && other != string(ws.Name()) {
		warn(fmt.Sprintf("%s is set, so commands still mean %q until you unset it.", workspaceVariable, other))
	}
	return a.announce(ws, message)
}

func (a *app) renameCommand() *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:   "rename NAME NEW",
		Short: "Rename a workspace",
		Long: `Agents and worktrees that use it follow the new name. Your next push renames
it on the remote, and teammates get the new name when they pull.`,
		Example:           "git ws rename main login",
		Args:              takes("NAME", "NEW"),
		ValidArgsFunction: inOrder(a.completeNames),
		RunE: a.onWorkspace(func(ws *workspace.Workspace, rest []string) error {
			name, err := workspace.ParseName(rest[0])
			if err != nil {
				return err
			}
			renamed, err := action.RenameWorkspace(ws, name)
			if err != nil {
				return err
			}
			return a.announce(renamed, fmt.Sprintf("renamed workspace %s to %s", ws.Name(), name))
		}),
	})
}

func (a *app) deleteCommand() *cobra.Command {
	var onRemote bool
	cmd := &cobra.Command{
		Use:   "delete NAME [--remote [REMOTE]] [--yes]",
		Short: "Delete a workspace; git ws restore brings it back",
		Long: `It asks first, and disconnects the workspace's agents. With --remote it merges
the remote's copy into yours, and then deletes only the remote's.`,
		Example: "git ws delete login\ngit ws delete login --remote",
		Args: func(cmd *cobra.Command, args []string) error {
			if onRemote {
				return takes("NAME", "[REMOTE]")(cmd, args)
			}
			return takes("NAME")(cmd, args)
		},
		ValidArgsFunction: inOrder(a.completeNames, a.completeRemotes),
		RunE: func(cmd *cobra.Command, args []string) error {
			if onRemote {
				return a.deleteOnRemote(args[0], args[1:])
			}
			return a.onWorkspace(a.delete)(cmd, args)
		},
	}
	cmd.Flags().BoolVar(&onRemote, "remote", false, "delete the remote's copy instead")
	return a.withYes(cmd)
}

func (a *app) delete(ws *workspace.Workspace, _ []string) error {
	if err := a.confirm("delete workspace " + string(ws.Name())); err != nil {
		return err
	}
	commit, err := ws.Head()
	if err != nil {
		return err
	}
	if err := action.DeleteWorkspace(ws); err != nil {
		return err
	}
	return a.announceAt(ws.Name(), commit, fmt.Sprintf("deleted workspace %[1]s; `git ws restore %[1]s` brings it back", ws.Name()))
}

func (a *app) restoreCommand() *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:               "restore NAME",
		Short:             "Bring back a deleted workspace",
		Example:           "git ws restore login",
		Args:              takes("NAME"),
		ValidArgsFunction: inOrder(a.completeDeleted),
		RunE: func(_ *cobra.Command, args []string) error {
			repo, err := a.repo()
			if err != nil {
				return err
			}
			name, err := workspace.ParseName(args[0])
			if err != nil {
				return err
			}
			ws, err := action.RestoreWorkspace(repo, name)
			if err != nil {
				return err
			}
			if _, err := repo.Select(""); err != nil { // Its deletion may have left this worktree with no choice.
				if err := ws.Choose(); err != nil {
					return err
				}
			}
			return a.announce(ws, "restored workspace "+string(name))
		},
	})
}

// announce says what was done to a workspace as a whole.
func (a *app) announce(ws *workspace.Workspace, message string) error {
	commit, err := ws.Head()
	if err != nil {
		return err
	}
	return a.announceAt(ws.Name(), commit, message)
}

func (a *app) announceAt(name workspace.Name, commit review.Hash, message string) error {
	if a.json {
		return a.printJSON(reports.Written{Commit: commit, Workspace: name})
	}
	fmt.Fprintln(a.out, view.Safe(message))
	return nil
}
