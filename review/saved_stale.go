package review

import (
	"slices"
	"time"
)

// keepEarlierChanges leaves in place what an earlier save changed, where this one has it as it was loaded.
// Nothing tells a change that was taken back from the save of a second editor, which never saw it.
func (s *savedFile) keepEarlierChanges(base, earlier *Workspace) {
	before := earlier.Index()
	for heading := range s.all {
		loaded, was := s.base[heading.ID()], before[heading.ID()]
		if loaded.node == nil || was.node == nil || was.Same(loaded) {
			continue
		}
		asLoaded, asSaved := loaded.details(), heading.details()
		if heading.takeDetails(was, func(d detail) bool { return asSaved[d] == asLoaded[d] }) {
			s.keptEarlier = true
		}
		for _, part := range []aspect{titleAspect(), bodyAspect(), stateAspect()} {
			if now := part.of(heading); now == part.of(loaded) && now != part.of(was) {
				part.take(heading, was)
				s.keptEarlier = true
			}
		}
	}
	if !sameFront(base, earlier) && !sameFront(earlier, s.Workspace) {
		latest := []HistoryEntry{{At: time.Unix(0, 0), Event: Event{Verb: Edited}}}
		merged := Merge(base.frontOnly(), Fork{s.frontOnly(), latest}, Fork{Workspace: earlier.frontOnly()})
		if !sameLinesOfFront(merged.Workspace, s.Workspace) {
			s.doc.SetFront(merged.doc.Front())
			s.keptEarlier = true
		}
	}
}

func stateAspect() aspect {
	return aspect{"state", func(h Heading) string { return string(h.State()) }, func(into, from Heading) { into.setState(from.State()) }}
}

func (ws *Workspace) frontOnly() *Workspace {
	doc := *ws.doc
	doc.Headings = nil
	return &Workspace{doc: &doc}
}

// sameLinesOfFront is sameFront, in any order.
func sameLinesOfFront(one, other *Workspace) bool {
	a, b := one.doc.Front(), other.doc.Front()
	return !slices.Contains(missingFrom(a, b), true) && !slices.Contains(missingFrom(b, a), true)
}
