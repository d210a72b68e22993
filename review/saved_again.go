package review

import (
	"slices"
	"strings"
	"unicode"

	"git-ws/org"
)

// continueFrom reads the file as a further save from a buffer that was not reloaded, so what the last save
// added still has no ids in it. All of that is kept, even if the file now lacks it, since a writer may have read it.
func (s *savedFile) continueFrom(earlier *Workspace) error {
	before := earlier.Index()
	s.reuseIDs(earlier.Where(s.isTyped), s.Where(func(h Heading) bool { return s.isTyped(h) && before[h.ID()].node == nil }))
	s.linkLifted()
	s.doc.Headings = putBack(s.doc.Headings, earlier.doc.Headings, earlier.Where(s.isTyped))
	for _, heading := range s.Headings() {
		was := before[heading.ID()]
		if was.node == nil {
			continue
		}
		if s.isTyped(heading) {
			heading.takeIdentityOf(was)
			// Text that is added to it is an answer, as it would be had the file been loaded again.
			text, err := heading.takeTyped(was)
			if len(text) > 0 {
				err = s.answer(Heading{}, s.entryOf(heading, text))
			}
			if err != nil {
				return err
			}
		}
		s.dropRepeatedAnswers(was, heading, before)
	}
	return nil
}

// dropRepeatedAnswers keeps the entries that an earlier save added under a heading, and only the new part of this save's.
func (s *savedFile) dropRepeatedAnswers(was, heading Heading, before map[ID]Heading) {
	typedUnder := func(parent Heading) []Heading {
		return slices.DeleteFunc(parent.Entries(), func(entry Heading) bool { return !s.isTyped(entry) })
	}
	said, typed := typedUnder(was), typedUnder(heading)
	if len(said) == 0 {
		return
	}
	unmet, typed := matchByKey(said, typed, func(h Heading) string { return h.prefix() + joinForMatching(h.typedLines()) }, func(old, entry Heading) {
		entry.withoutRepeats([]Heading{old})
	})
	for _, entry := range typed {
		unmet = entry.withoutRepeats(unmet)
	}
	replaced := map[Heading]bool{}
	typed = slices.DeleteFunc(typed, func(entry Heading) bool { return before[entry.ID()].node != nil })
	for _, old := range unmet {
		replaced[old] = slices.ContainsFunc(typed, func(entry Heading) bool { return entry.completes(old) })
	}
	said = slices.DeleteFunc(said, func(old Heading) bool { return replaced[old] })
	heading.node.Children = putBack(heading.node.Children, was.node.Children, said)
}

// isTyped reports whether a heading or an entry was not in the file that the editor loaded.
func (s *savedFile) isTyped(heading Heading) bool { return s.base[heading.ID()].node == nil }

// reuseIDs gives each typed heading the id of the earlier one with its title or, failing that, with nearly its title.
func (s *savedFile) reuseIDs(earlier, typed []Heading) {
	taken := s.Index()
	earlier = slices.DeleteFunc(earlier, func(was Heading) bool { return taken[was.ID()].node != nil })
	earlier, typed = matchByKey(earlier, typed, Heading.Title, func(was, heading Heading) { heading.takeIdentityOf(was) })
	for _, heading := range typed {
		if i := slices.IndexFunc(earlier, func(was Heading) bool { return isCorrection(was.Title(), heading.Title()) }); i >= 0 {
			heading.takeIdentityOf(earlier[i])
			earlier = slices.Delete(earlier, i, i+1)
		}
	}
}

// matchByKey joins each typed heading to the first free earlier one with its key, and returns those that are left.
func matchByKey(earlier, typed []Heading, key func(Heading) string, join func(was, now Heading)) (earlierLeft, typedLeft []Heading) {
	free, joined := map[string][]Heading{}, map[Heading]bool{}
	for _, was := range earlier {
		free[key(was)] = append(free[key(was)], was)
	}
	for _, now := range typed {
		k := key(now)
		if len(free[k]) == 0 {
			typedLeft = append(typedLeft, now)
			continue
		}
		join(free[k][0], now)
		joined[free[k][0]], free[k] = true, free[k][1:]
	}
	return slices.DeleteFunc(slices.Clone(earlier), func(was Heading) bool { return joined[was] }), typedLeft
}

// isCorrection reports whether a title has all of an earlier one, but for a short stretch with no number in it.
func isCorrection(was, now string) bool {
	longest := len(was) / 3
	for was != "" && now != "" && was[0] == now[0] {
		was, now = was[1:], now[1:]
	}
	for was != "" && now != "" && was[len(was)-1] == now[len(now)-1] {
		was, now = was[:len(was)-1], now[:len(now)-1]
	}
	return len(was) <= longest && !strings.ContainsFunc(was, unicode.IsDigit)
}

// takeIdentityOf gives a typed heading the id, the author and the time that it had in an earlier save.
func (h Heading) takeIdentityOf(earlier Heading) {
	for _, key := range []string{propID, propBy, propAt} {
		h.node.SetProperty(key, earlier.node.Property(key))
	}
}

// putBack returns the nodes with the wanted ones that they lack, each where it stood among the earlier nodes.
func putBack(nodes, earlier []*org.Heading, wanted []Heading) []*org.Heading {
	lacking := map[ID]bool{}
	for _, heading := range wanted {
		lacking[heading.ID()] = true
	}
	for _, node := range nodes {
		delete(lacking, idOf(node))
	}
	for i, node := range earlier {
		if lacking[idOf(node)] {
			nodes = slices.Insert(nodes, min(i, len(nodes)), node.Clone())
		}
	}
	return nodes
}

// countFrom leaves out of the file's changes those that an earlier save has made.
func (s *savedFile) countFrom(since *Workspace) {
	before, now := since.Index(), s.Index()
	s.changed, s.added, s.dropped, s.answers = nil, nil, nil, nil
	answered := map[ID]bool{}
	for _, heading := range s.Headings() {
		if was := before[heading.ID()]; was.node == nil {
			s.added = append(s.added, heading.ID())
		} else if !sameLines(was.Org(), heading.Org()) {
			s.changed = append(s.changed, heading.ID())
		}
		for _, answer := range heading.Answers() {
			if s.isTyped(answer) && before[answer.ID()].node == nil {
				s.answers, answered[heading.ID()] = append(s.answers, answer.ID()), true
			}
		}
	}
	s.answered = slices.DeleteFunc(s.answered, func(id ID) bool { return now[id].node == nil || now[id].keepsAnswers() && !answered[id] })
	for _, was := range since.Headings() {
		if now[was.ID()].node == nil {
			s.dropped = append(s.dropped, was.ID())
		}
	}
}
