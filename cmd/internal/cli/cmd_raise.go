package cli

import (
	"cmp"

	"github.com/spf13/cobra"

	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

func (a *app) raiseCommand() *cobra.Command {
	var subject action.Subject
	raise := func(ws *workspace.Workspace) (action.Result, error) {
		return action.DoRaise(ws, subject, writers.Urgency(a.now))
	}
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
			start := draft{key: "raise", guide: []string{"A new subject, for " + cmp.Or(string(subject.For), "the writer") + "."}}
			return a.withText(words, func() (draft, error) { return start, nil }, func(text string) error {
				subject.Text = text
				return a.addressing(subject.For, func() error { return a.write(raise) })
			})
		},
	}
	placeFlags(cmd, &subject.Places, &subject.Revspec)
	cmd.Flags().Func("for", "address it to the writer `NAME`", func(text string) (err error) {
		subject.For, err = review.ParseWriterName(text)
		return err
	})
	completeFlag(cmd, "for", a.completeWriters(anyWriter))
	return a.withNow(cmd)
}
