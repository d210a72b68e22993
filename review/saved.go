package review

import (
	"slices"
	"strings"
	"unicode"

	"git-ws/org"
)

// savedFile is a file from an editor, on its way to being the workspace that the user meant.
type savedFile struct {
	*edit
	base  map[ID]Heading
	taken map[ID]bool
	// changed, added and dropped are questions and facts. Answered are those
	// that the user had a say on, and answers the entries that this made.
	changed, added, dropped, answered, answers []ID
}

func (s *savedFile) readHeadings(base *Workspace) error {
	for _, heading := range s.Headings() {
		if err := s.readHeading(heading); err != nil {
			return err
		}
	}
	for _, was := range base.Headings() {
		if !s.taken[was.ID()] {
			s.dropped = append(s.dropped, was.ID())
		}
	}
	return nil
}

// identify returns a heading as it was. One that is new gets an id and the user's name instead.
func (s *savedFile) identify(heading Heading) (was Heading, existed bool) {
	heading.node.LiftProperties()
	id := heading.ID()
	if was, existed = s.base[id]; existed && !s.taken[id] && was.IsEntry() == heading.IsEntry() {
		s.taken[id] = true
		return was, true
	}
	for id == "" || s.taken[id] || s.base[id].node != nil {
		id = s.NewID()
	}
	s.taken[id] = true
	heading.node.SetProperty(propID, string(id))
	s.sign(heading)
	return Heading{}, false
}

func (s *savedFile) readHeading(heading Heading) error {
	was, existed := s.identify(heading)
	switch {
	case !existed:
		if strings.TrimSpace(heading.Title()) == "" {
			return refuse(BadInput, "A new heading has no title. Give it one, or remove it.")
		}
		if heading.State() == NoState {
			heading.setState(Todo)
		}
		heading.node.SetProperty(propHeldBy, "")
		s.added = append(s.added, heading.ID())
		return s.readSayings(Heading{}, heading)
	case sameLines(was.Org(), heading.Org()):
		*heading.node = *was.node.Clone()
		for _, entry := range heading.Entries() {
			s.identify(entry)
		}
		return nil
	case was.State() != heading.State():
		heading.setState(heading.State()) // It is held no longer.
	}
	s.changed = append(s.changed, heading.ID())
	return s.readSayings(was, heading)
}

// sameLines passes over the ends of lines, which editors change at will.
func sameLines(one, other string) bool {
	return slices.EqualFunc(slices.Collect(strings.Lines(one)), slices.Collect(strings.Lines(other)), func(a, b string) bool {
		return strings.TrimRight(a, " \t\r\n") == strings.TrimRight(b, " \t\r\n")
	})
}

// readSayings makes answers of what was typed under a heading, and passes them on.
func (s *savedFile) readSayings(was, heading Heading) error {
	for _, child := range heading.node.Children {
		if opening, rest, found := strings.Cut(child.Title(), ":"); found && idOf(child) == "" && child.Level() == 2 && strings.EqualFold(opening+": ", answerPrefix) {
			child.SetTitle(answerPrefix + strings.TrimSpace(rest))
		}
	}
	var typed, answers []Heading
	for _, part := range append([]Heading{heading}, heading.Entries()...) {
		before, existed := was, was.node != nil
		if part.IsEntry() {
			before, existed = s.identify(part)
		}
		text, err := part.takeTyped(before)
		if err != nil {
			return err
		}
		if existed {
			s.noteRewording(before, part)
		} else if part.Kind() == AnswerKind {
			answers = append(answers, part)
		}
		if len(text) > 0 {
			typed = append(typed, s.entryOf(heading, text))
		}
	}
	for _, answer := range append(answers, typed...) {
		if err := s.answer(was, answer); err != nil {
			return err
		}
	}
	return nil
}

// entryOf puts typed text into a new entry under a heading.
func (s *savedFile) entryOf(heading Heading, text []org.Element) Heading {
	entry := Heading{ws: s.Workspace, node: s.doc.NewHeading(2, answerPrefix), parent: heading.node}
	entry.node.SetBody(text)
	s.identify(entry)
	heading.node.Children = append(heading.node.Children, entry.node)
	return entry
}

func (s *savedFile) noteRewording(was, now Heading) {
	if was.Title() != now.Title() || spell(was.elements(isWordingElement)) != spell(now.elements(isWordingElement)) {
		s.markReworded(now)
	}
}

// answer gives a typed entry the form and the effect of an [Answer].
func (s *savedFile) answer(was, entry Heading) error {
	heading, title, body := entry.Top(), entry.Title(), entry.Body()
	if title == "" && len(body.Lines) > 0 {
		title, body.Lines = strings.TrimSpace(body.Lines[0].Text), trimBlank(body.Lines[1:])
	}
	if title == "" {
		return refuse(BadInput, "An answer under %s has no words. Give it some, or remove it.", heading.reference())
	}
	if _, _, err := splitText(strings.Join(append([]string{title}, body.Texts()...), "\n")); err != nil {
		return err
	}
	body.SaidOn = Shorten(heading.Title(), longestQuotedLine)
	if was.node != nil {
		s.answered = append(s.answered, heading.ID())
	}
	if heading.IsFact() {
		s.raiseOn(heading, entry, title, body)
		return nil
	}
	entry.node.SetTitle(answerPrefix + title)
	entry.setBody(body)
	s.answers = append(s.answers, entry.ID())
	// A question that was settled or put off in the same edit stays so.
	setAside := heading.State().Turn() == NobodysTurn && (was.node == nil || was.State() != heading.State())
	if heading.State() != Working && !setAside {
		heading.setState(Todo)
	}
	return nil
}

