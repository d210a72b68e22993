package cli

import (
	"github.com/spf13/cobra"

	"git-ws/review"
	"git-ws/review/action"
)

// This file is the table of the commands that only make a request on a heading.

func (a *app) answerCommands() []*cobra.Command {
	return a.requestCommands([]requestCommand{
		{
			use:        "answer ID [TEXT] [--option N]",
			suggestFor: []string{"reply"},
			short:      "Answer a question in your own words",
			long: `The question goes to the agent with your answer. TEXT is several words, or - for
stdin. With no TEXT, your editor opens.
Answering a fact makes a new task that links to it. An answer to a note is for
people only: agents do not see it.`,
			example: `git ws answer k3v yes, but per address
git ws answer k3v --option 2
git ws answer k3v "--force is fine here"
go test ./... | git ws answer k3v -`,
			text: "[TEXT...]", now: true, run: a.answer,
			flags: func(cmd *cobra.Command) {
				cmd.Flags().IntVar(&a.request.Option, "option", 0, "pick the question's option `N`; TEXT, if any, follows it")
			},
		},
		{
			use:     "yes ID",
			short:   "Answer yes, or accept finished work",
			long:    "On a Finished question, yes settles it. On a plan, yes approves it.",
			example: "git ws yes k3v",
			now:     true,
			note:    true,
		},
		{use: "no ID", short: "Answer no", long: "On a plan, no sends it back with your comments.", example: "git ws no k3v --now", now: true, note: true},
		{
			use:     "what ID [WORDS]",
			short:   "Ask the agent to explain a question, or some words in it",
			long:    "The agent adds an explanation, and asks the question again.",
			example: "git ws what k3v\ngit ws what k3v token bucket",
			text:    "[WORDS...]", now: true,
		},
	})
}

func (a *app) tidyCommands() []*cobra.Command {
	return a.requestCommands([]requestCommand{
		{
			use:        "settle ID... | --finished [-m NOTE]",
			suggestFor: []string{"done", "close", "resolve"},
			short:      "Close questions or notes that need nothing more",
			long:       "If a question has a proposal that you have not decided on, it is rejected.",
			example:    "git ws settle k3v c2m\ngit ws settle k3v -m 'Not worth it'\ngit ws settle --finished\ngit ws settle --undo k3v",
			undo:       "make settled questions Finished again", note: true, flags: a.settleFlags,
		},
		{
			use:     "later ID...",
			short:   "Put questions off, so that no agent works on them",
			example: "git ws later k3v\ngit ws later --undo k3v",
			undo:    "hand them to the writer again",
		},
		{
			use:     "read ID...",
			short:   "Mark facts or notes as read",
			example: "git ws read r5t",
			undo:    "mark them as unread",
		},
		{
			use:     "pin ID...",
			short:   "Keep facts from being removed by git ws clean",
			example: "git ws pin r5t",
			undo:    "unpin them",
		},
		{
			use:     "priority ID A|B|C|none",
			short:   "Set which questions the agent takes first",
			long:    "A is the highest. A question with none counts as B.",
			example: "git ws priority k3v A",
			text:    "the priority", choices: completeWords("A", "B", "C", action.None),
		},
		{
			use:   "reword ID [TEXT]",
			short: "Change the text of a question, fact, note or answer",
			long: `The first line of TEXT is the new title. Further lines replace the plain text
under it; bullets, links and places stay. With no TEXT, your editor opens.`,
			example: "git ws reword c2m Explain where the limit comes from",
			text:    "[TEXT...]",
			run:     func(_ *cobra.Command, words []string) error { return a.actWithText(a.request, words) },
		},
		{
			use:     "move ID up|down",
			short:   "Move a heading up or down in the list",
			example: "git ws move k3v up",
			text:    "the direction", choices: completeWords(review.Up, review.Down),
		},
		{
			use:        "drop ID...",
			suggestFor: []string{"rm", "remove"},
			short:      "Remove questions, facts or answers",
			long: `An agent that is working on a dropped question stops at its next step.
git ws undo brings back what you dropped.`,
			example: "git ws drop k3v",
		},
	})
}

func (a *app) proposalCommands() []*cobra.Command {
	return a.requestCommands([]requestCommand{
		{
			use:   "apply ID [--only PATH]... [-m NOTE]",
			short: "Apply an agent's proposed change to the working tree",
			long: `If any of its files has changed since the proposal, nothing is written, and the
agent is asked for a new one. Nothing is staged or committed.`,
			example: "git ws diff k3v\ngit ws apply k3v\ngit ws apply k3v --only auth/login.go -m 'Leave the test as it is'",
			now:     true, note: true, run: a.apply,
			flags: func(cmd *cobra.Command) {
				cmd.Flags().StringArrayVar(&a.request.Only, "only", nil, "apply only the file or the fields that the diff names `PATH`, and reject the rest; may be repeated")
				completeFlag(cmd, "only", completeFiles)
			},
		},
		{
			use:     "reject ID [-m NOTE]",
			short:   "Reject an agent's proposed change",
			example: "git ws reject k3v -m 'Keep the old name'",
			now:     true, note: true,
		},
		{
			use:   "revert ID",
			short: "Reverse a proposal that you applied",
			long: `It refuses if one of the files has been edited since. It still works after
git ws clean has removed the question.`,
			example: "git ws revert k3v",
			now:     true,
		},
	})
}

func (a *app) assignCommand() *cobra.Command {
	return a.requesting(requestCommand{
		use:   "assign ID NAME|none",
		short: "Give a question to one agent by name, or to any with none",
		long: `The question waits for that agent, even if it is not running. Another agent that
is working on it stops. Assigning a note turns it into a task.`,
		example: "git ws assign k3v tester\ngit ws assign k3v none",
		text:    "the writer's NAME", choices: a.completeWriters(anyWriter, action.None), run: a.assign,
	})
}

func (a *app) answer(cmd *cobra.Command, words []string) error {
	if cmd.Flags().Changed("option") && a.request.Option < 1 {
		return wrongUsage("options are numbered from 1")
	}
	if a.request.Option > 0 && len(words) == 0 {
		return a.act(a.request)
	}
	return a.actWithText(a.request, words)
}

func (a *app) settleFlags(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&a.request.Finished, "finished", false, "settle every Finished question")
	cmd.MarkFlagsMutuallyExclusive("finished", "undo")
	cmd.MarkFlagsMutuallyExclusive("message", "undo")
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if a.request.Finished {
			return nil
		}
		return takes("ID...")(cmd, args)
	}
}

func (a *app) apply(*cobra.Command, []string) error {
	repo, err := a.repo()
	if err != nil {
		return err
	}
	for i, path := range a.request.Only {
		if review.IsFieldPart(path) {
			continue
		}
		if a.request.Only[i], err = repo.FromTop(path); err != nil {
			return err
		}
	}
	return a.actKeepingText(a.request)
}

func (a *app) assign(_ *cobra.Command, args []string) error {
	if _, err := review.ParseWriterName(args[0]); err != nil { // An empty one must not pass for none.
		return err
	}
	a.request.Text = args[0]
	return a.act(a.request)
}
