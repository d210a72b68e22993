package review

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
	ws.setKeyword(keyReview, string(change.encode()))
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
	e.setEvent(ReviewSet, act.Change.Revspec)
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
