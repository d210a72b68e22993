package cli

import (
	"github.com/spf13/cobra"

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
			deliveries, err := writers.Nudge(ws)
			if err != nil {
				return err
			}
			if a.json {
				return a.printJSON(struct {
					Writers []writers.Delivery `json:"writers"`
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
