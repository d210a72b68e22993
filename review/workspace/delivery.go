package workspace

import "git-ws/review"

// DeliveryStatus says how a writer will hear of something.
type DeliveryStatus string

// How a writer will hear. The zero value means that there is nothing to hear.
const (
	Woken      DeliveryStatus = "woken"
	HearsNext  DeliveryStatus = "next step"
	HearsLater DeliveryStatus = "later"
	NotRunning DeliveryStatus = "not running"
)

// Delivery says which writer will hear of something, and how.
type Delivery struct {
	Status DeliveryStatus
	// Writer is "" when none is running and the question is nobody's in particular.
	Writer review.WriterName
}

// deliveryTo says how a writer will hear; with no name, whichever is quickest.
func (w *Workspace) deliveryTo(name review.WriterName) (Delivery, error) {
	sessions, err := w.liveSessions()
	delivery := Delivery{Status: NotRunning, Writer: name}
	for _, session := range sessions {
		switch {
		case name != "" && session.Writer != name:
		case session.Activity == Waiting:
			return Delivery{Status: Woken, Writer: session.Writer}, nil
		case name != "":
			delivery = Delivery{Status: HearsNext, Writer: name}
		case delivery.Status == NotRunning:
			delivery = Delivery{Status: HearsLater, Writer: session.Writer}
		}
	}
	return delivery, err
}

// Nudge has every running writer told the goal and what is left, whatever it was told before.
func (w *Workspace) Nudge() ([]Delivery, error) {
	sessions, err := w.liveSessions()
	if err != nil {
		return nil, err
	}
	if len(sessions) == 0 {
		return []Delivery{{Status: NotRunning}}, nil
	}
	var deliveries []Delivery
	for _, session := range sessions {
		delivery, err := w.deliveryTo(session.Writer)
		if err != nil {
			return nil, err
		}
		if err := w.nudge(session.Writer); err != nil {
			return nil, err
		}
		deliveries = append(deliveries, delivery)
	}
	return deliveries, nil
}

func (w *Workspace) nudge(writer review.WriterName) error {
	return update(w.repo.state, w.recordFile(writer), func(record *review.Record) error {
		record.Nudged = true
		return nil
	})
}
