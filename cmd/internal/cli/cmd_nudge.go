package cli

import (
	"github.com/spf13/cobra"

	"git-ws/review/action"
	"git-ws/review/writers"
)

func (a *app) nudgeCommand() *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:     "nudge",
		Short:   "Tell the writer what is left, now",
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
			if a.json {
				return a.printJSON(struct {
					Writers []writers.Delivery `json:"writers"`
				}{receipt.Deliveries})
			}
			p, err := a.printer()
			if err != nil {
				return err
			}
			p.deliveries(ws.Name(), receipt.Deliveries)
			return nil
		},
	})
}
