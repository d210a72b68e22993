package cli

import "github.com/spf13/cobra"

func (a *app) answerCommand() *cobra.Command {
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
		Args: takes("ID", "[TEXT...]"),
		RunE: func(cmd *cobra.Command, words []string) error {
			if cmd.Flags().Changed("option") && a.request.Option < 1 {
				return wrongUsage("options are numbered from 1")
			}
			if a.request.Option > 0 && len(words) == 0 {
				return a.act(a.request)
			}
			return a.actWithText(a.request, words)
		},
	}
	cmd.Flags().IntVar(&a.request.Option, "option", 0, "pick the question's option `N`; TEXT, if any, follows it")
	return a.withNow(a.requesting(cmd))
}

func (a *app) yesCommand() *cobra.Command {
	return a.withNow(a.requesting(&cobra.Command{
		Use:     "yes ID",
		Short:   "Answer yes, or agree that a question is finished",
		Long:    "On a Finished question, yes settles it.",
		Example: "git ws yes k3v",
	}))
}

func (a *app) noCommand() *cobra.Command {
	return a.withNow(a.requesting(&cobra.Command{Use: "no ID", Short: "Answer no", Example: "git ws no k3v --now"}))
}

func (a *app) whatCommand() *cobra.Command {
	return a.withNow(a.requesting(&cobra.Command{
		Use:     "what ID [WORDS]",
		Short:   "Ask what a heading means, or some words of it",
		Long:    "The writer explains in a linked fact, and asks again.",
		Example: "git ws what k3v\ngit ws what k3v token bucket",
		Args:    takes("ID", "[WORDS...]"),
	}))
}
