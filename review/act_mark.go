package review

// MarkRead takes facts and the tour out of the walk, and notes out of this user's. With Undo, they are unread again.
type MarkRead struct {
	IDs  []ID
	Undo bool
}

func (act MarkRead) apply(e *edit) error {
	if act.Undo {
		return e.tagFacts(act.IDs, tagRead, false, MarkedNew)
	}
	return e.tagFacts(act.IDs, tagRead, true, MarkedRead)
}

// Pin keeps facts whatever links to them. With Undo, it lets them go.
type Pin struct {
	IDs  []ID
	Undo bool
}

func (act Pin) apply(e *edit) error {
	if act.Undo {
		return e.tagFacts(act.IDs, tagPinned, false, Unpinned)
	}
	return e.tagFacts(act.IDs, tagPinned, true, MarkedPin)
}

func (e *edit) tagFacts(ids []ID, tag string, on bool, verb Verb) error {
	facts, err := e.findAll(ids)
	if err != nil {
		return err
	}
	for _, fact := range facts {
		switch {
		case fact.IsFact(), tag == tagRead && fact.IsTour():
			fact.node.SetTag(tag, on)
		case tag == tagRead && fact.Top().IsNote():
			fact.Top().setReadBy(e.By.Person, on)
		default:
			return refuse(WrongKind, "%s is not a fact, and only a fact is read or pinned.", fact.reference())
		}
	}
	e.setEvent(verb, "", facts...)
	return nil
}
