package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"git-ws/cmd/internal/reports"
	"git-ws/cmd/internal/service"
	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/code"
	"git-ws/review/screen"
	"git-ws/review/team/pulls"
	"git-ws/review/view"
	"git-ws/review/workspace"
)

func (a *app) reviewCommand() *cobra.Command {
	var staged, web bool
	cmd := &cobra.Command{
		Use:   "review [REVSPEC|URL] [--staged] [--web]",
		Short: "Read the branch's change file by file, and comment on it",
		Long: `By default it shows everything since the branch left the default branch,
including uncommitted and new files. On the default branch it shows what is
uncommitted. Give a REVSPEC to review something else; it is remembered.
Given a pull request's URL, it pulls that first, as git ws pr pull does.
If the output is piped, it lists the files.`,
		Example: "git ws review\ngit ws review release...\ngit ws review HEAD^! --web",
		Args:    takes("[REVSPEC]"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) > 0 && strings.TrimSpace(args[0]) == "" {
				return wrongUsage("REVSPEC is empty; leave it out for the change that is under review")
			}
			if len(args) > 0 && pulls.IsAddress(args[0]) {
				if staged {
					return wrongUsage("a pull request has nothing staged; leave out --staged")
				}
				return a.inHelper(cmd, func() error { return a.reviewPR(cmd, args[0], web) })
			}
			if staged {
				args = append([]string{review.Staged}, args...)
			}
			revspec := strings.Join(args, " ")
			if !web && (a.json || !hasScreen()) {
				return a.listReview(revspec)
			}
			return a.inHelper(cmd, func() error { return a.showReview(cmd, revspec, web) })
		},
	}
	cmd.Flags().BoolVar(&staged, "staged", false, "review what is staged, against HEAD or the commit that is given")
	cmd.Flags().BoolVar(&web, "web", false, "open it in your browser")
	a.withJSON(cmd).MarkFlagsMutuallyExclusive("web", "json")
	return cmd
}

// chosenReview is the change that git ws review is to show.
type chosenReview struct {
	code.Live
	// ws and snapshot are nil if there is no workspace, and none could be made.
	ws       *workspace.Workspace
	snapshot *workspace.Snapshot
	// unremembered is the revspec, if the workspace does not have it.
	unremembered string
}

// chooseReview has the workspace remember a revspec or, with none, the default. Where that cannot be written, it still shows.
func (a *app) chooseReview(revspec string) (chosen chosenReview, _ error) {
	repo, err := a.repo()
	if err != nil {
		return chosen, err
	}
	if ws, snapshot, err := a.read(); err == nil { // Otherwise making it says what is wrong.
		chosen.ws, chosen.snapshot = ws, snapshot
	}
	if revspec != "" {
		chosen.Live, err = code.LiveOf(repo, revspec)
	} else if chosen.Live, err = code.ReviewIn(repo, chosen.snapshot); code.HasReview(chosen.snapshot) {
		return chosen, withHint(err, "Name another change, as in `git ws review main...`.")
	}
	if err != nil {
		return chosen, err
	}
	if elsewhere, err := code.DefaultElsewhere(repo, chosen.snapshot); err != nil || revspec == "" && elsewhere.Revspec != "" {
		return chosen, err // Its revspec would be remembered for the wrong branch.
	}
	branch, err := repo.Git().Branch()
	if err != nil {
		return chosen, err
	}
	isFinished := chosen.snapshot != nil && chosen.snapshot.IsFinished()
	if isFinished || branch == "" && (revspec == "" || chosen.ws == nil) && a.workspaceName() == "" { // It may be the middle of a rebase.
		chosen.unremembered = chosen.Change.Revspec
		return chosen, nil
	}
	err = a.rememberReview(&chosen)
	if errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.EROFS) || errors.Is(err, workspace.ErrNoIdentity) {
		warn("the review is not remembered: " + err.Error())
		chosen.unremembered, err = chosen.Change.Revspec, nil
	}
	return chosen, err
}

func (a *app) rememberReview(chosen *chosenReview) error {
	if err := a.makeFirstWorkspace(); err != nil {
		return err
	}
	ws, snapshot, err := a.read()
	if err != nil {
		return err
	}
	if chosen.ws, chosen.snapshot = ws, snapshot; chosen.Change.IsSameAs(snapshot.Review()) {
		return nil
	}
	receipt, err := action.Execute(ws, action.Request{Name: action.Review, Revspec: chosen.Change.Revspec})
	a.warnAll(receipt.Warnings)
	return err
}

func (a *app) showReview(cmd *cobra.Command, revspec string, web bool) error {
	chosen, err := a.chooseReview(revspec)
	if err != nil {
		return err
	}
	query := &code.Query{Review: true, Revspec: chosen.unremembered, Scope: code.WholeChange}
	if !web {
		return a.startUI(cmd, query)
	}
	return a.serveWeb(cmd, service.Web{Open: true, Diff: query})
}

func (a *app) listReview(revspec string) error {
	chosen, err := a.chooseReview(revspec)
	if err != nil {
		return err
	}
	changed, err := code.ChangedFiles(a.opened, chosen.Change)
	if err != nil {
		return err
	}
	notePrinted(chosen.ws, chosen.Change, changed)
	listed, list, err := reports.ReviewOf(chosen.ws, chosen.snapshot, chosen.Live, changed)
	if err != nil {
		return err
	}
	if chosen.Note != "" && !a.json {
		fmt.Fprintln(os.Stderr, view.Safe(chosen.Note))
	}
	return a.printPaged(listed, func(p *printer) {
		p.line(bold.of(chosen.Label()), dim.of("  "+cmp.Or(list.Progress(), "nothing has changed")))
		p.checks(listed.Checks, "check ")
		var margin string
		for i, row := range list {
			for _, stop := range row.Stops {
				p.stop(stop.Stop, "")
			}
			if list.StartsTheRest(i) {
				p.line(bold.of(screen.NotInTour))
			}
			if row.Outside || len(row.Stops) > 0 {
				margin = "   "
			}
			spans := []span{plain.of(fmt.Sprintf("%s%-8s  %s", margin, row.Status, row.Name()))}
			for _, remark := range row.Remarks() {
				spans = append(spans, dim.of("  "+remark))
			}
			p.line(spans...)
		}
	})
}
