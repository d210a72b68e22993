package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"git-ws/cmd/internal/reports"
	"git-ws/review/writers"
)

func (a *app) awayCommand() *cobra.Command {
	return a.withJSON(&cobra.Command{
		Use:               "away [on|off]",
		Short:             "Tell agents that you cannot answer permission prompts",
		Long:              "It applies to all of your repositories, until you run git ws away off.",
		Example:           "git ws away on\ngit ws away off",
		Args:              takes("[on|off]"),
		ValidArgsFunction: inOrder(completeWords("on", "off")),
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) > 0 {
				on, err := parseSwitch(args[0])
				if err != nil {
					return err
				}
				if err := writers.SetAway(on); err != nil {
					return err
				}
			}
			away, err := writers.Away()
			switch {
			case err != nil:
				return err
			case a.json:
				return a.printJSON(reports.Away{Away: away})
			case away:
				fmt.Fprint(a.out, awayIsOn)
			default:
				fmt.Fprintln(a.out, "Away is off: your client asks you for permissions.")
			}
			return nil
		},
	})
}

const awayIsOn = `Away is on, in all of your repositories, until git ws away off.
Writers cannot do anything that their client would ask you about, such as
edits and commands that you have not allowed. They say on the question what
they need, and move on. To allow something ahead:
    git ws rule add allow 'Edit'
    git ws rule add allow 'Bash\(go test'
`
