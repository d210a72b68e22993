package review

import "strings"

// keyReview holds the change under review, on one line, so that it merges as a whole.
const keyReview = "REVIEW"

// Review is the change under review as it was when it was chosen, or the zero Change. Its tip is
// the commit that was then checked out, if it runs to the working tree. No writer is steered by it.
func (ws *Workspace) Review() Change {
	line, _ := ws.doc.Keyword(keyReview)
	var change Change
	take := func(name string) (value string) {
		if i := strings.LastIndex(line, " :"+name+" "); i >= 0 {
			line, value = line[:i], line[i+len(name)+len(" : "):]
		}
		return strings.TrimSpace(value)
	}
	change.Tip, change.Base = Hash(take("tip")), Hash(take("base"))
	change.Branch, change.Owner = parseBranch(take("branch"))
	if change.Revspec = strings.TrimSpace(line); change.Revspec == "" {
		return Change{}
	}
	return change
}

func (ws *Workspace) setReview(change Change) {
	if change.Revspec == "" {
		ws.doc.SetKeywords(keyReview)
		return
	}
	line := change.Revspec
	for _, part := range [][2]string{{"branch", change.spellBranch()}, {"base", string(change.Base)}, {"tip", string(change.Tip)}} {
		if part[1] != "" {
			line += " :" + part[0] + " " + part[1]
		}
	}
	ws.doc.SetKeywords(keyReview, line)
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
	if chosen == base || other != base && m.bIsLater(reviewHistory) {
		chosen = other
	}
	if len(m.into.doc.Keywords(keyReview)) > 1 || m.into.Review() != chosen {
		m.into.setReview(chosen)
	}
}

// reviewHistory is where a fork has the acts that chose its review. No heading has such an id.
const reviewHistory ID = "\n" + keyReview
