package review

import "slices"

// HoldBack is an act whose new subject, if it raises one, is kept from every writer until [Send].
type HoldBack struct{ Act Act }

func (act HoldBack) apply(e *edit) error {
	if err := act.Act.apply(e); err != nil || e.outcome.Event.Verb != Raised {
		return err
	}
	subject, _ := e.Get(e.outcome.Event.IDs[0])
	subject.node.SetProperty(propKind, string(HeldKind))
	e.outcome.Event.Verb, e.outcome.ForWriter = HeldBack, nil
	return nil
}

// IsUsersToSend reports whether the heading is a subject that the user holds back. A teammate's is theirs to send.
func (h Heading) IsUsersToSend() bool { return h.State() == Unsent && h.Person().Is(h.ws.user) }

// Send hands the subjects that the user holds back to the writer.
type Send struct {
	// Agreed, unless nil, are those that the user was told would go.
	Agreed []ID
}

func (act Send) apply(e *edit) error {
	subjects := e.Where(func(h Heading) bool {
		return h.IsUsersToSend() && (act.Agreed == nil || slices.Contains(act.Agreed, h.ID()))
	})
	for _, subject := range subjects {
		subject.node.SetProperty(propKind, "")
		subject.setState(Todo)
		e.notifyWriter(subject.ID())
	}
	e.setEvent(Sent, "", subjects...)
	return nil
}
