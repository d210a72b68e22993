package review

import (
	"slices"
	"time"

	"git-ws/org"
)

// threeWay is one heading as the base and the two sides have it.
type threeWay struct{ base, a, b Heading }

// changed says which sides have changed a part, unless they agree on it.
func (t threeWay) changed(part func(Heading) string) (a, b bool) {
	was, inA, inB := part(t.base), part(t.a), part(t.b)
	return inA != inB && inA != was, inA != inB && inB != was
}

// heading merges one that both sides have. An entry can come back as two, when both reworded it.
func (m merger) heading(parent, base, a, b *org.Heading) []*org.Heading {
	switch {
	case same(a, b) || same(base, b):
		return []*org.Heading{a.Clone()}
	case same(base, a):
		return []*org.Heading{b.Clone()}
	case base == nil:
		base = m.into.doc.NewHeading(a.Level(), "")
	}
	t := threeWay{Heading{m.base, base, parent}, Heading{m.a.Workspace, a, parent}, Heading{m.b.Workspace, b, parent}}
	merged := Heading{m.into, a.Clone(), parent}
	merged.node.Children = m.siblings(merged.node, base.Children, a.Children, b.Children)
	was, inA, inB, bIsLater := t.base.details(), t.a.details(), t.b.details(), m.bIsLater(merged.ID(), anyEvent)
	merged.takeDetails(t.b, func(d detail) bool { return inB[d] != was[d] && (inA[d] == was[d] || bIsLater) })
	merged.carryLinks(t.base, t.b)
	m.state(merged, t)

	kept := m.wording(merged, t)
	switch {
	case kept == nil:
	case parent != nil:
		return []*org.Heading{kept, merged.node}
	case !slices.ContainsFunc(merged.node.Children, func(child *org.Heading) bool { return idOf(child) == idOf(kept) }):
		merged.node.Children = append(merged.node.Children, kept)
	}
	return []*org.Heading{merged.node}
}

func mayChangeState(event Event) bool {
	return !slices.Contains([]Verb{Prioritized, FieldsSet, Reworded, Reordered, Commented}, event.Verb)
}

func (m merger) state(merged Heading, t threeWay) {
	inA, inB := t.changed(func(h Heading) string { return h.node.State() + " " + h.HeldBy().String() })
	awaitsA, awaitsB := awaitsWriter(t.a, t.b, t.base), awaitsWriter(t.b, t.a, t.base)
	winner := t.a
	switch {
	case (awaitsA && inB || awaitsB && inA) && (t.a.State() != Working || t.b.State() != Working):
		// An answer wins over a change that was made without seeing it.
		if staysHeld(t.b, inB, t.a) {
			winner = t.b
		} else if !staysHeld(t.a, inA, t.b) {
			merged.reopen()
			return
		}
	case inA && inB:
		byPersonA, byPersonB := m.a.stateSetByUser(t.a), m.b.stateSetByUser(t.b)
		if byPersonB && !byPersonA || byPersonA == byPersonB && m.bIsLater(merged.ID(), mayChangeState) {
			winner = t.b
		}
	case inB:
		winner = t.b
	}
	merged.node.SetState(winner.node.State())
	merged.node.SetProperty(propHeldBy, winner.node.Property(propHeldBy))
}

// staysHeld reports whether a side holds a question that its writer has not let go of on the other side.
func staysHeld(side Heading, tookItUp bool, other Heading) bool {
	return side.State() == Working && (tookItUp || other.State().Turn() == NobodysTurn)
}

// awaitsWriter reports whether a side has an answer that is new to the other, and that nobody has dealt with.
func awaitsWriter(side, other, base Heading) bool {
	if side.State().Turn() != WritersTurn && side.State() != Noted {
		return false
	}
	known := SetOf(IDsOf(slices.Concat(other.Answers(), base.Answers())))
	return slices.ContainsFunc(side.Answers(), func(answer Heading) bool { return !known[answer.ID()] })
}

func (f fork) stateSetByUser(question Heading) bool {
	if entry, found := f.last(question.ID(), mayChangeState); found {
		return entry.By.IsUser()
	}
	return question.State().Turn() == NobodysTurn
}

// wording merges the title and the body. If both sides changed the same one, the
// later wording wins whole, and the other is returned as an entry.
func (m merger) wording(merged Heading, t threeWay) (kept *org.Heading) {
	title, body := titleAspect(), bodyAspect()
	titleInA, titleInB := t.changed(title.of)
	bodyInA, bodyInB := t.changed(body.of)
	if conflict := titleInA && titleInB || bodyInA && bodyInB; !conflict {
		if titleInB {
			title.take(merged, t.b)
		}
		if bodyInB {
			body.take(merged, t.b)
		}
		return nil
	}

	loser, losing := t.b, m.b
	bWins := m.b.lastWording(t.b).At.After(m.a.lastWording(t.a).At)
	if t.a.isAsPulled() != t.b.isAsPulled() {
		bWins = t.a.isAsPulled()
	}
	if bWins {
		loser, losing = t.a, m.a
		title.take(merged, t.b)
		body.take(merged, t.b)
	}
	if loser.isAsPulled() {
		return nil // The forge has these words, or has replaced them.
	}
	if loser.Title() == merged.Title() && normalized(loser.elements(isWordingElement)) == normalized(merged.elements(isWordingElement)) {
		return nil // They differ only in when, or by whom, the same was written.
	}
	return m.asEntry(loser, losing.lastWording(loser))
}

// lastWording is the history entry that gave a heading its present words, as far as is known.
func (f fork) lastWording(heading Heading) HistoryEntry {
	verbs := []Verb{Asked, Told, Toured, Raised, LeftNote, HeldBack, Rewrote, Planned, Reworded, Edited, Undid, Followed}
	if entry, found := f.last(heading.ID(), func(event Event) bool { return slices.Contains(verbs, event.Verb) }); found {
		return entry
	}
	return HistoryEntry{At: heading.At(), By: Actor{Person: heading.Person(), Writer: heading.Writer()}}
}

// asEntry keeps a wording under an id that every clone would choose. A person's words become an answer.
func (m merger) asEntry(wording Heading, by HistoryEntry) *org.Heading {
	prefix := writerEntryPrefix
	if by.By.IsUser() || wording.IsSubject() {
		prefix = answerPrefix
	}
	entry := m.into.doc.NewHeading(2, prefix+wording.Title())
	entry.SetProperty(propID, string(DigestOf(string(wording.ID())+wording.Title()+bodyAspect().of(wording))))
	copyWording(entry, wording)
	if by.By.IsUser() && by.By.Person != (Person{}) {
		entry.SetProperty(propWriter, "")
		entry.SetProperty(propBy, by.By.Person.String())
		entry.SetProperty(propAt, by.At.UTC().Format(time.RFC3339))
	}
	return entry
}
