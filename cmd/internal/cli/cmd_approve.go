package cli

import (
	"github.com/spf13/cobra"

	"git-ws/review/action"
)

func (a *app) approveCommand() *cobra.Command {
	request := action.Request{Name: action.Approve}
	cmd := &cobra.Command{
		Use:        "approve [-m NOTE] [--undo]",
		SuggestFor: []string{"lgtm"},
		Short:      "Record that you approve the change under review, as it stands",
		Long: `git ws status says who has approved, and whether the change has moved on since.
To have writers propose their edits instead, see git ws rule approve.`,
		Example: "git ws approve\ngit ws approve -m 'Fine, once the tests pass'\ngit ws approve --undo",
		Args:    takes(),
		RunE: func(*cobra.Command, []string) (err error) {
			if request.Text != "" {
				if request.Text, err = givenText([]string{request.Text}); err != nil {
					return err
				}
			}
			if !request.Undo {
				if err := a.makeFirstWorkspace(); err != nil {
					return err
				}
			}
			return a.act(request)
		},
	}
	cmd.Flags().StringVarP(&request.Text, "message", "m", "", "tell your teammates `NOTE` with it")
	cmd.Flags().BoolVar(&request.Undo, "undo", false, "withdraw your approval")
	cmd.Flags().StringVar((*string)(&request.Digest), "seen", string(action.AnyChange), "approve only the change with this `DIGEST`")
	cmd.MarkFlagsMutuallyExclusive("message", "undo")
	return a.withJSON(cmd)
}
