package workspace

import (
	"slices"

	"git-ws/review"
)

// DeliveryStatus says how a writer will hear of something.
type DeliveryStatus string

// How a writer will hear. The zero value means that there is nothing to hear.
const (
	Woken      DeliveryStatus = "woken"
	HearsNext  DeliveryStatus = "next step"
	HearsLater DeliveryStatus = "later"
	Asleep     DeliveryStatus = "asleep" // idle, and only its own terminal can wake it
	Limited    DeliveryStatus = "rate-limited"
	NotRunning DeliveryStatus = "not running"
)

// soonestFirst orders the ways of hearing.
var soonestFirst = []DeliveryStatus{Woken, HearsNext, HearsLater, Asleep, Limited, NotRunning}

// Delivery says which writer will hear of something, and how.
type Delivery struct {
	Status DeliveryStatus `json:"status"`
	// Writer is "" when none is known.
	Writer review.WriterName `json:"writer"`
	// Client and Conversation say what to resume, for a writer that is not running. They may be "".
	Client       review.WriterName `json:"client,omitempty"`
	Conversation Conversation      `json:"conversation,omitempty"`
}

// Deliveries says how each running writer would hear of new work or, with none
// running, which conversation was the last. A name narrows it to that writer.
func (w *Workspace) Deliveries(name review.WriterName) ([]Delivery, error) {
	table, err := w.repo.roster()
	if err != nil {
		return nil, err
	}
	meant := func(b binding) bool { return b.Workspace == w.name && (name == "" || b.Writer == name) }
	var deliveries []Delivery
	for _, id := range table.where(func(s *sessionState) bool { return meant(s.binding) }) {
		status, err := w.repo.deliveryStatus(id, table.Sessions[id])
		if err != nil {
			return nil, err
		}
		deliveries = append(deliveries, Delivery{Status: status, Writer: table.Sessions[id].Writer})
	}
	if len(deliveries) > 0 {
		return deliveries, nil
	}

	gone, last := Delivery{Status: NotRunning, Writer: name}, binding{}
	for conversation, had := range table.Bindings {
		if meant(had) && had.Since.After(last.Since) {
			gone.Writer, gone.Client, gone.Conversation, last = had.Writer, had.Client, conversation, had
		}
	}
	return []Delivery{gone}, nil
}

func (r *Repo) deliveryStatus(id SessionID, session *sessionState) (DeliveryStatus, error) {
	switch session.Activity {
	case Waiting:
		return Woken, nil
	case RateLimited:
		return Limited, nil
	case Idle:
		if watched, err := r.state.isHeld(id.waiterLock(session.Conversation)); err != nil || !watched {
			return Asleep, err
		}
		return Woken, nil
	default:
		return HearsLater, nil
	}
}

// deliveryOf says how a change to a question will reach a writer: its holder, or whichever is soonest.
func (w *Workspace) deliveryOf(question review.Heading) (Delivery, error) {
	holder := question.HeldBy().Writer
	deliveries, err := w.Deliveries(holder)
	if err != nil {
		return Delivery{}, err
	}
	soonest := slices.MinFunc(deliveries, func(a, b Delivery) int {
		return slices.Index(soonestFirst, a.Status) - slices.Index(soonestFirst, b.Status)
	})
	if holder != "" && soonest.Status == HearsLater {
		soonest.Status = HearsNext
	}
	return soonest, nil
}

// Nudge has every running writer told the goal and what is left, whatever it was told before.
func (w *Workspace) Nudge() ([]Delivery, error) {
	deliveries, err := w.Deliveries("")
	for i, delivery := range deliveries {
		switch delivery.Status {
		case NotRunning:
			continue
		case HearsLater:
			deliveries[i].Status = HearsNext
		case Limited:
			deliveries[i].Status = Woken
		default:
		}
		if err := w.nudge(delivery.Writer); err != nil {
			return nil, err
		}
	}
	return deliveries, err
}

func (w *Workspace) nudge(writer review.WriterName) error {
	return w.updateRecord(writer, func(record *review.Record) { record.Nudged = true })
}

func (w *Workspace) updateRecord(writer review.WriterName, change func(*review.Record)) error {
	return update(w.repo.state, w.recordFile(writer), func(record *review.Record) error {
		change(record)
		return nil
	})
}
