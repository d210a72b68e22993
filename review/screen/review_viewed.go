package screen

import (
	"errors"
	"io/fs"
	"syscall"

	"git-ws/review/code"
	"git-ws/review/viewed"
)

// Why a file cannot be marked, and what to say when the last one has been.
const (
	NoMarksHere = "Only the whole change has viewed marks. A commit, a proposal or a question's work has none."
	AllViewed   = "Every file has been viewed."
)

// CanMark reports whether the files can be marked as viewed. Those of one step, a proposal or a question's work cannot.
func (r *Review) CanMark() bool { return r.ws != nil && !r.preloaded && r.Step == nil }

// storeViewed takes in the marks. A file whose state is new is shown in the usual way again.
func (r *Review) storeViewed(list FileList) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, row := range list {
		if was, known := r.states[row.Path]; known && was != row.Viewed {
			delete(r.unfolded, row.Path)
			delete(r.shownWhole, row.Path)
			delete(r.onlyNew, row.Path)
		}
		r.states[row.Path] = row.Viewed
	}
}

// fetchNew reads what is new in a file that has changed since it was viewed, unless all of it is wanted.
func (r *Review) fetchNew(file code.ChangedFile) error {
	if _, isRead := r.onlyNew[file.Path]; isRead || !r.CanMark() || r.states[file.Path] != viewed.Changed || r.shownWhole[file.Path] {
		return nil
	}
	part, found, err := code.NewPartOf(r.ws, r.Change, file)
	if found {
		r.onlyNew[file.Path] = part
	}
	return err
}

// ShowWhole shows all of a file that has changed since it was viewed or, with false, only what is new in it.
func (r *Review) ShowWhole(file int, whole bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if file >= 0 && file < len(r.Files) {
		r.showWhole(r.Files[file].Path, whole)
	}
}

func (r *Review) showWhole(path string, whole bool) {
	r.shownWhole[path] = whole
	delete(r.onlyNew, path)
}

// AsDrawn is what the request that marks a file needs of it.
func (r *Review) AsDrawn(file ReviewFile) []viewed.File {
	return code.AsDrawn(r.Change, file.ChangedFile)
}

// Keep copies the uncommitted content of files that are drawn, so that a mark which comes after
// an edit can still tell what is new. Where nothing can be written there are no marks either.
func (r *Review) Keep(files ...ReviewFile) error {
	var drawn []viewed.File
	for _, file := range files {
		if r.CanMark() && r.Change.EndsInWorktree() && !file.Folded {
			drawn = append(drawn, r.AsDrawn(file)...)
		}
	}
	if drawn == nil {
		return nil
	}
	return unlessReadOnly(viewed.Keep(r.ws, drawn))
}

func unlessReadOnly(err error) error {
	if errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.EROFS) {
		return nil
	}
	return err
}

// NextUnviewed returns the index of the first file after one that is still to be read. It wraps.
func (l FileList) NextUnviewed(after int) (index int, found bool) {
	for _, row := range l {
		if row.Viewed != viewed.Yes && (!found || index <= after && row.Index > after) {
			index, found = row.Index, true
		}
	}
	return index, found
}
