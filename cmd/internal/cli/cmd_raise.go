package cli

import (
	"github.com/spf13/cobra"

	"git-ws/review"
	"git-ws/review/action"
)

func (a *app) raiseCommand() *cobra.Command {
	request := action.Request{Name: action.Raise}
	cmd := &cobra.Command{
		Use:        "raise [TEXT] [--at FILE:LINE[-LINE]] [--rev REVSPEC] [--for NAME]",
		SuggestFor: []string{"add", "comment"},
		Short:      "Raise a subject of your own, for the writer",
		Long:       "TEXT is several words, or - for stdin; left out, the editor opens.",
		Example: `git ws raise Add a test for the lockout
git ws raise Name this constant --at auth/login.go:7 --rev main...HEAD
git ws raise --for tester Cover the lockout`,
		RunE: func(_ *cobra.Command, words []string) error {
			if err := a.makeFirstWorkspace(); err != nil {
				return err
			}
			return a.actWithText(request, words)
		},
	}
	placeFlags(cmd, &request.At, &request.Revspec)
	cmd.Flags().Func("for", "address it to the writer `NAME`", func(text string) (err error) {
		request.Writer, err = review.ParseWriterName(text)
		return err
	})
	completeFlag(cmd, "for", a.completeWriters(anyWriter))
	return a.withNow(a.withJSON(cmd))
}
