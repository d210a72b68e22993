package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"git-ws/gitstore"
	"git-ws/review"
	"git-ws/review/internal/local"
	"git-ws/review/prompt"
	"git-ws/review/view"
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

func (w *Workspace) shownDiffFile() string { return w.stateDir() + "/diff.json" }

// DiffOf returns the diff of a revspec.
func (r *Repo) DiffOf(revspec string) (Diff, error) {
	change, err := r.places.Change(revspec)
	return Diff{Change: change}, err
}

// DiffAbout returns the diff that a heading is about, or [ErrNoChange].
func DiffAbout(heading review.Heading) (Diff, error) {
	if carried := heading.Proposal(); carried != nil {
		return Diff{Proposal: carried.Patch}, nil
	}
	change := cmp.Or(heading.Change(), heading.Top().Change())
	if change == (review.Change{}) {
		return Diff{}, fmt.Errorf("%s: %w", heading.ID(), ErrNoChange)
	}
	return Diff{Change: change}, nil
}

// DefaultDiff returns the diff that a writer last showed, or else that of the
// last heading that has one, or [ErrNoChange].
func (w *Workspace) DefaultDiff() (Diff, error) {
	shown, err := local.Load[Diff](w.repo.state, w.shownDiffFile())
	if err != nil || shown.Change.Revspec != "" {
		return shown, err
	}
	snapshot, err := w.Read()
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
func (r *Repo) Patch(diff Diff) ([]byte, error) {
	if diff.Proposal != "" {
		return r.proposalPatch(diff.Proposal)
	}
	sides, err := r.places.Range(diff.Change)
	if err != nil {
		return nil, err
	}
	return r.git.Patch(sides, diff.options())
}

// Files returns a diff by file, with its lines numbered.
func (r *Repo) Files(diff Diff) ([]view.DiffFile, error) {
	if diff.Proposal != "" {
		files, err := r.proposalFiles(diff.Proposal)
		return view.Diff(files), err
	}
	sides, err := r.places.Range(diff.Change)
	if err != nil {
		return nil, err
	}
	files, err := r.git.Diff(sides, diff.options())
	return view.Diff(files), err
}

func (d Diff) options() gitstore.DiffOptions {
	return gitstore.DiffOptions{Paths: d.Paths, Context: d.Context}
}

// FromTop turns a path that is absolute, or relative to the directory that the
// repository was opened from, into one from the top of the repository.
func (r *Repo) FromTop(path string) (string, error) {
	top, absolute := cmp.Or(r.Top(), r.Dir()), path
	if !filepath.IsAbs(path) {
		absolute = filepath.Join(r.Dir(), path)
	}
	relative, err := filepath.Rel(top, absolute)
	if err != nil || !filepath.IsLocal(relative) {
		return "", fmt.Errorf("%q is outside the repository; give a path inside %s", path, top)
	}
	return filepath.ToSlash(relative), nil
}

// ShowDiff returns one page of a diff, from page 1, and makes it the workspace's default diff.
func (w *Writer) ShowDiff(revspec string, paths []string, page int) (string, error) {
	diff, err := w.repo.DiffOf(revspec)
	if err != nil {
		return "", err
	}
	for _, path := range paths {
		// A writer copies relative paths from the diff itself, so those start at the top.
		if filepath.IsLocal(path) {
			path = filepath.Join(cmp.Or(w.repo.Top(), w.repo.Dir()), path)
		}
		if path, err = w.repo.FromTop(path); err != nil {
			return "", err
		}
		diff.Paths = append(diff.Paths, path)
	}
	files, err := w.repo.Files(diff)
	if err != nil {
		return "", err
	}
	return w.look(func(prompt.Reader) (string, error) {
		if len(files) == 0 && len(paths) > 0 {
			return "", prompt.NothingInPaths(revspec)
		}
		text, err := prompt.Diff(revspec, files, page)
		if err != nil {
			return "", err
		}
		return text, local.Update(w.repo.state, w.shownDiffFile(), func(shown *Diff) error {
			// Only the words are kept, so that the default follows the branch.
			*shown = Diff{Change: review.Change{Revspec: revspec}, Paths: diff.Paths}
			return nil
		})
	})
}
