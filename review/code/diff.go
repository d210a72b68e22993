package code

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"git-ws/gitstore"
	"git-ws/review"
	"git-ws/review/internal/local"
	"git-ws/review/proposal"
	"git-ws/review/view"
	"git-ws/review/workspace"
)

// ErrNoChange means that there is no diff to show, since nothing names one.
var ErrNoChange = errors.New("no revspec says what change this is about")

// Diff says which diff to show.
type Diff struct {
	Live
	// Proposal, if set, names the patch to show instead; paths and context do not apply to it.
	Proposal string
	// Excerpts, if set, are all that this clone has of the change.
	Excerpts []view.DiffFile
	// Paths narrow it to some files or directories, from the top of the repository.
	Paths []string
	// Context is the number of unchanged lines around each change. Zero is git's three.
	Context int
}

// shownDiff is the diff that a writer last showed.
type shownDiff struct {
	Change review.Change `json:"change"`
	Paths  []string      `json:"paths,omitempty"`
}

func shownDiffFile(ws *workspace.Workspace) string { return ws.StateDir() + "/diff.json" }

// DiffOf returns the diff of a revspec.
func DiffOf(repo *workspace.Repo, revspec string) (Diff, error) {
	live, err := LiveOf(repo, revspec)
	return Diff{Live: live}, err
}

// HasDiff reports whether a heading names a change or a proposal of its own.
func HasDiff(heading review.Heading) bool { return NamedBy(heading) != Named{} }

// DiffAbout returns the diff that a heading is about, or [ErrNoChange]. It is today's, unless that is empty
// or missing, or the one that was asked about is wanted. If the clone has neither, it is the heading's excerpts.
func DiffAbout(repo *workspace.Repo, heading review.Heading, asAsked bool) (Diff, error) {
	named := NamedBy(heading)
	diff := Diff{Live: Live{Change: named.Change}, Proposal: named.Proposal}
	if !HasDiff(heading) {
		return diff, fmt.Errorf("%s: %w", heading.ID(), ErrNoChange)
	} else if diff.Proposal != "" {
		return diff, nil
	}
	kept, err := storedIn(repo, heading)
	if err != nil {
		return diff, err
	}
	find := kept.orAsAsked
	if asAsked {
		find = kept.asAsked
	}
	live, err := find()
	if _, lacking := errors.AsType[*unavailableError](err); lacking {
		if diff.Excerpts = excerpts(heading); diff.Excerpts != nil {
			diff.AsAsked, diff.Note = true, "Only the excerpts can be shown: "+err.Error()+"."
			return diff, nil
		}
	}
	return Diff{Live: live}, err
}

// Named is the change or the proposal that a heading names. Two can be compared, to tell whether that has changed.
type Named struct {
	Change   review.Change
	Proposal string
}

// NamedBy returns what a heading names. An entry that names nothing has the change of its question.
func NamedBy(heading review.Heading) Named {
	if carried := heading.Proposal(); carried != nil {
		return Named{Proposal: carried.Patch}
	}
	return Named{Change: cmp.Or(heading.Change(), heading.Top().Change())}
}

// DefaultDiff returns the diff that a writer last showed, or else the change under
// review, or else that of the last heading that has one, or [ErrNoChange]. Each is today's.
func DefaultDiff(ws *workspace.Workspace) (Diff, error) {
	shown, err := local.Load[shownDiff](ws.Repo().State(), shownDiffFile(ws))
	if err != nil {
		return Diff{}, err
	}
	if shown.Change.Revspec != "" {
		live, err := LiveOf(ws.Repo(), shown.Change.Revspec)
		return Diff{Live: live, Paths: shown.Paths}, err
	}
	snapshot, err := ws.Read()
	if err != nil {
		return Diff{}, err
	}
	if HasReview(snapshot) {
		live, err := ReviewIn(ws.Repo(), snapshot)
		return Diff{Live: live}, err
	}
	for _, heading := range slices.Backward(snapshot.Headings()) {
		if heading.Change() != (review.Change{}) && heading.Proposal() == nil {
			return DiffAbout(ws.Repo(), heading, false)
		}
	}
	return Diff{}, ErrNoChange
}

// Patch returns a diff as git prints it.
func Patch(repo *workspace.Repo, diff Diff) ([]byte, error) {
	if diff.Proposal != "" {
		return proposal.Read(repo.Git(), diff.Proposal)
	}
	if diff.Excerpts != nil {
		return excerptsText(diff.Excerpts), nil
	}
	sides, err := repo.Places().Range(diff.Change)
	if err != nil {
		return nil, err
	}
	return repo.Git().Patch(sides, diff.options())
}

// Files returns the diff of a change by file, with its lines numbered.
func Files(repo *workspace.Repo, diff Diff) ([]view.DiffFile, error) {
	sides, err := repo.Places().Range(diff.Change)
	if err != nil {
		return nil, err
	}
	files, err := repo.Git().Diff(sides, diff.options())
	return view.Diff(files), err
}

func (d Diff) options() gitstore.DiffOptions {
	// One huge file would otherwise take the whole diff over its limit.
	return gitstore.DiffOptions{Paths: d.Paths, Context: d.Context, Staged: d.Change.IsStaged(), BinaryOver: gitstore.MaxPatch / 2}
}

// SetDefaultDiff makes a revspec the workspace's default diff. Only its words are kept, so that it follows the branch.
func SetDefaultDiff(ws *workspace.Workspace, revspec string, paths []string) error {
	return local.Save(ws.Repo().State(), shownDiffFile(ws), shownDiff{Change: review.Change{Revspec: revspec}, Paths: paths})
}
