package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"git-ws/hooks"
	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/view"
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

func (a *app) applyCommand() *cobra.Command {
	var choice action.Choice
	cmd := &cobra.Command{
		Use:   "apply ID [--only PATH]... [-m NOTE]",
		Short: "Make a proposed change in the working tree",
		Long: `It is all or nothing: if a file has changed since the proposal, none is written,
and the writer is asked for a fresh one. Nothing is staged or committed.`,
		Example:           "git ws diff k3v\ngit ws apply k3v\ngit ws apply k3v --only auth/login.go -m 'Leave the test as it is'",
		Args:              takes("ID"),
		ValidArgsFunction: inOrder(a.completeIDs(review.Heading.AsksToApply)),
		RunE: func(_ *cobra.Command, args []string) error {
			choice.ID = review.ID(args[0])
			return a.write(func(ws *workspace.Workspace) (result action.Result, err error) {
				for i, path := range choice.Only {
					if choice.Only[i], err = ws.Repo().FromTop(path); err != nil {
						return result, err
					}
				}
				result, err = action.DoApply(ws, choice, writers.Urgency(a.now))
				if stale, isStale := errors.AsType[*action.StaleProposalError](err); isStale {
					err = withHint(err, "%s", hooks.Describe(stale.Delivery, ws.Name(), adapters()))
				}
				return result, err
			})
		},
	}
	cmd.Flags().StringArrayVar(&choice.Only, "only", nil, "apply only the file at `PATH`, and reject the rest; may be repeated")
	completeFlag(cmd, "only", completeFiles)
	return a.withNote(cmd, &choice.Note)
}

func (a *app) rejectCommand() *cobra.Command {
	var note string
	return a.withNote(&cobra.Command{
		Use:               "reject ID [-m NOTE]",
		Short:             "Turn a proposed change down",
		Example:           "git ws reject k3v -m 'Keep the old name'",
		Args:              takes("ID"),
		ValidArgsFunction: inOrder(a.completeIDs(review.Heading.AsksToApply)),
		RunE: func(_ *cobra.Command, args []string) error {
			return a.do(review.Decide{ID: review.ID(args[0]), Decision: review.Rejected, Note: note})
		},
	}, &note)
}

func (a *app) withNote(cmd *cobra.Command, note *string) *cobra.Command {
	cmd.Flags().StringVarP(note, "message", "m", "", "tell the writer `NOTE` with it")
	return a.withNow(cmd)
}

func (a *app) revertCommand() *cobra.Command {
	return a.withNow(&cobra.Command{
		Use:               "revert ID",
		Short:             "Reverse a proposal that you applied",
		Long:              "It works after a clean too, and refuses if one of the files has been edited since.",
		Example:           "git ws revert k3v",
		Args:              takes("ID"),
		ValidArgsFunction: inOrder(a.completeIDs(func(h review.Heading) bool { return h.ProposalStatus().CanRevert() })),
		RunE: func(_ *cobra.Command, args []string) error {
			return a.write(func(ws *workspace.Workspace) (action.Result, error) {
				result, err := action.DoRevert(ws, review.ID(args[0]), writers.Urgency(a.now))
				result.Changed = true // The files did, even if its question is gone.
				return result, err
			})
		},
	})
}

// decidedNote is the line above the patch of a proposal that somebody has decided on. git apply passes over it.
func (a *app) decidedNote(id review.ID) (string, error) {
	_, snapshot, err := a.read()
	if err != nil {
		return "", err
	}
	question, err := snapshot.Find(id)
	if err != nil || question.Decision() == review.Undecided {
		return "", err
	}
	return view.Safe("Proposal "+view.DecidedByFile(question.ProposalStatus())) + "\n", nil
}
