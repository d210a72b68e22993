package review

// MarkRead takes facts out of the walk. With Undo, they are unread again.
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
		if !fact.IsFact() {
			return refuse(WrongKind, "%s is not a fact, and only a fact is read or pinned.", fact.reference())
		}
		fact.node.SetTag(tag, on)
	}
	e.did(verb, "", facts...)
	return nil
}