// raiseOn makes a subject of an entry that was typed under a fact, and leaves the fact alone.
func (s *savedFile) raiseOn(fact, entry Heading, title string, body Body) {
	fact.node.Children = slices.DeleteFunc(fact.node.Children, func(child *org.Heading) bool { return child == entry.node })
	subject := Heading{ws: s.Workspace, node: s.doc.NewHeading(1, title)}
	subject.node.Children = entry.node.Children
	s.identify(subject)
	subject.setState(Todo)
	body.Links = append(body.Links, fact.asLink())
	subject.setBody(body)
	s.doc.Headings = append(s.doc.Headings, subject.node)
	s.added = append(s.added, subject.ID())
}

// goOnFrom reads the file as one more save from a buffer that has not seen what became of the last:
// what it typed then still has no id. All that stays, even if it is gone from the file, since a writer may have read it.
func (s *savedFile) goOnFrom(earlier *Workspace) error {
	before := earlier.Index()
	s.nameAgain(earlier.Where(s.isTyped), s.Where(func(h Heading) bool { return s.isTyped(h) && before[h.ID()].node == nil }))
	s.doc.Headings = putBack(s.doc.Headings, earlier.doc.Headings, earlier.Where(s.isTyped))
	for _, heading := range s.Headings() {
		was := before[heading.ID()]
		if was.node == nil {
			continue
		}
		if s.isTyped(heading) {
			heading.standFor(was)
			// Text that is added to it is an answer, as it would be had the file been loaded again.
			text, err := heading.takeTyped(was)
			if len(text) > 0 {
				err = s.answer(Heading{}, s.entryOf(heading, text))
			}
			if err != nil {
				return err
			}
		}
		s.answerOnce(was, heading)
	}
	return nil
}

// answerOnce leaves under a heading the entries that an earlier save typed, and then only what is new.
func (s *savedFile) answerOnce(was, heading Heading) {
	typedUnder := func(parent Heading) []Heading {
		return slices.DeleteFunc(parent.Entries(), func(entry Heading) bool { return !s.isTyped(entry) })
	}
	said, typed := typedUnder(was), typedUnder(heading)
	if len(said) == 0 {
		return
	}
	if len(typed) == 0 && !s.isTyped(heading) && heading.State() == s.base[heading.ID()].State() && heading.State() != was.State() {
		heading.setState(was.State()) // The answers that stay keep their effect.
	}
	unmet := slices.Clone(said)
	for _, entry := range typed {
		unmet = entry.withoutRepeats(unmet)
	}
	typed = slices.DeleteFunc(typed, func(entry Heading) bool {
		return slices.ContainsFunc(said, func(old Heading) bool { return old.ID() == entry.ID() })
	})
	said = slices.DeleteFunc(said, func(old Heading) bool {
		return slices.Contains(unmet, old) && slices.ContainsFunc(typed, func(entry Heading) bool { return entry.completes(old) })
	})
	heading.node.Children = putBack(heading.node.Children, was.node.Children, said)
}

// isTyped reports whether a heading or an entry was not in the file that the editor loaded.
func (s *savedFile) isTyped(heading Heading) bool { return s.base[heading.ID()].node == nil }

// nameAgain gives each typed heading the id of the earlier one with its title or, failing that, with nearly its title.
func (s *savedFile) nameAgain(earlier, typed []Heading) {
	taken, titled := s.Index(), map[string][]Heading{}
	earlier = slices.DeleteFunc(earlier, func(was Heading) bool { return taken[was.ID()].node != nil })
	for _, was := range earlier {
		titled[was.Title()] = append(titled[was.Title()], was)
	}
	typed = slices.DeleteFunc(typed, func(heading Heading) bool {
		same := titled[heading.Title()]
		if len(same) > 0 {
			heading.standFor(same[0])
			taken[same[0].ID()], titled[heading.Title()] = heading, same[1:]
		}
		return len(same) > 0
	})
	earlier = slices.DeleteFunc(earlier, func(was Heading) bool { return taken[was.ID()].node != nil })
	for _, heading := range typed {
		if i := slices.IndexFunc(earlier, func(was Heading) bool { return isCorrection(was.Title(), heading.Title()) }); i >= 0 {
			heading.standFor(earlier[i])
			earlier = slices.Delete(earlier, i, i+1)
		}
	}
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

// standFor makes a typed heading the same one as in an earlier save.
func (h Heading) standFor(earlier Heading) {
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
	s.answered = slices.DeleteFunc(s.answered, func(id ID) bool { return now[id].node == nil || now[id].IsQuestion() && !answered[id] })
	for _, was := range since.Headings() {
		if now[was.ID()].node == nil {
			s.dropped = append(s.dropped, was.ID())
		}
	}
}
