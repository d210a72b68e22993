package cli

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"git-ws/review/action"
	"git-ws/review/view"
)

func (a *app) finishCommand() *cobra.Command {
	return a.withYes(&cobra.Command{
		Use:   "finish [--yes]",
		Short: "End the review, and stop its agents",
		Long: `It lists what is still open, unsent or unviewed, and asks first. A finished
workspace can still be read, and git ws why still searches it. To reopen it,
run git ws switch NAME.`,
		Example: "git ws finish\ngit ws -w login finish --yes && git ws -w login push",
		Args:    takes(),
		RunE:    func(*cobra.Command, []string) error { return a.finish() },
	})
}

func (a *app) finish() error {
	ws, snapshot, err := a.read()
	if err != nil {
		return err
	}
	if snapshot.IsFinished() {
		return a.act(action.Request{Name: action.Finish})
	}
	left, what := action.UnfinishedIn(ws, snapshot), "finish workspace "+string(ws.Name())
	if words := left.String(); words != "" {
		what += ", with " + words
	}
	for _, line := range unfinishedLines(left) {
		fmt.Fprintln(os.Stderr, view.Safe(line))
	}
	if err := a.confirm(what); err != nil {
		return err
	}
	return a.act(left.Request())
}

func unfinishedLines(left action.Unfinished) (lines []string) {
	const mostFiles = 20
	for _, heading := range slices.Concat(left.Open, left.HeldBack) {
		lines = append(lines, fmt.Sprintf("%-9s %s  %s", strings.ToLower(heading.State().Label()), heading.ID(), shortTitle(heading.Title())))
	}
	for _, path := range left.Unviewed[:min(len(left.Unviewed), mostFiles)] {
		lines = append(lines, "unviewed  "+path)
	}
	if more := len(left.Unviewed) - mostFiles; more > 0 {
		lines = append(lines, fmt.Sprintf("unviewed  and %d more", more))
	}
	for _, check := range left.Checks {
		lines = append(lines, fmt.Sprintf("%-9s check %s%s", check.State, check.Name, noted(check.Notes()...)))
	}
	if left.Unknown != nil {
		lines = append(lines, "warning: "+left.Unknown.Error())
	}
	return lines
}
