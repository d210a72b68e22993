package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"git-ws/cmd/internal/reports"
	"git-ws/hooks"
	"git-ws/review"
	"git-ws/review/code"
	"git-ws/review/printed"
	"git-ws/review/view"
	"git-ws/review/viewed"
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

func (a *app) diffCommand() *cobra.Command {
	var since, asAsked, work, onlyNew bool
	cmd := &cobra.Command{
		Use:   "diff [ID | REVSPEC] [--work | --since | --as-asked | --new] [-- PATH...]",
		Short: "Show the change under review, or the change behind one question",
		Long: `With an ID it shows the change that the question is about, as the code is now.
With no argument it shows the first of these that exists: the diff that the
agent last showed you, the change under review, the newest question's change.
Paths narrow it to those files or directories.`,
		Example: "git ws diff k3v\ngit ws diff k3v --work\ngit ws diff --new\ngit ws diff main...HEAD\ngit ws diff auth/login.go",
		Args: func(cmd *cobra.Command, args []string) error {
			args, _ = cutAtDashes(cmd, args)
			return takes("[ID]")(cmd, args)
		},
		ValidArgsFunction: inOrder(a.completeIDs(func(h review.Heading) bool { return h.Change() != review.Change{} })),
		RunE: func(cmd *cobra.Command, args []string) error {
			args, paths := cutAtDashes(cmd, args)
			switch {
			case len(paths) > 0 && (since || work || onlyNew):
				return wrongUsage("a PATH does not go with --work, --since or --new")
			case since:
				return a.diffSince(args)
			case work:
				return a.diffWork(args)
			case onlyNew:
				return a.diffNew(args)
			case asAsked && len(args) == 0:
				return wrongUsage("--as-asked needs the ID of a heading")
			}
			repo, err := a.repo()
			if err != nil {
				return err
			}
			diff, err := a.chooseDiff(repo, args, asAsked)
			if len(paths) == 0 && a.meansPath(args, err) {
				paths, args = args, nil
				diff, err = a.chooseDiff(repo, nil, asAsked)
			}
			if err != nil {
				return err
			}
			if len(paths) == 0 {
				a.noteDiffPrinted(diff)
			} else if diff, err = a.narrowed(diff, paths); err != nil {
				return err
			}
			if len(diff.Paths) == 0 && !asAsked {
				a.rememberChange(diff.Change)
			}
			patch, err := code.Patch(repo, diff)
			if err != nil {
				return err
			}
			if diff.Proposal != "" && !a.json {
				note, err := a.decidedNote(review.ID(args[0]))
				if err != nil {
					return err
				}
				patch = append([]byte(note), patch...)
			}
			return a.printDiff(diff.Live, patch)
		},
	}
	cmd.Flags().BoolVar(&since, "since", false, "show what has changed in the heading's files since it was asked")
	cmd.Flags().BoolVar(&asAsked, "as-asked", false, "show the change as it was when the heading was written")
	cmd.Flags().BoolVar(&work, "work", false, "show what the agent changed while it worked on the question")
	cmd.Flags().BoolVar(&onlyNew, "new", false, "show what you have not viewed in the change under review")
	cmd.MarkFlagsMutuallyExclusive("since", "as-asked", "work", "new")
	return a.withJSON(cmd)
}

// cutAtDashes parts the arguments before a "--" from those after it.
func cutAtDashes(cmd *cobra.Command, args []string) (before, after []string) {
	if at := cmd.ArgsLenAtDash(); at >= 0 {
		return args[:at], args[at:]
	}
	return args, nil
}

// meansPath reports whether an argument that has failed as an id and as a revspec names a file.
func (a *app) meansPath(args []string, failure error) bool {
	if len(args) != 1 || args[0] == "" || review.ReasonOf(failure) != review.UnknownID {
		return false
	}
	_, err := os.Lstat(a.path(args[0]))
	return err == nil
}

// narrowed keeps a diff to the files under some paths, and notes those as printed.
func (a *app) narrowed(diff code.Diff, paths []string) (code.Diff, error) {
	if diff.Proposal != "" || diff.Excerpts != nil {
		return diff, errors.New("a proposal or a question's excerpts are shown whole; leave out the PATH")
	}
	changed, err := code.ListFiles(a.opened, diff.Change)
	if err != nil {
		return diff, err
	}
	_, files, err := a.filesAmong(code.AsDrawn(diff.Change, changed...), paths)
	if err != nil {
		return diff, err
	}
	diff.Paths = nil
	for _, file := range files {
		if diff.Paths = append(diff.Paths, string(file.Path)); file.OldPath != "" { // With both names, git sees a rename.
			diff.Paths = append(diff.Paths, string(file.OldPath))
		}
	}
	if ws, err := a.workspace(); err == nil { // A diff needs no workspace.
		warnUnremembered(viewed.NotePrinted(ws, files, isWatched()))
	}
	return diff, nil
}

