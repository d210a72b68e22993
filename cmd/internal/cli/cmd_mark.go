package cli

import (
	"github.com/spf13/cobra"

	"git-ws/review"
)

// marking completes a command that marks headings of one kind, and with --undo takes that back.
func (a *app) marking(cmd *cobra.Command, kind func(review.Heading) bool, back string, act func([]review.ID, bool) review.Act) *cobra.Command {
	undo := cmd.Flags().Bool("undo", false, back)
	cmd.Args, cmd.ValidArgsFunction = takes("ID..."), a.completeIDs(kind)
	cmd.RunE = func(_ *cobra.Command, args []string) error { return a.do(act(idsOf(args), *undo)) }
	return a.withJSON(cmd)
}

func (a *app) settleCommand() *cobra.Command {
	var finished bool
	cmd := a.marking(&cobra.Command{
		Use:        "settle ID... | --finished",
		SuggestFor: []string{"done", "close", "resolve"},
		Short:      "Say that questions need nothing more",
		Example:    "git ws settle k3v c2m\ngit ws settle --finished\ngit ws settle --undo k3v",
	}, review.Heading.IsQuestion, "make settled questions Finished again", func(ids []review.ID, undo bool) review.Act {
		return review.Settle{IDs: ids, Finished: finished, Undo: undo}
	})
	cmd.Flags().BoolVar(&finished, "finished", false, "settle every Finished question")
	cmd.MarkFlagsMutuallyExclusive("finished", "undo")
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if finished {
			return nil
		}
		return takes("ID...")(cmd, args)
	}
	return cmd
}

func (a *app) laterCommand() *cobra.Command {
	return a.marking(&cobra.Command{
		Use:     "later ID...",
		Short:   "Put questions off, out of every writer's reach",
		Example: "git ws later k3v\ngit ws later --undo k3v",
	}, review.Heading.IsQuestion, "hand them to the writer again", func(ids []review.ID, undo bool) review.Act {
		return review.PutOff{IDs: ids, Undo: undo}
	})
}

func (a *app) readCommand() *cobra.Command {
	return a.marking(&cobra.Command{
		Use:     "read ID...",
		Short:   "Mark facts as read, so that they no longer wait on you",
		Example: "git ws read r5t",
	}, review.Heading.IsFact, "mark them as unread", func(ids []review.ID, undo bool) review.Act {
		return review.MarkRead{IDs: ids, Undo: undo}
	})
}

func (a *app) pinCommand() *cobra.Command {
	return a.marking(&cobra.Command{
		Use:     "pin ID...",
		Short:   "Keep facts, even when nothing links to them",
		Example: "git ws pin r5t",
	}, review.Heading.IsFact, "let them go", func(ids []review.ID, undo bool) review.Act {
		return review.Pin{IDs: ids, Undo: undo}
	})
}
