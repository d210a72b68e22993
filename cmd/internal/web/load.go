package web

import (
	"errors"
	"slices"
	"strconv"
	"sync"

	"git-ws/review"
	"git-ws/review/code"
	"git-ws/review/screen"
	"git-ws/review/workspace"
)

// loadsKept is enough for a few tabs, each with a request on its way. A page whose load has gone makes another.
const loadsKept = 8

var errLoadGone = errors.New("the diff had to be loaded again, so try that once more")

// load is a change as a page has it drawn. The page asks for its files, and moves in it, by its number.
type load struct {
	*screen.Review
	number   int
	snapshot *workspace.Snapshot
	list     screen.FileList
	pointers code.PlaceIndex
	// content is that of the change under review as it was last drawn whole, or nil if it has not been.
	content func() (code.Content, error)
}

// loads are the latest ones. The zero value is ready.
type loads struct {
	mu     sync.Mutex
	latest []*load
	count  int
}

// add numbers a load, and lets go of the oldest.
func (l *loads) add(next *load) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.count++
	next.number = l.count
	l.latest = slices.Insert(l.latest[:min(len(l.latest), loadsKept-1)], 0, next)
}

// find returns the load that has a number, or nil.
func (l *loads) find(number string) *load {
	l.mu.Lock()
	defer l.mu.Unlock()
	if i := slices.IndexFunc(l.latest, func(kept *load) bool { return strconv.Itoa(kept.number) == number }); i >= 0 {
		return l.latest[i]
	}
	return nil
}

// shownLoad is the load that the request names.
func (v *visit) shownLoad() (*load, error) {
	if found := v.loads.find(v.param("load")); found != nil {
		return found, nil
	}
	return nil, errLoadGone
}

// stamp stands for all that is drawn of a file.
func (l *load) stamp(index int, sideBySide bool) stamp {
	row := l.list[index]
	parts := []any{l.contentStamp(row.ChangedFile), l.Change, row.Viewed, row.Generated, l.IgnoreSpace, sideBySide, l.isAway(index), l.isTickable(), row.InTour}
	for _, heading := range l.pointers.Headings(row.DiffFile) {
		parts = append(parts, headingStamp(heading))
	}
	return stampOf(parts...)
}

// contentStamp goes by the lines themselves where no hash names them, as in a proposal.
func (l *load) contentStamp(file code.ChangedFile) stamp {
	if file.Old == "" && file.New == "" {
		return stampOf(file.DiffFile)
	}
	return stampOf(file.Name(), file.Old, file.New, file.OldMode, file.Mode)
}

func (l *load) hasSameCode(other *load) bool {
	return slices.EqualFunc(l.Files, other.Files, func(a, b code.ChangedFile) bool { return l.contentStamp(a) == other.contentStamp(b) })
}

// heading is the one whose diff this is, if any.
func (l *load) heading() (review.Heading, bool) {
	if l.Heading == "" {
		return review.Heading{}, false
	}
	return l.snapshot.Get(l.Heading)
}

func (l *load) isTickable() bool {
	heading, found := l.heading()
	return found && l.IsProposal() && heading.AsksToApply()
}

// isAway reports whether the diff's heading is about other files than one. No key answers it from there.
func (l *load) isAway(index int) bool {
	heading, found := l.heading()
	return found && l.IsAway(heading, l.Files[index].DiffFile)
}
