package outline

import (
	"slices"
	"sort"

	"git-ws/review"
	"git-ws/review/view"
	"git-ws/review/workspace"
)

// list is the headings of one snapshot as they are arranged, indexed so that no key has to go through them all.
type list struct {
	edition  workspace.Edition
	headings []review.Heading
	// inFile gives a heading's position. A dropped one that is still shown has none.
	inFile map[review.ID]int
	// hidden has those that the filter leaves out.
	hidden map[review.ID]review.Heading
	// sections are in order. Each has a line of its own above its first heading.
	sections []listSection
}

// listSection is where a group starts in the list.
type listSection struct {
	first int
	group view.Group
}

// listOf lists the headings of some groups, and hides the snapshot's others.
func listOf(snapshot *workspace.Snapshot, groups view.Groups) list {
	l := list{edition: snapshot.Edition(), hidden: map[review.ID]review.Heading{}}
	for _, group := range groups {
		if group.Label != "" && len(group.Headings) > 0 {
			l.sections = append(l.sections, listSection{len(l.headings), group})
		}
		l.headings = append(l.headings, group.Headings...)
	}
	l.index()
	for _, heading := range snapshot.Headings() {
		if _, listed := l.inFile[heading.ID()]; !listed {
			l.hidden[heading.ID()] = heading
		}
	}
	return l
}

func (l *list) index() {
	l.inFile = make(map[review.ID]int, len(l.headings))
	for i, heading := range l.headings {
		l.inFile[heading.ID()] = i
	}
}

// get finds a heading, listed or hidden.
func (l *list) get(id review.ID) (review.Heading, bool) {
	if at, found := l.inFile[id]; found {
		return l.headings[at], true
	}
	heading, found := l.hidden[id]
	return heading, found
}

// lineOf is the line of a heading's title, while none above it is open.
func (l *list) lineOf(at int) int {
	return at + sort.Search(len(l.sections), func(i int) bool { return l.sections[i].first > at })
}

// length is the number of lines while no heading is open.
func (l *list) length() int { return len(l.headings) + len(l.sections) }

// atLine is the opposite of lineOf. For a section's line it gives the section, and the heading below.
func (l *list) atLine(line int) (int, *listSection) {
	above := sort.Search(len(l.sections), func(i int) bool { return l.sections[i].first+i >= line })
	if above < len(l.sections) && l.sections[above].first+above == line {
		return line - above, &l.sections[above]
	}
	return line - above, nil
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
	l.shiftSections(at, +1)
	l.index()
	delete(l.inFile, dropped.ID())
	return at
}

// forget takes out what keep put back.
func (l *list) forget(at int) {
	l.headings = slices.Delete(l.headings, at, at+1)
	l.shiftSections(at, -1)
	l.index()
}

// shiftSections moves those that start from a position on. The first stays at the top.
func (l *list) shiftSections(from, by int) {
	for i := 1; i < len(l.sections); i++ {
		if l.sections[i].first >= from {
			l.sections[i].first += by
		}
	}
}
