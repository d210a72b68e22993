package screen

import (
	"fmt"
	"slices"

	"git-ws/review"
	"git-ws/review/code"
	"git-ws/review/internal/local"
	"git-ws/review/view"
	"git-ws/review/workspace"
)

// Bookmark is a position in a diff that can be found again after the files change. It holds digests of lines, and no text.
type Bookmark struct {
	// Commit is the step that was shown, if any.
	Commit review.Hash `json:"commit,omitempty"`
	Path   string      `json:"path"`
	// Old and New are the line's numbers. Both are 0 at the file as a whole.
	Old int `json:"old,omitempty"`
	New int `json:"new,omitempty"`
	// Line is a digest of its text, and Above and Below of its neighbours'.
	Line  review.Digest `json:"line,omitempty"`
	Above review.Digest `json:"above,omitempty"`
	Below review.Digest `json:"below,omitempty"`
}

func digestOfLine(hunk view.Hunk, i int) review.Digest {
	if i < 0 || i >= len(hunk.Lines) {
		return ""
	}
	return review.DigestOf(hunk.Lines[i].Text)
}

// Bookmark marks a position in a file that has been read.
func (r *Review) Bookmark(at Position) Bookmark {
	r.mu.Lock()
	defer r.mu.Unlock()
	if at.File < 0 || at.File >= len(r.Files) {
		return Bookmark{Commit: r.Commit}
	}
	return r.BookmarkIn(r.file(at.File), at)
}

// BookmarkIn marks a position in a file as it was when it was read.
func (r *Review) BookmarkIn(file ReviewFile, at Position) Bookmark {
	mark := Bookmark{Commit: r.Commit, Path: file.Path}
	if hunk, found := file.hunkAt(at); found {
		mark.Old, mark.New = hunk.Lines[at.Line].Old, hunk.Lines[at.Line].New
		mark.Line, mark.Above, mark.Below = digestOfLine(hunk, at.Line), digestOfLine(hunk, at.Line-1), digestOfLine(hunk, at.Line+1)
	}
	return mark
}

// BookmarkAt marks a place that is numbered as the change is, such as a thread's.
func BookmarkAt(at review.Place) Bookmark {
	if at.Side == review.OldSide {
		return Bookmark{Path: at.Path, Old: at.Line}
	}
	return Bookmark{Path: at.Path, New: at.Line}
}

// Locate finds a bookmark's line, or else the nearest. If its file has
// left the change, that is the next file. The zero bookmark is the first file.
func (r *Review) Locate(mark Bookmark) (Position, error) {
	file := r.FileOf(mark)
	if len(r.Files) == 0 || mark.Old == 0 && mark.New == 0 {
		return Position{File: file, Hunk: AtFile}, nil
	}
	read, err := r.Read(file, file+1)
	if err != nil {
		return Position{File: file, Hunk: AtFile}, err
	}
	return read[0].Locate(mark), nil
}

// FileOf is the file that [Review.Locate] finds.
func (r *Review) FileOf(mark Bookmark) int {
	if mark.Path == "" {
		return 0
	}
	for _, matches := range []func(code.ChangedFile) bool{
		func(f code.ChangedFile) bool { return f.Path == mark.Path },
		func(f code.ChangedFile) bool { return f.OldPath == mark.Path },
		func(f code.ChangedFile) bool { return f.Path > mark.Path && len(r.tour.Of(f).Stops) == 0 }, // Only those are sorted by name.
	} {
		if i := slices.IndexFunc(r.Files, matches); i >= 0 {
			return i
		}
	}
	return max(len(r.Files)-1, 0)
}

// Locate finds a bookmark's line in the file, or else the nearest. One of another file leads to the file as a whole.
func (f ReviewFile) Locate(mark Bookmark) Position {
	best := Position{File: f.Index, Hunk: AtFile}
	if mark.Path != f.Path && mark.Path != f.OldPath || mark.Old == 0 && mark.New == 0 {
		return best
	}
	var least []int
	for at, line := range linesOf(f.Index, f.Hunks) {
		if misfit := mark.distance(f.Hunks[at.Hunk], at.Line, line); least == nil || slices.Compare(misfit, least) < 0 {
			best, least = at, misfit
		}
	}
	return best
}

// distance says how unlike the bookmark's line another is, with what matters most first.
func (b Bookmark) distance(hunk view.Hunk, i int, line view.CodeLine) []int {
	differs := func(digest review.Digest, i int) int {
		if b.Line != "" && digest == digestOfLine(hunk, i) {
			return 0
		}
		return 1
	}
	const far = 1 << 30
	distance := far
	if b.Old > 0 && line.Old > 0 { // Edits do not move the old side.
		distance = max(b.Old-line.Old, line.Old-b.Old)
	} else if b.New > 0 && line.New > 0 {
		distance = max(b.New-line.New, line.New-b.New)
	}
	// Its text counts for more than either neighbour, and no more than both: an edited line is found between them.
	return []int{2*differs(b.Line, i) + differs(b.Above, i-1) + differs(b.Below, i+1), distance}
}

// keptBookmark is the bookmark of one change.
type keptBookmark struct {
	Of string `json:"of"`
	Bookmark
}

// maxBookmarks is how many changes a position is kept for. They are those that were read last.
const maxBookmarks = 50

func bookmarksFile(ws *workspace.Workspace) string { return ws.OwnDir("reading") + "/bookmarks.json" }

func (q ReviewQuery) key() string {
	return fmt.Sprintf("%s %q %t %t", q.Heading, q.Revspec, q.Uncommitted, q.Scope == code.WhenAsked)
}

// LastBookmark returns where any screen last left the change that a query names, or the zero bookmark.
func LastBookmark(ws *workspace.Workspace, query ReviewQuery) (Bookmark, error) {
	kept, err := local.Load[[]keptBookmark](ws.Repo().State(), bookmarksFile(ws))
	if i := slices.IndexFunc(kept, func(k keptBookmark) bool { return k.Of == query.key() }); i >= 0 {
		return kept[i].Bookmark, nil
	}
	return Bookmark{}, err
}

// Leave keeps where the reader is for [LastBookmark], if the review is of a change that can be come back to.
func (r *Review) Leave(mark Bookmark) error {
	if r.ws == nil || r.preloaded {
		return nil
	}
	return unlessReadOnly(SaveBookmark(r.ws, r.ReviewQuery, mark))
}

// SaveBookmark keeps it for [LastBookmark].
func SaveBookmark(ws *workspace.Workspace, query ReviewQuery, mark Bookmark) error {
	if gone, err := ws.IsGone(); err != nil || gone {
		return err
	}
	return local.Update(ws.Repo().State(), bookmarksFile(ws), func(kept *[]keptBookmark) error {
		others := slices.DeleteFunc(*kept, func(k keptBookmark) bool { return k.Of == query.key() })
		*kept = slices.Insert(others[:min(len(others), maxBookmarks-1)], 0, keptBookmark{query.key(), mark})
		return nil
	})
}
