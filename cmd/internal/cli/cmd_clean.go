package cli

import (
	"os"
	"slices"

	"github.com/spf13/cobra"

	"git-ws/review/action"
)

func (a *app) cleanCommand() *cobra.Command {
	var factsOnly bool
	cmd := &cobra.Command{
		Use:     "clean [--facts] [--yes]",
		Short:   "Remove settled questions, and facts that nothing links to",
		Long:    "It says how much would go, and asks first. Pinned facts stay.",
		Example: "git ws clean\ngit ws clean --facts --yes",
		Args:    takes(),
		RunE:    func(*cobra.Command, []string) error { return a.clean(factsOnly) },
	}
	cmd.Flags().BoolVar(&factsOnly, "facts", false, "drop only the facts that no link leads to")
	return a.withYes(cmd)
}

func (a *app) clean(factsOnly bool) error {
	_, snapshot, err := a.read()
	if err != nil {
		return err
	}
	sweep := snapshot.Sweep(factsOnly)
	if !sweep.IsEmpty() {
		if !a.yes && !a.json && isTerminal(os.Stdin) {
			p, err := a.printer()
			if err != nil {
				return err
			}
			p.rows(slices.Concat(sweep.Settled, sweep.Facts))
		}
		if err := a.confirm("drop " + sweep.String()); err != nil {
			return err
		}
	}
	return a.act(action.Request{Name: action.Clean, Facts: factsOnly, Agreed: sweep.IDs()})
}
