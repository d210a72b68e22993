package cli

import (
	"github.com/spf13/cobra"

	"git-ws/review"
	"git-ws/review/view"
)

func (a *app) applyCommand() *cobra.Command {
	var only []string
	cmd := &cobra.Command{
		Use:   "apply ID [--only PATH]... [-m NOTE]",
		Short: "Make a proposed change in the working tree",
		Long: `It is all or nothing: if a file has changed since the proposal, none is written,
and the writer is asked for a fresh one. Nothing is staged or committed.`,
		Example: "git ws diff k3v\ngit ws apply k3v\ngit ws apply k3v --only auth/login.go -m 'Leave the test as it is'",
		RunE: func(*cobra.Command, []string) error {
			repo, err := a.repo()
			if err != nil {
				return err
			}
			for _, path := range only {
				if path, err = repo.FromTop(path); err != nil {
					return err
				}
				a.request.Only = append(a.request.Only, path)
			}
			return a.actKeepingText(a.request)
		},
	}
	cmd.Flags().StringArrayVar(&only, "only", nil, "apply only the file at `PATH`, and reject the rest; may be repeated")
	completeFlag(cmd, "only", completeFiles)
	return a.withNow(a.withNote(a.requesting(cmd)))
}

func (a *app) rejectCommand() *cobra.Command {
	return a.withNow(a.withNote(a.requesting(&cobra.Command{
		Use:     "reject ID [-m NOTE]",
		Short:   "Turn a proposed change down",
		Example: "git ws reject k3v -m 'Keep the old name'",
	})))
}

func (a *app) revertCommand() *cobra.Command {
	return a.withNow(a.requesting(&cobra.Command{
		Use:     "revert ID",
		Short:   "Reverse a proposal that you applied",
		Long:    "It works after a clean too, and refuses if one of the files has been edited since.",
		Example: "git ws revert k3v",
	}))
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
