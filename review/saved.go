package review

import (
	"slices"
	"strings"

	"git-ws/org"
)

// savedFile is a file from an editor, on its way to being the workspace that the user meant.
type savedFile struct {
	*edit
	base   map[ID]Heading
	taken  map[ID]bool
	lifted []lifted
	// keptEarlier is for [ParsedEdit.KeptEarlier].
	keptEarlier bool
	// changed, added and dropped are questions and facts. Answered are those
	// that the user had a say on, and answers the entries that this made.
	changed, added, dropped, answered, answers []ID
}

func (s *savedFile) readHeadings(base *Workspace) error {
	untangle(s.doc.Headings)
	s.repairSplits()
	s.lifted = s.unnest(unnesting{standsAlone: s.standsAlone, stays: oldNotes(base)})
	if err := s.separateCopies(); err != nil {
		return err
	}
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

// linkLifted links each task to the heading that it was typed under, once that has its id for good.
func (s *savedFile) linkLifted() {
	for _, task := range s.lifted {
		if s.isTyped(task.heading) {
			task.heading.addLinks(task.from.asLink())
		}
	}
}

func untangle(nodes []*org.Heading) {
	for _, node := range nodes {
		node.Untangle()
		untangle(node.Children)
	}
}

// standsAlone reports whether a nested heading is a task, or was a level-1 heading until it was demoted.
func (s *savedFile) standsAlone(node *org.Heading, _ Heading) bool {
	was := s.base[idOf(node)]
	return node.State() != "" || was.node != nil && !was.IsEntry()
}

// oldNotes picks the nested headings that are no entries, and that the base has just so. Nobody typed them in this edit.
func oldNotes(base *Workspace) func(node *org.Heading, top Heading) bool {
	type note struct {
		under              ID
		level              int
		state, title, body string
	}
	noteOf := func(node *org.Heading, top Heading) note {
		return note{top.ID(), node.Level(), node.State(), node.Title(), normalized(node.Body())}
	}
	old := map[note]bool{}
	for _, top := range base.Headings() {
		for _, under := range top.subtree()[1:] {
			if !isEntry(under.node) {
				old[noteOf(under.node, top)] = true
			}
		}
	}
	return func(node *org.Heading, top Heading) bool { return len(old) > 0 && old[noteOf(node, top)] }
}

// identify returns a heading as it was. One that is new gets an id and the user's name instead.
func (s *savedFile) identify(heading Heading) (was Heading, existed bool) {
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
		return s.readAnswers(Heading{}, heading)
	case was.Same(heading) || sameLines(was.Org(), heading.Org()):
		*heading.node = *was.node.Clone()
		for _, entry := range heading.Entries() {
			s.identify(entry)
		}
		return nil
	case was.State() != heading.State():
		heading.setState(heading.State()) // It is held no longer.
	}
	s.changed = append(s.changed, heading.ID())
	return s.readAnswers(was, heading)
}

// sameLines passes over the ends of lines, which editors change at will.
func sameLines(one, other string) bool {
	return slices.EqualFunc(slices.Collect(strings.Lines(one)), slices.Collect(strings.Lines(other)), func(a, b string) bool {
		return strings.TrimRight(a, " \t\r\n") == strings.TrimRight(b, " \t\r\n")
	})
}

// readAnswers makes answers of what was typed under a heading, and passes them on.
func (s *savedFile) readAnswers(was, heading Heading) error {
	var typed, answers []Heading
	for _, part := range heading.WithEntries() {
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
	said := map[*org.Heading]bool{}
	for _, answer := range append(answers, typed...) {
		if err := s.answer(was, answer); err != nil {
			return err
		}
		said[answer.node] = true
	}
	if !heading.keepsAnswers() { // They have become subjects.
		heading.node.Children = slices.DeleteFunc(heading.node.Children, func(child *org.Heading) bool { return said[child] })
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
	if was.Title() != now.Title() || normalized(was.elements(isWordingElement)) != normalized(now.elements(isWordingElement)) {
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
	if !heading.keepsAnswers() {
		s.raiseOn(heading, entry, title, body)
		return nil
	}
	entry.node.SetTitle(answerPrefix + title)
	entry.setBody(body)
	s.answers = append(s.answers, entry.ID())
	// A question that was settled or put off in the same edit stays so.
	setAside := heading.State().Turn() == NobodysTurn && (was.node == nil || was.State() != heading.State())
	if heading.State() != Working && !setAside {
		heading.reopen()
	}
	if heading.IsNote() {
		heading.setReadBy(s.By.Person, true)
	}
	return nil
}

// raiseOn makes a subject of an entry that was typed under a fact.
func (s *savedFile) raiseOn(fact, entry Heading, title string, body Body) {
	subject := Heading{ws: s.Workspace, node: s.doc.NewHeading(1, title)}
	s.identify(subject)
	subject.takeDetails(entry, func(detail) bool { return true })
	subject.setState(Todo)
	body.Links = append(body.Links, fact.asLink())
	subject.setBody(body)
	s.doc.Headings = append(s.doc.Headings, subject.node)
	s.added = append(s.added, subject.ID())
}
