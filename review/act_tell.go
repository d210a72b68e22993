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
	earlier := fact.clone()
	if err := e.wordWithFields(fact, act.Wording, false); err != nil {
		return err
	}
	e.finishRewrite(fact, earlier)
	fact.node.SetTag(tagRead, false)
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

// finishRewrite signs a fact or a tour that a writer has changed, makes it unread, and updates the links to it.
// If a user had reworded it, their words stay as an entry.
func (e *edit) finishRewrite(heading, earlier Heading) {
	if heading.Org() != earlier.Org() {
		if earlier.node.Property(propReworded) != "" {
			e.keepWording(heading, earlier)
		}
		e.sign(heading)
		heading.node.SetTag(tagRead, false)
	}
	for _, other := range e.Headings() {
		other.relink(heading.asLink())
	}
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
