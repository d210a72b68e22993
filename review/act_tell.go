package review

// Tell adds a writer's fact, or with an ID rewrites that one.
type Tell struct {
	ID      ID
	Wording Wording
	// About names a question. It and the fact get a link to each other.
	About ID
}

func (act Tell) apply(e *edit) error {
	fact, verb, err := act.fact(e)
	if err != nil {
		return err
	}
	earlier := Heading{ws: e.Workspace, node: fact.node.Clone()}
	if err := e.wordWithFields(fact, act.Wording, false); err != nil {
		return err
	}
	if fact.Org() != earlier.Org() {
		if earlier.node.Property(propReworded) != "" {
			e.keepWording(fact, earlier)
		}
		e.sign(fact)
	}
	fact.node.SetTag(tagRead, false)
	for _, heading := range e.Headings() {
		heading.relink(fact.asLink())
	}
	e.did(verb, "", fact)

	if act.About != "" {
		question, err := e.writersQuestion(act.About)
		if err != nil {
			return err
		}
		question.addLinks(fact.asLink())
		fact.addLinks(question.asLink())
		e.outcome.Event.Related = []ID{question.ID()}
	}
	return nil
}

func (act Tell) fact(e *edit) (Heading, Verb, error) {
	if act.ID == "" {
		return e.add(NoState, act.Wording.Label), Told, nil
	}
	fact, err := e.Find(act.ID)
	if err == nil && !fact.IsFact() {
		err = refuse(WrongKind, "%s is not a fact.", fact.reference())
	} else if err == nil && fact.IsPinned() {
		err = pinned(fact)
	}
	return fact, Rewrote, err
}

func pinned(fact Heading) error {
	return refuse(Pinned, "The user has pinned %s, and only the user changes or removes it.", fact.reference())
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
		return refuse(NotDeletable, "%s is %s, and only the user removes it or any part of it.", heading.Top().reference(), heading.Top().aKind())
	case heading.Top().IsPlan():
		return refuse(NotDeletable, "%s is a plan, and only the user removes it or any part of it.", heading.Top().reference())
	case heading.IsPinned():
		return pinned(heading)
	case heading.Kind() == AnswerKind, heading.IsEntry() && heading.node.Property(propReworded) != "":
		return refuse(NotDeletable, "%s is the user's answer, and only the user removes it.", heading.reference())
	case heading.IsQuestion() && heading.State() != Done:
		return refuse(NotDeletable, "%s is not settled, and only the user removes an open question.", heading.reference())
	}
	e.did(Dropped, "", heading)
	e.remove(heading)
	return nil
}
