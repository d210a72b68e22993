package outline

import (
	"slices"

	"git-ws/review"
	"git-ws/review/workspace"
)

// list is the headings of one snapshot, indexed so that no key has to go through them all.
type list struct {
	edition  workspace.Edition
	headings []review.Heading
	// inFile gives a heading's position. A dropped one that is still shown has none.
	inFile map[review.ID]int
}

func listOf(snapshot *workspace.Snapshot) list {
	l := list{edition: snapshot.Edition(), headings: snapshot.Headings()}
	l.index()
	return l
}

func (l *list) index() {
	l.inFile = make(map[review.ID]int, len(l.headings))
	for i, heading := range l.headings {
		l.inFile[heading.ID()] = i
	}
}

func (l *list) get(id review.ID) (review.Heading, bool) {
	at, found := l.inFile[id]
	if !found {
		return review.Heading{}, false
	}
	return l.headings[at], true
}

// keep puts a dropped heading back in sight, after the nearest of those above it, and says where.
func (l *list) keep(dropped review.Heading, above []review.Heading) int {
	at := 0
	for _, heading := range slices.Backward(above) {
		if i, found := l.inFile[heading.ID()]; found {
			at = i + 1
			break
		}
	}
	l.headings = slices.Insert(l.headings, at, dropped)
	l.index()
	delete(l.inFile, dropped.ID())
	return at
}

// forget takes out what keep put back.
func (l *list) forget(at int) {
	l.headings = slices.Delete(l.headings, at, at+1)
	l.index()
}
