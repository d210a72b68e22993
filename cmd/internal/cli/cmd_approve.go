package cli

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/code"
	"git-ws/review/printed"
	"git-ws/review/workspace"
)

func (a *app) approveCommand() *cobra.Command {
	request := action.Request{Name: action.Approve}
	cmd := &cobra.Command{
		Use:        "approve [-m NOTE] [--undo]",
		SuggestFor: []string{"lgtm"},
		Short:      "Record that you approve the change under review",
		Long: `git ws status shows who has approved, and whether the code has changed since.
To make agents ask before they edit files, see git ws help rule.`,
		Example: "git ws approve\ngit ws approve -m 'Fine, once the tests pass'\ngit ws approve --undo",
		Args: func(cmd *cobra.Command, args []string) error {
			if err := takes()(cmd, args); err != nil {
				return fmt.Errorf("%w\nThis approves the whole change. For a plan use git ws yes ID, and for a proposal git ws apply ID", err)
			}
			return nil
		},
		RunE: func(*cobra.Command, []string) (err error) {
			if request.Text != "" {
				if request.Text, err = givenText([]string{request.Text}); err != nil {
					return err
				}
			}
			if request.Undo {
				return a.act(request)
			}
			if err := a.makeFirstWorkspace(); err != nil {
				return err
			}
			return a.write(func(ws *workspace.Workspace) (action.Receipt, error) { return approveAsPrinted(ws, request) })
		},
	}
	cmd.Flags().StringVarP(&request.Text, "message", "m", "", "tell your teammates `NOTE` with it")
	cmd.Flags().BoolVar(&request.Undo, "undo", false, "withdraw your approval")
	cmd.Flags().StringVar((*string)(&request.Digest), "seen", "", "approve only the change with this `DIGEST`; \"any\" skips the check")
	cmd.MarkFlagsMutuallyExclusive("message", "undo")
	return a.withJSON(cmd)
}

// printedChange is where the memory has the digest of the change under review.
func printedChange() printed.Key { return printed.KeyOf("change", "under review") }

// rememberChange notes a change that is about to be printed, if it is the one that the workspace has under review.
func (a *app) rememberChange(change review.Change) {
	ws, snapshot, err := a.read()
	if err != nil || change.Revspec == "" || !change.IsSameAs(snapshot.Review()) {
		return // A diff needs no workspace.
	}
	if content, err := code.ContentOf(ws.Repo(), change); err == nil { // Otherwise reading the patch says what is wrong.
		remember(ws, printed.Whole, printed.Versions{printedChange(): review.Digest(content.Digest)})
	}
}

// approveAsPrinted is refused once if the change has moved on since it was printed.
func approveAsPrinted(ws *workspace.Workspace, request action.Request) (receipt action.Receipt, err error) {
	err = memoryOf(ws).Recall(func(recalled *printed.Recalled) (err error) {
		given, last := request.Digest, review.ChangeDigest(recalled.Marked(printedChange()))
		request.Digest = cmp.Or(given, last, action.AnyChange)
		receipt, err = action.Execute(ws, request)
		if last != "" && (err == nil || isUnseen(err)) {
			warnUnremembered(memoryOf(ws).Replace(printed.Versions{printedChange(): ""}))
		}
		if given == "" && isUnseen(err) {
			return withHint(err, "`git ws diff` shows it. Run the command again to go ahead.")
		}
		return err
	})
	return receipt, err
}
