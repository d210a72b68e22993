package cli

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"git-ws/cmd/internal/reports"
	"git-ws/review"
	"git-ws/review/prompt"
	"git-ws/review/view"
	"git-ws/review/writers"
)

// writersCall is one of the writer's tools, given a command's arguments.
type writersCall func(writer *writers.Writer, args []string) (writers.Reply, error)

func (a *app) askCommand() *cobra.Command {
	var draft writers.Draft
	var step string
	cmd := &cobra.Command{
		Use:   "ask LABEL --note BULLET... [--at FILE:LINE] [--rev REVSPEC] [--id ID]",
		Short: "Ask the user a question (for scripts that act as a writer)",
		Long: `LABEL is one line that ends in "?". Each BULLET has the form "KIND :: TEXT",
where KIND is what, why, how, therefore, risk, rule, scope, example, who, tl;dr
or authorship.`,
		Example: `git ws ask "Lock the account after five failures?" \
  --note "why :: the handler has no rate limit" \
  --at auth/login.go:42 --rev main...HEAD`,
	}
	cmd.Flags().StringArrayVar(&draft.Options, "option", nil, "offer the choice `TEXT`; give 2 to 9")
	cmd.Flags().StringVar(&step, "act", "", "with --id, also do `ACT`, as git ws act does")
	completeFlag(cmd, "act", completeWords(review.Steps()...))
	return a.drafting(cmd, &draft, review.Heading.IsQuestion, func(writer *writers.Writer) (writers.Reply, error) {
		return writer.Ask(draft, step)
	})
}

func (a *app) factCommand() *cobra.Command {
	var draft writers.Draft
	var about string
	cmd := &cobra.Command{
		Use:     "fact LABEL [--note BULLET]... [--about ID] [--at FILE:LINE] [--id ID]",
		Short:   "Tell the user a fact (for scripts that act as a writer)",
		Example: `git ws fact "Counters are kept in memory" --about k3v --at auth/server.go:3`,
	}
	cmd.Flags().StringVar(&about, "about", "", "link it with the question `ID`")
	completeFlag(cmd, "about", a.completeIDs(review.Heading.IsQuestion))
	return a.drafting(cmd, &draft, review.Heading.IsFact, func(writer *writers.Writer) (writers.Reply, error) {
		return writer.Tell(draft, review.ID(about))
	})
}

// drafting completes a command that fills in a draft of one kind, and then writes it.
func (a *app) drafting(cmd *cobra.Command, draft *writers.Draft, kind func(review.Heading) bool,
	write func(*writers.Writer) (writers.Reply, error),
) *cobra.Command {
	flags := cmd.Flags()
	flags.StringArrayVar(&draft.Note, "note", nil, "add the `BULLET` \"intention :: text\"; may be repeated")
	flags.StringVar((*string)(&draft.ID), "id", "", "rewrite the heading `ID`")
	flags.Func("url", "link the web address `URL`; may be repeated", func(url string) error {
		draft.Addresses = append(draft.Addresses, review.Address{URL: url})
		return nil
	})
	flags.Func("field", "set a field, as `NAME=VALUE`; may be repeated", draft.Fields.Add)
	completeFlag(cmd, "field", a.completeValues)
	placeFlags(cmd, &draft.Places, &draft.Revspec)
	completeFlag(cmd, "id", a.completeIDs(kind))
	cmd.Args = takes("LABEL...")
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if draft.ID != "" {
			return nil
		}
		return a.makeFirstWorkspace()
	}
	return a.asWriter(cmd, func(writer *writers.Writer, words []string) (reply writers.Reply, err error) {
		if draft.Label, err = givenText(words); err != nil {
			return reply, err
		}
		return write(writer)
	})
}

func (a *app) actCommand() *cobra.Command {
	var result string
	cmd := &cobra.Command{
		Use:   "act ID ACT [--result RESULT]",
		Short: "Start or end work on a question (for scripts, as a writer)",
		Long: `ACT is one of:
  work            start work on the question
  put-down        stop, and put it back in the queue
  refine          send it back to the user, to ask for more
  close           say that it is done; this is always refused, to ask "sure?"
  close-for-sure  confirm, after close, that it is done`,
		Example: `git ws act k3v work
git ws act k3v close
git ws act k3v close-for-sure --result "Locked per address"`,
		Args:              takes("ID", "ACT"),
		ValidArgsFunction: inOrder(a.completeIDs(review.Heading.IsQuestion), completeWords(review.Steps()...)),
	}
	cmd.Flags().StringVar(&result, "result", "", "say in `RESULT` what was done, or is needed; further lines are bullets")
	return a.asWriter(cmd, func(writer *writers.Writer, args []string) (writers.Reply, error) {
		return writer.Step(review.ID(args[0]), args[1], result)
	})
}

// asWriter completes a command that a script runs as a writer.
func (a *app) asWriter(cmd *cobra.Command, call writersCall) *cobra.Command {
	as := cmd.Flags().String("as", "script", "be the writer `NAME`")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		name, err := review.ParseWriterName(*as)
		if err != nil {
			return err
		}
		ws, p, err := a.beforeWriting()
		if err != nil {
			return err
		}
		reply, err := call(writers.Named(ws, name), args)
		switch {
		case err != nil:
			return withoutToolNames(err)
		case a.json:
			// News counts as heard from here on, so it must be said even now.
			if reply.News != "" {
				fmt.Fprintln(os.Stderr, safeLines(reply.News))
			}
			return a.printJSON(reports.Written{ID: reply.ID, Commit: reply.Commit})
		}
		fmt.Fprintln(a.out, safeLines(prompt.Paragraphs(reply.Receipt, reply.News)))
		// Taking a question up counts as having seen its answers.
		if question, found := reply.Workspace.Get(reply.ID); found && question.HeldBy().Writer == name {
			p.line()
			return p.page(ws, reply.Workspace, []review.Heading{question})
		}
		return nil
	}
	return a.withJSON(cmd)
}

// withoutToolNames turns a refusal that was worded for a model back into the
// bare one, with any answers that it must show.
func withoutToolNames(err error) error {
	refused, found := errors.AsType[*writers.RefusedError](err)
	if !found {
		return err
	}
	var answers strings.Builder
	if refusal, found := errors.AsType[*review.Refusal](err); found {
		for _, answer := range refusal.Answers {
			fmt.Fprintf(&answers, "\n  %s %s", answer.ID(), strings.Join(view.Words(answer), "\n    "))
		}
	}
	return fmt.Errorf("%w%s", refused.Cause, &answers)
}
