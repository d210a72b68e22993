package cli

import (
	"github.com/spf13/cobra"

	"git-ws/review/action"
	"git-ws/review/team"
)

func (a *app) compactCommand() *cobra.Command {
	return a.withYes(&cobra.Command{
		Use:   "compact [--yes]",
		Short: "Squash the workspace's history into one commit",
		Long: `It asks first, and cannot be undone. To erase a text for good, drop it and then
compact. Clones that have the old history can still merge, and do not bring it
back.`,
		Example: "git ws drop k3v && git ws compact\ngit ws compact --yes && git ws push --replace",
		Args:    takes(),
		RunE:    func(*cobra.Command, []string) error { return a.compact() },
	})
}

func (a *app) compact() error {
	ws, p, err := a.beforeWriting()
	if err != nil {
		return err
	}
	if err := a.confirm("squash the history of workspace " + string(ws.Name()) + " to its present state, for good"); err != nil {
		return err
	}
	result, err := team.Compact(ws)
	if err != nil {
		return err
	}
	if err := a.printReceipt(p, ws, action.ReceiptFor(result)); err != nil || !result.Changed || a.json {
		return err
	}
	p.line(plain.of("The old history is still:"))
	for _, where := range []string{
		"on a remote that it was pushed to, until `git ws push --replace`",
		"in other people's clones, forks and backups, which nothing here can reach",
		"among this repository's objects, until git prunes them: after that push, `git gc --prune=now`",
	} {
		p.flow(4, plain.of("  - "+where))
	}
	left, err := team.RemnantsOf(ws)
	if err != nil {
		return err
	}
	for _, ref := range left.Refs {
		p.flow(4, plain.of("  - in a copy with changes of its own, until `git update-ref -d "+ref+"`"))
	}
	for _, dir := range left.Dirs {
		p.flow(4, plain.of("  - perhaps in what you typed, until you remove "+dir))
	}
	return nil
}
