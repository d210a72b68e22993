package cli

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"git-ws/review"
	"git-ws/review/action"
)

func (a *app) raiseCommand() *cobra.Command {
	request := action.Request{Name: action.Raise}
	cmd := &cobra.Command{
		Use:        "raise [TEXT] [--at FILE:LINE[-LINE]] [--rev REVSPEC] [--for NAME] [--hold]",
		SuggestFor: []string{"add", "comment"},
		Short:      "Give the agent a task or a comment, optionally on lines of code",
		Long: `TEXT is several words, or - for stdin. With no TEXT, your editor opens.
To comment on a line of a plan, use --at ID:LINE with the plan's id.`,
		Example: `git ws raise Add a test for the lockout
git ws raise Name this constant --at auth/login.go:7 --rev main...HEAD
git ws raise --for tester Cover the lockout
git ws raise --hold Split this function --at auth/login.go:7`,
		RunE: func(_ *cobra.Command, words []string) error {
			if err := a.makeFirstWorkspace(); err != nil {
				return err
			}
			request, err := a.asComment(request)
			if err != nil {
				return err
			}
			return a.actOnCode(request, words)
		},
	}
	placeFlags(cmd, &request.At, &request.Revspec)
	cmd.Flags().Func("for", "address it to the writer `NAME`", func(text string) (err error) {
		request.Writer, err = review.ParseWriterName(text)
		return err
	})
	completeFlag(cmd, "for", a.completeWriters(anyWriter))
	cmd.Flags().BoolVar(&request.Hold, "hold", false, "hold it back from the agent until git ws send")
	a.withNow(a.withSeen(cmd)).MarkFlagsMutuallyExclusive("hold", "now")
	return withTextOption(cmd, 0)
}

// actOnCode adds a subject or a note. It warns if the words open on FILE:LINE, where --at was most likely meant.
func (a *app) actOnCode(request action.Request, words []string) error {
	if err := a.actWithText(request, words); err != nil || len(request.At) > 0 || len(words) < 2 {
		return err
	}
	if at, err := parsePlace(words[0]); err == nil && at.Line > 0 {
		if _, err := os.Lstat(a.path(at.File)); err == nil {
			warn(fmt.Sprintf("%s is taken as text. To point at that code, run `git ws undo`, and give it as --at %[1]s.", words[0]))
		}
	}
	return nil
}

func (a *app) sendCommand() *cobra.Command {
	return a.withNow(a.withJSON(&cobra.Command{
		Use:   "send",
		Short: "Send your held comments to the agent, all at once",
		Long: `git ws raise --hold keeps a comment from the agent, so that you can reword or
drop it first. To share with teammates, use git ws push.`,
		Example: "git ws list --state unsent\ngit ws send",
		Args:    takes(),
		RunE: func(*cobra.Command, []string) error {
			_, snapshot, err := a.read()
			if err != nil {
				return err
			}
			offer, found := action.OfferToSend(snapshot.Workspace)
			if !found && !a.json {
				warn("You hold nothing back. `git ws raise --hold` does that, and `git ws push` shares with teammates.")
			}
			return a.act(offer.Request)
		},
	}))
}
