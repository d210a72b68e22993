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
	Change review.Change `json:"change"`
	// Proposal, if set, names the patch to show instead; paths and context do not apply to it.
	Proposal string `json:"-"`
	// Paths narrow it to some files or directories, from the top of the repository.
	Paths []string `json:"paths,omitempty"`
	// Context is the number of unchanged lines around each change. Zero is git's three.
	Context int `json:"-"`
}

func shownDiffFile(ws *workspace.Workspace) string { return ws.StateDir() + "/diff.json" }

// DiffOf returns the diff of a revspec.
func DiffOf(repo *workspace.Repo, revspec string) (Diff, error) {
	change, err := repo.Places().Change(revspec)
	return Diff{Change: change}, err
}

// DiffAbout returns the diff that a heading is about, or [ErrNoChange].
func DiffAbout(heading review.Heading) (Diff, error) {
	diff := namedDiff(heading)
	if diff.Proposal == "" && diff.Change == (review.Change{}) {
		return Diff{}, fmt.Errorf("%s: %w", heading.ID(), ErrNoChange)
	}
	return diff, nil
}

func namedDiff(heading review.Heading) Diff {
	if carried := heading.Proposal(); carried != nil {
		return Diff{Proposal: carried.Patch}
	}
	return Diff{Change: cmp.Or(heading.Change(), heading.Top().Change())}
}

// DefaultDiff returns the diff that a writer last showed, or else that of the
// last heading that has one, or [ErrNoChange].
func DefaultDiff(ws *workspace.Workspace) (Diff, error) {
	shown, err := local.Load[Diff](ws.Repo().State(), shownDiffFile(ws))
	if err != nil || shown.Change.Revspec != "" {
		return shown, err
	}
	snapshot, err := ws.Read()
	if err != nil {
		return Diff{}, err
	}
	for _, heading := range slices.Backward(snapshot.Headings()) {
		if change := heading.Change(); change != (review.Change{}) {
			return Diff{Change: change}, nil
		}
	}
	return Diff{}, ErrNoChange
}

// Patch returns a diff as git prints it.
func Patch(repo *workspace.Repo, diff Diff) ([]byte, error) {
	if diff.Proposal != "" {
		return proposal.Read(repo.Git(), diff.Proposal)
	}
	sides, err := repo.Places().Range(diff.Change)
	if err != nil {
		return nil, err
	}
	return repo.Git().Patch(sides, diff.options())
}

// Files returns a diff by file, with its lines numbered.
func Files(repo *workspace.Repo, diff Diff) ([]view.DiffFile, error) {
	if diff.Proposal != "" {
		files, err := proposal.ReadFiles(repo.Git(), diff.Proposal)
		return view.Diff(files), err
	}
	sides, err := repo.Places().Range(diff.Change)
	if err != nil {
		return nil, err
	}
	files, err := repo.Git().Diff(sides, diff.options())
	return view.Diff(files), err
}

func (d Diff) options() gitstore.DiffOptions {
	return gitstore.DiffOptions{Paths: d.Paths, Context: d.Context}
}

// SetDefaultDiff makes a revspec the workspace's default diff. Only its words are kept, so that it follows the branch.
func SetDefaultDiff(ws *workspace.Workspace, revspec string, paths []string) error {
	return local.Save(ws.Repo().State(), shownDiffFile(ws), Diff{Change: review.Change{Revspec: revspec}, Paths: paths})
}
