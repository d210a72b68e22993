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
			short:      "Answer a question, and hand it to the writer",
			long: `TEXT is several words, or - for stdin; left out, the editor opens.
An answer on a fact raises a subject that links it. One on a note stays between people.`,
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
			short:   "Answer yes, or agree that a question is finished",
			long:    "On a Finished question, yes settles it. On a plan, it approves it.",
			example: "git ws yes k3v",
			now:     true,
			note:    true,
		},
		{use: "no ID", short: "Answer no", long: "On a plan, no sends it back with your comments.", example: "git ws no k3v --now", now: true, note: true},
		{
			use:     "what ID [WORDS]",
			short:   "Ask what a heading means, or some words of it",
			long:    "The writer explains in a linked fact, and asks again.",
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
			short:      "Say that questions or notes need nothing more",
			long:       "A proposal that nobody has decided on is rejected.",
			example:    "git ws settle k3v c2m\ngit ws settle k3v -m 'Not worth it'\ngit ws settle --finished\ngit ws settle --undo k3v",
			undo:       "make settled questions Finished again", note: true, flags: a.settleFlags,
		},
		{
			use:     "later ID...",
			short:   "Put questions off, out of every writer's reach",
			example: "git ws later k3v\ngit ws later --undo k3v",
			undo:    "hand them to the writer again",
		},
		{
			use:     "read ID...",
			short:   "Mark facts or notes as read, so that they no longer wait on you",
			example: "git ws read r5t",
			undo:    "mark them as unread",
		},
		{
			use:     "pin ID...",
			short:   "Keep facts, even when nothing links to them",
			example: "git ws pin r5t",
			undo:    "let them go",
		},
		{
			use:     "priority ID A|B|C|none",
			short:   "Say which questions the writer takes first",
			long:    "A is the highest. A question with none counts as B.",
			example: "git ws priority k3v A",
			text:    "the priority", choices: completeWords("A", "B", "C", action.None),
		},
		{
			use:   "reword ID [TEXT]",
			short: "Change the words of a heading or an answer",
			long: `The first line of TEXT is the new title. Further lines replace the plain text
under it; bullets, links and places stay. Left out, the editor opens.`,
			example: "git ws reword c2m Explain where the limit comes from",
			text:    "[TEXT...]",
			run:     func(_ *cobra.Command, words []string) error { return a.actWithText(a.request, words) },
		},
		{
			use:     "move ID up|down",
			short:   "Move a heading past its neighbour",
			example: "git ws move k3v up",
			text:    "the direction", choices: completeWords(review.Up, review.Down),
		},
		{
			use:        "drop ID...",
			suggestFor: []string{"rm", "remove"},
			short:      "Remove questions, facts or answers",
			long:       "A writer that is on one stops at its next step. The history keeps what went.",
			example:    "git ws drop k3v",
		},
	})
}

func (a *app) proposalCommands() []*cobra.Command {
	return a.requestCommands([]requestCommand{
		{
			use:   "apply ID [--only PATH]... [-m NOTE]",
			short: "Make a proposed change in the working tree",
			long: `It is all or nothing: if a file has changed since the proposal, none is written,
and the writer is asked for a fresh one. Nothing is staged or committed.`,
			example: "git ws diff k3v\ngit ws apply k3v\ngit ws apply k3v --only auth/login.go -m 'Leave the test as it is'",
			now:     true, note: true, run: a.apply,
			flags: func(cmd *cobra.Command) {
				cmd.Flags().StringArrayVar(&a.request.Only, "only", nil, "apply only the file or the fields that the diff names `PATH`, and reject the rest; may be repeated")
				completeFlag(cmd, "only", completeFiles)
			},
		},
		{
			use:     "reject ID [-m NOTE]",
			short:   "Turn a proposed change down",
			example: "git ws reject k3v -m 'Keep the old name'",
			now:     true, note: true,
		},
		{
			use:     "revert ID",
			short:   "Reverse a proposal that you applied",
			long:    "It works after a clean too, and refuses if one of the files has been edited since.",
			example: "git ws revert k3v",
			now:     true,
		},
	})
}

func (a *app) assignCommand() *cobra.Command {
	return a.requesting(requestCommand{
		use:   "assign ID NAME|none",
		short: "Address a question to one writer, or to any again",
		long: `The question then waits for that writer, even one that is not running. Another
writer that holds it has to let go. A note becomes a subject, with its answers.`,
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