func (a *app) diffSince(args []string) error {
	if len(args) == 0 {
		return wrongUsage("--since needs the ID of a heading")
	}
	ws, heading, err := a.readHeading(review.ID(args[0]))
	if err != nil {
		return err
	}
	patch, err := code.PatchSince(ws.Repo(), heading)
	if err != nil {
		return err
	}
	if len(patch) == 0 && isWatched() && !a.json {
		fmt.Fprintln(a.out, code.NothingSince)
		return nil
	}
	return a.printDiff(code.Live{Change: review.Change{Tip: review.Worktree}}, patch)
}

func (a *app) chooseDiff(repo *workspace.Repo, args []string, asAsked bool) (code.Diff, error) {
	ws, snapshot, readErr := a.read()
	if readErr != nil && (len(args) == 0 || asAsked) {
		return code.Diff{}, readErr
	}
	if len(args) == 0 {
		return code.DefaultDiff(ws)
	}
	diff, revspecErr := code.DiffOf(repo, args[0])
	if readErr != nil { // A revspec needs no workspace.
		if revspecErr != nil {
			return diff, errors.Join(revspecErr, readErr)
		}
		return diff, nil
	}
	heading, idErr := snapshot.Find(review.ID(args[0]))
	switch {
	case idErr != nil && asAsked:
		return diff, idErr
	case idErr != nil && revspecErr != nil:
		return diff, errors.Join(idErr, revspecErr)
	case idErr != nil:
		return diff, nil //nolint:nilerr // It is a revspec.
	case revspecErr == nil && !asAsked && heading.ID() != review.ID(args[0]):
		return diff, withHint(fmt.Errorf("%q is both a revision and the start of an id", args[0]),
			"Run `git ws diff %s` for the heading, or `git ws diff %s~0` for the revision.", heading.ID(), args[0])
	}
	extent := printed.Aside
	if heading.Top().Proposal() != nil { // The patch is what the user decides on.
		extent = printed.Whole
	}
	remember(ws, extent, printed.VersionsOf(heading.Top()))
	return diffAbout(ws, heading, asAsked)
}

// diffAbout has a heading's writer, if it has one, asked for a revspec that is missing.
func diffAbout(ws *workspace.Workspace, heading review.Heading, asAsked bool) (code.Diff, error) {
	diff, missing := code.DiffAbout(ws.Repo(), heading, asAsked)
	if !errors.Is(missing, code.ErrNoChange) {
		return diff, missing
	}
	delivery, err := writers.AskForRevspec(ws, heading)
	if err != nil {
		return diff, err
	}
	id, writer := heading.Top().ID(), cmp.Or(delivery.Writer, heading.Top().Writer())
	if writer == "" {
		return diff, withHint(missing, "`git ws diff %s --since` shows what has changed in its files since.", id)
	}
	return diff, withHint(fmt.Errorf("%s has no revspec, so %s is being asked to name one", id, writer),
		"%s", hooks.Describe(delivery, ws.Name(), adapters()))
}

// decidedNote is the line above the patch of a proposal that somebody has decided on. git apply passes over it.
func (a *app) decidedNote(id review.ID) (string, error) {
	_, question, err := a.readHeading(id)
	if err != nil || question.Decision() == review.Undecided {
		return "", err
	}
	return view.Safe("Proposal "+view.DecidedByFile(question.ProposalStatus())) + "\n", nil
}

// diffWork prints what was done for a question. The notes stand above the patch, where git apply passes over them.
func (a *app) diffWork(args []string) error {
	if len(args) == 0 {
		return wrongUsage("--work needs the ID of a question")
	}
	ws, heading, err := a.readHeading(review.ID(args[0]))
	if err != nil {
		return err
	}
	if heading = heading.Top(); !heading.IsQuestion() {
		return withHint(fmt.Errorf("%s is not a question, so no work is done for it", heading.ID()), "`git ws list` shows the questions.")
	}
	work, err := code.WorkOn(ws, heading)
	if err != nil {
		return err
	}
	if a.json {
		return a.printJSON(reports.WorkOf(heading, work))
	}
	var notes []byte
	for _, note := range work.Notes {
		notes = append(notes, view.Safe(note)+"\n"...)
	}
	return a.printDiff(code.Live{}, append(notes, work.Patch...))
}

// diffNew prints all of the change under review that has not been viewed.
func (a *app) diffNew(args []string) error {
	if len(args) > 0 {
		return wrongUsage("--new takes no argument; `git ws review REVSPEC` chooses the change")
	}
	under, files, err := a.filesUnderReview()
	if err != nil {
		return err
	}
	a.rememberChange(under.Change)
	var patch []byte
	if under.ws == nil {
		patch, err = code.Patch(a.opened, code.Diff{Live: under.Live})
	} else {
		patch, err = code.PatchOfNew(under.ws, under.Change, files)
	}
	if err != nil {
		return err
	}
	notePrinted(under.ws, under.Change, files)
	if len(patch) == 0 && isWatched() && !a.json {
		fmt.Fprintln(a.out, code.NothingNew)
		return nil
	}
	return a.printDiff(under.Live, patch)
}
