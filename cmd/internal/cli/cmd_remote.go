package cli

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"git-ws/review/team"
	"git-ws/review/workspace"
)

// remote opens the remote that the first of the arguments names, or else the default one, to pull from or to push to.
func (a *app) remote(args []string, open func(*workspace.Repo, string, io.Writer) (*team.Remote, error)) (*team.Remote, error) {
	repo, name, err := a.remoteName(args)
	if err != nil {
		return nil, err
	}
	return open(repo, name, os.Stderr)
}

// remoteName is the first argument, or with none "", which means the default remote.
func (a *app) remoteName(args []string) (_ *workspace.Repo, name string, _ error) {
	repo, err := a.repo()
	switch {
	case err != nil || len(args) == 0:
		return repo, "", err
	case args[0] == "": // as from an unset variable
		return nil, "", wrongUsage("REMOTE is empty")
	}
	return repo, args[0], nil
}

func (a *app) completeRemotes(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	return offerListed(a, team.RemoteNames, typed)
}

func (a *app) pullCommand() *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:        "pull [REMOTE] [NAME]",
		SuggestFor: []string{"fetch"},
		Short:      "Fetch teammates' workspaces, merge them, and say what is new",
		Long: `You can read and answer what arrives at once. Your agent sees none of it until
you run git ws accept. In a fresh clone, run this and then git ws.`,
		Example:           "git ws pull\ngit ws pull origin login",
		Args:              takes("[REMOTE]", "[NAME]"),
		ValidArgsFunction: inOrder(a.completeRemotes, a.completeNames),
		RunE:              func(_ *cobra.Command, args []string) error { return a.pull(args) },
	})
}

func (a *app) pull(args []string) error {
	remote, err := a.remote(args, team.PullRemote)
	if unknown, is := errors.AsType[*team.UnknownRemoteError](err); is && len(args) == 1 && len(unknown.Others) > 0 {
		return withHint(err, "If that is a workspace, name the remote first: `git ws pull %s %s`.", unknown.Others[0], args[0])
	} else if err != nil {
		return err
	}
	var only workspace.Name
	if len(args) == 2 {
		only, err = workspace.ParseName(args[1])
	} else if a.name != "" {
		only, err = workspace.ParseName(a.name)
	}
	if err != nil {
		return err
	}
	exchanges, err := remote.Pull(only)
	return a.reportExchanges(remote, exchanges, err)
}

// pushing is the flags that push and sync share.
type pushing struct {
	team.Push
	all bool
}

func (a *app) withPushing(cmd *cobra.Command, flags *pushing) *cobra.Command {
	cmd.Args, cmd.ValidArgsFunction = takes("[REMOTE]"), inOrder(a.completeRemotes)
	cmd.Flags().BoolVar(&flags.all, "all", false, "push every workspace")
	cmd.Flags().BoolVar(&flags.Branch, "branch", false, "publish as the branch workspaces/NAME, from now on")
	return a.withYes(cmd)
}

func (a *app) pushCommand() *cobra.Command {
	var flags pushing
	cmd := a.withPushing(&cobra.Command{
		Use:   "push [REMOTE] [NAME] [--all] [--branch] [--replace] [--yes]",
		Short: "Share the workspace through a git remote",
		Long: `If the remote has changes, they are merged first. If the workspace quotes lines
that you have not committed, it asks before it sends them. Use --branch for a
host that accepts only branches, or to have the host display the Org file.`,
		Example: "git ws push\ngit ws push upstream --branch",
		RunE:    func(_ *cobra.Command, args []string) error { return a.push(args, flags) },
	}, &flags)
	cmd.Args, cmd.ValidArgsFunction = takes("[REMOTE]", "[NAME]"), inOrder(a.completeRemotes, a.completeNames)
	cmd.Flags().BoolVar(&flags.Replace, "replace", false, "replace the remote's history with your compacted one")
	return cmd
}

func (a *app) push(args []string, flags pushing) error {
	if len(args) == 2 {
		if flags.all {
			return wrongUsage("give a NAME or --all, not both")
		} else if _, err := workspace.ParseName(args[1]); err != nil {
			return err
		}
		a.name = args[1]
	}
	remote, err := a.remote(args, team.PushRemote)
	if err != nil {
		return err
	}
	push, err := a.toPush(flags)
	if err != nil {
		return err
	}
	exchanges, err := remote.Push(push)
	return a.confirmAndReport(remote, push, exchanges, err)
}

func (a *app) toPush(flags pushing) (push team.Push, err error) {
	push = flags.Push
	push.Yes = a.yes
	if flags.all {
		push.Names, err = a.opened.Names()
		return push, err
	}
	ws, err := a.workspace()
	if err == nil {
		push.Names = []workspace.Name{ws.Name()}
	}
	return push, err
}

// confirmAndReport asks about each workspace whose push needs a yes, if it can, and pushes those that get one.
func (a *app) confirmAndReport(remote *team.Remote, push team.Push, exchanges []team.Exchange, err error) error {
	if errors.Is(err, team.ErrInsidePush) {
		fmt.Fprintf(os.Stderr, "not pushing again: %v\n", err)
		return nil // To fail would fail the hook, and so the push that is under way.
	}
	if err != nil || !isTerminal(os.Stdin) {
		return a.reportExchanges(remote, exchanges, err)
	}
	for i, exchange := range exchanges {
		unconfirmed, is := errors.AsType[*team.UnconfirmedError](exchange.Err)
		if !is {
			continue
		}
		err := a.confirm(fmt.Sprintf("publish, with workspace %s, %s", exchange.Name, unconfirmed.What()))
		if errors.Is(err, errStopped) {
			continue
		}
		if err == nil {
			exchanges[i], err = remote.PushConfirmed(push, exchange, unconfirmed)
		}
		if err != nil {
			return a.reportExchanges(remote, exchanges, err)
		}
	}
	return a.reportExchanges(remote, exchanges, nil)
}

func (a *app) deleteOnRemote(text string, args []string) error {
	name, err := workspace.ParseName(text)
	if err != nil {
		return err
	}
	remote, err := a.remote(args, team.PushRemote)
	if err != nil {
		return err
	}
	if err := a.confirm(fmt.Sprintf("delete workspace %s on %s", name, remote.Name())); err != nil {
		return err
	}
	if err := remote.Delete(name); err != nil {
		return err
	}
	return a.announceAt(name, "", fmt.Sprintf("deleted workspace %s on %s; every clone keeps its own copy", name, remote.Name()))
}
