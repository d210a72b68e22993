package cli

import (
	"github.com/spf13/cobra"

	"git-ws/review"
)

func (a *app) answerCommand() *cobra.Command {
	var option int
	cmd := &cobra.Command{
		Use:        "answer ID [TEXT] [--option N]",
		SuggestFor: []string{"reply"},
		Short:      "Answer a question, and hand it to the writer",
		Long: `TEXT is several words, or - for stdin; left out, the editor opens.
An answer on a fact raises a subject that links it.`,
		Example: `git ws answer k3v yes, but per address
git ws answer k3v --option 2
git ws answer k3v "--force is fine here"
go test ./... | git ws answer k3v -`,
		Args:              takes("ID", "[TEXT...]"),
		ValidArgsFunction: inOrder(a.completeIDs(anyHeading)),
		RunE: func(cmd *cobra.Command, args []string) error {
			id, words := review.ID(args[0]), args[1:]
			if cmd.Flags().Changed("option") && option < 1 {
				return wrongUsage("options are numbered from 1")
			}
			answer := func(text string) error { return a.do(review.Answer{ID: id, Text: text, Option: option}) }
			if option > 0 && len(words) == 0 {
				return answer("")
			}
			return a.withText(words, func() (draft, error) {
				start, _, err := a.draftOn("answer", id)
				return start, err
			}, answer)
		},
	}
	cmd.Flags().IntVar(&option, "option", 0, "pick the question's option `N`; TEXT, if any, follows it")
	return a.withNow(cmd)
}

func (a *app) yesCommand() *cobra.Command {
	return a.withNow(&cobra.Command{
		Use:               "yes ID",
		Short:             "Answer yes, or agree that a question is finished",
		Long:              "On a Finished question, yes settles it.",
		Example:           "git ws yes k3v",
		Args:              takes("ID"),
		ValidArgsFunction: inOrder(a.completeIDs(anyHeading)),
		RunE:              func(_ *cobra.Command, args []string) error { return a.do(review.Yes{ID: review.ID(args[0])}) },
	})
}

func (a *app) noCommand() *cobra.Command {
	return a.withNow(&cobra.Command{
		Use:               "no ID",
		Short:             "Answer no",
		Example:           "git ws no k3v --now",
		Args:              takes("ID"),
		ValidArgsFunction: inOrder(a.completeIDs(anyHeading)),
		RunE:              func(_ *cobra.Command, args []string) error { return a.do(review.No{ID: review.ID(args[0])}) },
	})
}

func (a *app) whatCommand() *cobra.Command {
	return a.withNow(&cobra.Command{
		Use:               "what ID [WORDS]",
		Short:             "Ask what a heading means, or some words of it",
		Long:              "The writer explains in a linked fact, and asks again.",
		Example:           "git ws what k3v\ngit ws what k3v token bucket",
		Args:              takes("ID", "[WORDS...]"),
		ValidArgsFunction: inOrder(a.completeIDs(anyHeading)),
		RunE: func(_ *cobra.Command, args []string) error {
			words, err := givenText(args[1:])
			if err != nil {
				return err
			}
			return a.do(review.What{ID: review.ID(args[0]), Words: words})
		},
	})
}
