package review

import "strings"

// Note adds words for people, which are no work for a writer. It quotes the lines of its places.
type Note struct {
	Text    string
	Anchors Anchors
	// To is the person that it waits on. With none, it is unread for everyone else.
	To Person
}

func (act Note) apply(e *edit) error {
	title, body, err := titleAndBody(act.Text, act.Anchors)
	if err == nil {
		e.note(title, body, act.Anchors, act.To)
	}
	return err
}

func (e *edit) note(title string, body Body, anchors Anchors, to Person) Heading {
	note := e.add(NoState, title)
	note.node.SetProperty(propKind, string(NoteKind))
	if to.Email == "" {
		note.node.SetProperty(propTo, to.Name)
	} else {
		note.node.SetProperty(propTo, strings.TrimSpace(to.String()))
	}
	note.setAnchors(anchors)
	note.setBody(body)
	e.setEvent(LeftNote, "", note)
	return note
}

// becomeWork turns a note into a subject, with its thread.
func (h Heading) becomeWork() {
	h.keepRepliesPublic()
	for d := range h.details() {
		if d.isReadMark() {
			h.node.SetProperty(d.name, "")
		}
	}
	h.setSuggestion(nil) // Its words have it, and what to make of them is now the writer's to say.
	h.node.SetProperty(propTo, "")
	h.node.SetProperty(propKind, "")
	h.setState(Todo)
}
