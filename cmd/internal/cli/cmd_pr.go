package cli

import (
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/team/pulls"
	"git-ws/review/workspace"
)

func (a *app) prCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "pr COMMAND",
		Short:   "Exchange comments with a pull request",
		Long:    "It speaks to GitHub, Gitea and Forgejo. The forge is found from the remote's address.",
		Example: "git ws pr pull\ngit ws pr push --dry-run",
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) > 0 {
				return unknownCommand(cmd, args[0])
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	const group = "Commands"
	cmd.AddGroup(&cobra.Group{ID: group, Title: group})
	for _, member := range []*cobra.Command{a.prPullCommand(), a.prPushCommand(), a.prPickCommand()} {
		member.GroupID = group
		cmd.AddCommand(member)
	}
	return cmd
}

func (a *app) prPullCommand() *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:   "pull [NUMBER|URL]",
		Short: "Bring in a pull request's threads, reviews and verdicts",
		Long: `Each thread becomes a note, which no writer sees until you accept it. The default
is the workspace's pull request, or else the branch's. Another one gets its own
workspace, and the working tree stays as it is.`,
		Example: "git ws pr pull\ngit ws pr pull 42",
		Args:    takes("[NUMBER|URL]"),
		RunE: a.served(func(cmd *cobra.Command, args []string) error {
			var target string
			if len(args) > 0 {
				if target = args[0]; target == "" {
					return wrongUsage("NUMBER is empty; leave it out for the branch's pull request")
				}
			}
			if _, err := a.repo(); err != nil {
				return err
			}
			p, err := a.printer()
			if err != nil {
				return err
			}
			pulled, err := a.pullPR(cmd, target)
			if err != nil {
				return err
			}
			if err := a.printReceipt(p, pulled.Workspace, pulled.Receipt); err != nil || a.json {
				return err
			}
			p.arrivals(pulled.Receipt)
			a.printNextStep(p, pulled)
			return nil
		}),
	})
}

// pullPR brings in a pull request, with progress on a terminal.
func (a *app) pullPR(cmd *cobra.Command, target string) (action.Pulled, error) {
	repo, err := a.repo()
	if err != nil {
		return action.Pulled{}, err
	}
	wanted := pulls.Wanted{Target: target, IsNamed: a.workspaceName() != ""}
	if wanted.Current, err = a.workspace(); err != nil && (wanted.IsNamed || !workspace.IsNoneMeant(err)) {
		return action.Pulled{}, err
	}
	erase := func() {}
	if isTerminal(os.Stderr) {
		wanted.Progress = func(threads int) { fmt.Fprintf(os.Stderr, "\rread %s", review.Count(threads, "thread")) }
		erase = func() { fmt.Fprint(os.Stderr, "\r\x1b[K") }
	}
	pulled, err := action.Pull(cmd.Context(), repo, wanted)
	if erase(); pulled.Made {
		sayMade(pulled.Workspace)
	}
	return pulled, err
}

// arrivals lists the first few headings that a pull has added or changed.
func (p *printer) arrivals(receipt action.Receipt) {
	const most = 10
	if !receipt.Changed {
		return
	}
	touched := receipt.After.Where(func(heading review.Heading) bool { return slices.Contains(receipt.Event.Related, heading.ID()) })
	p.rows(touched[:min(len(touched), most)])
	if len(touched) > most {
		p.line(dim.of(fmt.Sprintf("and %d more", len(touched)-most)))
	}
}

func (a *app) printNextStep(p *printer, pulled action.Pulled) {
	if meant, err := a.workspace(); err != nil || meant.Name() != pulled.Workspace.Name() {
		p.flow(0, dim.of(fmt.Sprintf("It is in workspace %s. `git ws review %s` opens it, and other commands take `-w %[1]s`.", pulled.Workspace.Name(), pulled.PullRequest.URL)))
	} else if !pulled.Receipt.Changed {
		return
	} else if waiting := len(pulled.Receipt.After.Where(review.Heading.AwaitsAcceptance)); waiting > 0 {
		p.flow(0, dim.of(review.Count(waiting, "heading")+" to accept before a writer sees what is new: `git ws accept`."))
	} else if len(pulled.Receipt.After.Where(review.Heading.IsUnread)) > 0 {
		p.flow(0, dim.of("`git ws next` shows what is unread, and `git ws accept ID` turns a comment into work for the writer."))
	}
}

// reviewPR is git ws review for a pull request's address.
func (a *app) reviewPR(cmd *cobra.Command, address string, web bool) error {
	pulled, err := a.pullPR(cmd, address)
	if err != nil {
		return err
	}
	a.warnAll(pulled.Receipt.Warnings)
	a.meant, a.name = pulled.Workspace, string(pulled.Workspace.Name())
	if !web && (a.json || !hasScreen()) {
		return a.listReview("")
	}
	return a.showReview(cmd, "", web)
}
