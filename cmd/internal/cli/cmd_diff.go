package cli

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/bluekeyes/go-gitdiff/gitdiff"
	"github.com/spf13/cobra"

	"git-ws/cmd/internal/reports"
	"git-ws/hooks"
	"git-ws/review"
	"git-ws/review/code"
	"git-ws/review/printed"
	"git-ws/review/view"
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

func (a *app) diffCommand() *cobra.Command {
	var since, asAsked, work, onlyNew bool
	cmd := &cobra.Command{
		Use:   "diff [ID | REVSPEC] [--work | --since | --as-asked | --new]",
		Short: "Show the change under review, or the change behind one question",
		Long: `With an ID it shows the change that the question is about, as the code is now.
With no argument it shows the first of these that exists: the diff that the
agent last showed you, the change under review, the newest question's change.`,
		Example:           "git ws diff k3v\ngit ws diff k3v --work\ngit ws diff --new\ngit ws diff main...HEAD",
		Args:              takes("[ID]"),
		ValidArgsFunction: inOrder(a.completeIDs(func(h review.Heading) bool { return h.Change() != review.Change{} })),
		RunE: func(_ *cobra.Command, args []string) error {
			switch {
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
			if err != nil {
				return err
			}
			a.noteDiffPrinted(diff)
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

// readHeading finds a heading in the workspace as it is now.
func (a *app) readHeading(id review.ID) (*workspace.Workspace, review.Heading, error) {
	ws, snapshot, err := a.read()
	if err != nil {
		return nil, review.Heading{}, err
	}
	heading, err := snapshot.Find(id)
	return ws, heading, err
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

func (a *app) printDiff(live code.Live, patch []byte) error {
	if a.json {
		return a.printJSON(reports.DiffOf(live, patch))
	}
	p, err := a.paged()
	if err != nil {
		return err
	}
	if note := live.Caption(); note != "" && isWatched() {
		p.flow(0, yellow.of(note))
	} else if note != "" {
		fmt.Fprintln(os.Stderr, view.Safe(note))
	}
	var labels []string // A patch that goes to a program stays one that applies.
	if isWatched() {
		if labels, err = lineLabels(patch); err != nil {
			return err
		}
	}
	inHeader := false
	for line := range strings.Lines(string(patch)) {
		// A line end of CRLF is harmless, and the patch would not apply without it.
		text := strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")
		style := markStyle(view.Mark(line[0]))
		switch {
		case strings.HasPrefix(line, "@@"):
			inHeader, style = false, cyan
		case inHeader || strings.HasPrefix(line, "diff "):
			inHeader, style = true, bold
		}
		p.write(style, view.Safe(text))
		if !inHeader && strings.IndexByte(" +-", line[0]) >= 0 && len(labels) > 0 {
			p.write(yellow, view.Safe(labels[0]))
			labels = labels[1:]
		}
		p.write(plain, line[len(text):])
	}
	return nil
}

// lineLabels has what to write after each line of a patch's hunks, in order.
func lineLabels(patch []byte) (labels []string, err error) {
	files, _, err := gitdiff.Parse(bytes.NewReader(patch))
	for _, file := range view.Diff(files) {
		for _, hunk := range file.Hunks {
			for _, line := range hunk.Lines {
				labels = append(labels, line.Label())
			}
		}
	}
	return labels, err
}

// decidedNote is the line above the patch of a proposal that somebody has decided on. git apply passes over it.
func (a *app) decidedNote(id review.ID) (string, error) {
	_, snapshot, err := a.read()
	if err != nil {
		return "", err
	}
	question, err := snapshot.Find(id)
	if err != nil || question.Decision() == review.Undecided {
		return "", err
	}
	return view.Safe("Proposal "+view.DecidedByFile(question.ProposalStatus())) + "\n", nil
}
