package cli

import (
	"cmp"
	"errors"

	"github.com/spf13/cobra"

	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/printed"
	"git-ws/review/workspace"
)

func (a *app) goalCommand() *cobra.Command {
	var remove, remind bool
	cmd := &cobra.Command{
		Use:     "goal [TEXT | --clear | --remind]",
		Short:   "Show or set the one line that says what the work is",
		Example: "git ws goal Harden the login\ngit ws goal --remind",
		RunE: func(_ *cobra.Command, words []string) error {
			switch {
			case len(words) > 0 && (remove || remind):
				return wrongUsage("give TEXT or a flag, not both")
			case remove:
				return a.act(action.Request{Name: action.SetGoal})
			case len(words) == 0:
				return a.showGoal(remind)
			}
			text, err := givenText(words)
			if err != nil {
				return err
			}
			if text == "" {
				return withHint(errors.New("the goal is empty"), "Remove the goal with `git ws goal --clear`.")
			}
			return a.act(action.Request{Name: action.SetGoal, Text: text})
		},
	}
	cmd.Flags().BoolVar(&remove, "clear", false, "remove the goal")
	cmd.Flags().BoolVar(&remind, "remind", false, "tell every running writer the goal, and what is left")
	cmd.MarkFlagsMutuallyExclusive("clear", "remind")
	return a.withJSON(cmd)
}

func (a *app) showGoal(remind bool) error {
	ws, snapshot, err := a.read()
	if err != nil {
		return err
	}
	var reminded action.Receipt
	if remind {
		if reminded, err = action.Execute(ws, action.Request{Name: action.Nudge}); err != nil {
			return err
		}
	}
	remember(ws, printed.Aside, printed.Versions{printed.Key(review.PolicyID): snapshot.PolicyDigest()})
	return a.print(struct {
		Workspace workspace.Name `json:"workspace"`
		Goal      string         `json:"goal"`
		Commit    review.Hash    `json:"commit"`
	}{ws.Name(), snapshot.Goal(), snapshot.Commit}, func(p *printer) {
		if snapshot.Goal() != "" || isWatched() {
			p.flow(0, plain.of(cmp.Or(snapshot.Goal(), "No goal is set. Set one with `git ws goal TEXT`.")))
		}
		p.deliveries(ws.Name(), reminded.Deliveries)
	})
}
