package review

// Drop removes questions in any state, facts or entries, with the links to them and the quotes of their words.
type Drop struct{ IDs []ID }

func (act Drop) apply(e *edit) error {
	headings, err := e.findAll(act.IDs)
	if err != nil {
		return err
	}
	for _, heading := range headings {
		e.notifyHolder(heading)
		if err := e.rejectOpenProposal(heading, ""); err != nil {
			return err
		}
	}
	e.setEvent(Dropped, "", headings...)
	e.remove(headings...)
	return nil
}

// Delete removes what a writer may tidy away: a settled question, a fact that
// is not pinned, or a writer's entry.
type Delete struct{ ID ID }

func (act Delete) apply(e *edit) error {
	heading, err := e.Find(act.ID)
	switch {
	case err != nil:
		return err
	case heading.Top().State() == Other:
		return refuse(NotDeletable, "%s is %s, and only the user removes it or any part of it.", heading.Top().reference(), heading.Top().describeKind())
	case heading.Top().IsPlan():
		return refuse(NotDeletable, "%s is a plan, and only the user removes it or any part of it.", heading.Top().reference())
	case heading.IsPinned():
		return pinned(heading)
	case heading.Kind() == AnswerKind, heading.IsEntry() && heading.node.Property(propReworded) != "":
		return refuse(NotDeletable, "%s is the user's answer, and only the user removes it.", heading.reference())
	case heading.IsQuestion() && heading.State() != Done:
		return refuse(NotDeletable, "%s is not settled, and only the user removes an open question.", heading.reference())
	}
	e.setEvent(Dropped, "", heading)
	e.remove(heading)
	return nil
}
