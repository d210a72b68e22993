package review

import "cmp"

// Assign addresses a question to one writer, or with none opens it to all again.
// Another writer that holds it has to let go. A note becomes a subject.
type Assign struct {
	ID ID
	To WriterName
}

func (act Assign) apply(e *edit) error {
	if target, err := e.Find(act.ID); err == nil && target.Top().IsNote() {
		e.accept(target.Top().ID())
		target.Top().becomeWork()
	}
	questions, err := e.questionsOr(HeldKind, act.ID)
	if err != nil {
		return err
	}
	question := questions[0]
	if err := question.addressTo(act.To); err != nil {
		return err
	}
	if act.To == "" {
		question.node.SetProperty(propAsker, "")
	} else if question.State() == Working && question.HeldBy() != (Holder{act.To, e.By.Person.Email}) {
		question.setState(Todo)
	}
	if question.State() == Todo {
		e.notifyWriter(question.ID())
	}
	e.setEvent(Assigned, cmp.Or(string(act.To), "any writer"), question)
	return nil
}

// For names the one writer that may take a question up, if it is addressed to one.
func (h Heading) For() WriterName { return WriterName(h.node.Property(propFor)) }

func (h Heading) addressTo(writer WriterName) error {
	if writer != "" {
		if _, err := ParseWriterName(string(writer)); err != nil {
			return err
		}
	}
	h.node.SetProperty(propFor, string(writer))
	return nil
}

// Asker names the writer that an answer goes back to: the last that handed the question over.
func (h Heading) Asker() WriterName {
	return cmp.Or(WriterName(h.node.Property(propAsker)), h.Writer())
}

// setAsker writes the name down only where the wording does not give it.
func (h Heading) setAsker(writer WriterName) {
	if writer == h.Writer() {
		writer = ""
	}
	h.node.SetProperty(propAsker, string(writer))
}
