package review

// Raise adds a user's own subject, for the writer. It quotes the lines of its places.
type Raise struct {
	Text    string
	Anchors Anchors
	// For addresses it to one writer.
	For WriterName
}

func (act Raise) apply(e *edit) error {
	title, body, err := titleAndBody(act.Text, act.Anchors)
	if err != nil {
		return err
	}
	return e.raise(title, body, act.Anchors).addressTo(act.For)
}

// titleAndBody makes a title and a body of a user's text, and of the places that it is said on.
func titleAndBody(text string, anchors Anchors) (string, Body, error) {
	title, lines, err := splitText(text)
	if err != nil {
		return "", Body{}, err
	}
	if faults := anchors.faults(); len(faults) == 1 {
		return "", Body{}, refuse(BadInput, "%s", faults[0])
	} else if len(faults) > 1 {
		return "", Body{}, &Refusal{Reason: BadInput, Message: "These places cannot be used:", Details: faults}
	}
	return title, Body{Lines: lines, Places: anchors.quotedPlaces()}, nil
}

func (e *edit) raise(title string, body Body, anchors Anchors) Heading {
	subject := e.add(Todo, title)
	subject.setAnchors(anchors)
	subject.setBody(body)
	e.setEvent(Raised, "", subject)
	e.notifyWriter(subject.ID())
	return subject
}
