package review

// Raise adds a user's own subject, for the writer. It quotes the lines of its places.
type Raise struct {
	Text    string
	Anchors Anchors
	// For addresses it to one writer.
	For WriterName
}

func (act Raise) apply(e *edit) error {
	title, lines, err := splitText(act.Text)
	if err != nil {
		return err
	}
	if faults := act.Anchors.faults(); len(faults) == 1 {
		return refuse(BadInput, "%s", faults[0])
	} else if len(faults) > 1 {
		return &Refusal{Reason: BadInput, Message: "These places cannot be used:", Details: faults}
	}
	places := act.Anchors.places()
	for i, anchor := range act.Anchors.Found {
		places[i].Quote = anchor.Lines
	}
	return e.raise(title, Body{Lines: lines, Places: places}, act.Anchors).addressTo(act.For)
}

func (e *edit) raise(title string, body Body, anchors Anchors) Heading {
	subject := e.add(Todo, title)
	subject.setAnchors(anchors)
	subject.setBody(body)
	e.did(Raised, "", subject)
	e.tell(subject.ID())
	return subject
}
