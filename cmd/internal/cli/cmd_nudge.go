package cli

import (
	"github.com/spf13/cobra"

	"git-ws/review/action"
)

func (a *app) nudgeCommand() *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:     "nudge",
		Short:   "Remind the agent now of the work that is left",
		Example: "git ws nudge",
		Args:    takes(),
		RunE: func(*cobra.Command, []string) error {
			ws, err := a.workspace()
			if err != nil {
				return err
			}
			receipt, err := action.Execute(ws, action.Request{Name: action.Nudge})
			if err != nil {
				return err
			}
			return a.print(field("writers", receipt.Deliveries), func(p *printer) { p.deliveries(ws.Name(), receipt.Deliveries) })
		},
	})
}
