package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/team/forge"
)

func (a *app) prPushCommand() *cobra.Command {
	var dryRun, approve, requestChanges bool
	var seen string
	cmd := &cobra.Command{
		Use:   "push [--dry-run] [--yes] [--approve | --request-changes]",
		Short: "Show what would be posted, ask, and post it as one review",
		Long: `It posts your replies, your writers' results on others' threads, and your own open
subjects and notes, and resolves what you settled. What you and a writer said to
each other stays here, unless you pick it. Nothing is ever posted twice.`,
		Example: "git ws pr push --dry-run\ngit ws pr push --approve",
		Args:    takes(),
		RunE: a.served(func(cmd *cobra.Command, _ []string) error {
			verdict := forge.Commented
			if approve {
				verdict = forge.Approved
			} else if requestChanges {
				verdict = forge.ChangesRequested
			}
			return a.pushPR(cmd, verdict, dryRun, seen)
		}),
	}
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, "only show what would be posted")
	cmd.Flags().BoolVar(&approve, "approve", false, "approve the pull request with it")
	cmd.Flags().BoolVar(&requestChanges, "request-changes", false, "request changes with it")
	cmd.Flags().StringVar(&seen, "seen", "", "post only the preview with this `DIGEST`")
	cmd.MarkFlagsMutuallyExclusive("approve", "request-changes")
	return a.withYes(cmd)
}

func (a *app) pushPR(cmd *cobra.Command, verdict forge.Verdict, dryRun bool, seen string) error {
	ws, p, err := a.beforeWriting()
	if err != nil {
		return err
	}
	posting, err := action.PreviewPush(cmd.Context(), ws)
	if err != nil {
		return err
	}
	offer, isAnything, err := posting.Offer(verdict)
	switch {
	case err != nil:
		return err
	case a.json && dryRun:
		return a.printJSON(posting)
	case !a.json:
		p.posting(posting)
	}
	a.warnAll(posting.Warnings)
	what := fmt.Sprintf("%s on %s as %s", strings.ToLower(offer.Label), posting.URL, posting.As)
	switch {
	case dryRun && isAnything:
		p.flow(0, dim.of(fmt.Sprintf("This would %s. Its digest is %s.", what, posting.Digest)))
		return nil
	case dryRun:
		p.flow(0, plain.of("Nothing to post on "+posting.URL))
		return nil
	case isAnything:
		if err := a.confirm(what); err != nil {
			return err
		}
	}
	if seen != "" {
		offer.Request.Digest = review.ChangeDigest(seen)
	}
	// With nothing to post, it still notes what a push that was cut off has posted.
	receipt, err := action.Execute(ws, offer.Request)
	if err != nil {
		return err
	}
	return a.printReceipt(p, ws, receipt)
}

func (p *printer) posting(posting action.Posting) {
	for _, part := range posting.Parts {
		p.flow(2, yellow.of(string(part.Heading)), plain.of("  "+part.Title))
		for _, line := range part.Lines() {
			p.flow(4, plain.of(strings.TrimRight("    "+line, " ")))
		}
		p.line()
	}
}

func (a *app) prPickCommand() *cobra.Command {
	return a.requesting(requestCommand{
		use:   "pick ID...",
		name:  action.PickPR,
		short: "Mark private text to be posted by the next git ws pr push",
		long: `What you and your agent say to each other is not posted unless you pick it.
ID is the id of an answer, of an agent's result, or of a heading.`,
		example: "git ws pr pick k3v\ngit ws pr pick --undo c2m",
		undo:    "keep them off the pull request, even if they would go",
	})
}
