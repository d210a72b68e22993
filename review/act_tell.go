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
	if err := e.setWordingAndFields(fact, act.Wording, false); err != nil {
		return err
	}
	e.finishRewrite(fact, earlier)
	fact.node.SetTag(tagRead, false)
	e.setEvent(verb, "", fact)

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
	if !heading.Same(earlier) {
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
