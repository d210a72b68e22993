package review

import "slices"

// deepestPart is how many times work can be handed on.
const deepestPart = 3

// Delegate hands a part of the held question to another writer, as a question that is linked with it.
type Delegate struct {
	To      WriterName
	Wording Wording
	// Delegates are the writers that the user lets this one hand work to.
	Delegates []WriterName
}

func (act Delegate) apply(e *edit) error {
	writerView := e.writerView()
	if !slices.Contains(act.Delegates, act.To) {
		return act.notADelegate()
	}
	whole, holds := writerView.Held()
	if !holds {
		return refuse(HoldsNone, "You hold no question to hand on a part of.")
	}
	wholes := whole.ancestors()
	if act.To == e.By.Writer || slices.ContainsFunc(wholes, func(w Heading) bool { return w.Asker() == act.To }) {
		return refuse(CannotDelegate, "This work came from %s, and cannot go back there.", act.To)
	}
	if len(wholes) >= deepestPart {
		return refuse(CannotDelegate, "This work has been handed on %d times, which is the limit.", deepestPart)
	}

	part := e.add(Todo, act.Wording.Label)
	part.node.SetProperty(propPartOf, string(whole.ID()))
	part.node.SetPriority(whole.node.Priority())
	if err := part.setWording(act.Wording, true); err != nil {
		return err
	}
	if err := part.addressTo(act.To); err != nil {
		return err
	}
	part.addLinks(whole.asLink())
	whole.addLinks(part.asLink())
	whole.setAsker(e.By.Writer)
	e.Record.Awaits = append(slices.Clip(e.Record.Awaits), part.asLink())
	e.Record.Turn.Progress = true
	e.setEvent(Delegated, "", part)
	e.outcome.Event.Related = []ID{whole.ID()}
	return nil
}

func (act Delegate) notADelegate() error {
	if len(act.Delegates) == 0 {
		return refuse(CannotDelegate, "The user has given you no writer to delegate to.")
	}
	return refuse(CannotDelegate, "%s is not among your delegates: %s.", shortQuote(string(act.To)), JoinWriters(act.Delegates))
}
