package cli

import (
	"github.com/spf13/cobra"

	"git-ws/review/workspace"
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
			deliveries, err := ws.Nudge()
			if err != nil {
				return err
			}
			if a.json {
				return a.printJSON(struct {
					Writers []workspace.Delivery `json:"writers"`
				}{deliveries})
			}
			p, err := a.printer()
			if err != nil {
				return err
			}
			for _, delivery := range deliveries {
				p.delivery(delivery, ws.Name())
			}
			return nil
		},
	})
}
