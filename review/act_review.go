package review

import "strings"

// keyReview holds the change under review, on one line, so that it merges as a whole.
const keyReview = "REVIEW"

// Review is the change under review as it was when it was chosen, or the zero Change. Its tip is
// the commit that was then checked out, if it runs to the working tree. No writer is steered by it.
func (ws *Workspace) Review() Change {
	line, _ := ws.doc.Keyword(keyReview)
	return parseChange(labelled(line))
}

func (ws *Workspace) setReview(change Change) {
	if change.Revspec == "" {
		change = Change{}
	}
	ws.setKeyword(keyReview, string(change.spell()))
}

// labelled is a line that ends in values with names, as in "main... :base HASH".
type labelled string

func (l labelled) with(name, value string) labelled {
	if value == "" {
		return l
	}
	return l + labelled(" :"+name+" "+value)
}

// take cuts off the last value, if it has that name.
func (l *labelled) take(name string) (value string) {
	label := " :" + name + " "
	if i := strings.LastIndex(string(*l), label); i >= 0 {
		*l, value = (*l)[:i], string((*l)[i+len(label):])
	}
	return strings.TrimSpace(value)
}

func (c Change) spell() labelled {
	return labelled(c.Revspec).with("branch", c.spellBranch()).with("base", string(c.Base)).with("tip", string(c.Tip))
}

func parseChange(line labelled) (change Change) {
	change.Tip = Hash(line.take("tip"))
	change.Base = Hash(line.take("base"))
	change.Branch, change.Owner = parseBranch(line.take("branch"))
	if change.Revspec = strings.TrimSpace(string(line)); change.Revspec == "" {
		return Change{}
	}
	return change
}

// SetReview chooses the change under review. To choose the same one again changes nothing, however far it has moved.
type SetReview struct{ Change Change }

func (act SetReview) apply(e *edit) error {
	if err := checkEncoding("The revspec", act.Change.Revspec+act.Change.Branch); err != nil {
		return err
	}
	if !act.Change.IsSameAs(e.Review()) {
		e.setReview(act.Change)
	}
	e.did(ReviewSet, act.Change.Revspec)
	return nil
}

// mergeReview keeps one review: the one that a side has changed or, if both have, the later.
func (m merger) mergeReview() {
	base, chosen, other := m.base.Review(), m.a.Review(), m.b.Review()
	if chosen == base || other != base && m.bIsLater(reviewHistory, anyEvent) {
		chosen = other
	}
	if len(m.into.doc.Keywords(keyReview)) > 1 || m.into.Review() != chosen {
		m.into.setReview(chosen)
	}
}
