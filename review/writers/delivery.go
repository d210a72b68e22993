package writers

import (
	"cmp"
	"slices"

	"git-ws/review"
	"git-ws/review/workspace"
)

// DeliveryStatus says when a writer will hear of a user's act.
type DeliveryStatus string

// How a writer will hear. The zero value means that there is nothing to hear.
const (
	Woken      DeliveryStatus = "woken"
	HearsNext  DeliveryStatus = "next step"
	HearsLater DeliveryStatus = "later"
	Asleep     DeliveryStatus = "asleep" // idle, and only its own terminal can wake it
	Limited    DeliveryStatus = "rate-limited"
	NotRunning DeliveryStatus = "not running"
	Resumed    DeliveryStatus = "resumed" // it was not running, and ws.autoRun has started it
)

func bySoonest(a, b Delivery) int {
	order := []DeliveryStatus{Woken, HearsNext, HearsLater, Asleep, Limited, NotRunning}
	return slices.Index(order, a.Status) - slices.Index(order, b.Status)
}

// Delivery says which writer will hear of something, and how.
type Delivery struct {
	Status DeliveryStatus `json:"status"`
	// Writer is "" when none is known.
	Writer review.WriterName `json:"writer"`
	// Client and Conversation say what to resume, for a writer that is not running. They may be "".
	Client       review.WriterName `json:"client,omitempty"`
	Conversation Conversation      `json:"conversation,omitempty"`
	// Runnable means that [Start] knows how to start that writer.
	Runnable bool `json:"runnable,omitempty"`
	// Failure says why ws.autoRun could not, or what is wrong with its settings.
	Failure string `json:"failure,omitempty"`

	run        bool // it is running, and a runner can cut its turn short
	awaitsPlan bool // a decision on its plan lets it go on
}

// Words says how the writer will hear, or "" if there is nothing to hear.
// An interface adds its own way to start a writer that is not running, or to send on one that is rate-limited.
func (d Delivery) Words() string {
	switch writer := string(d.Writer); d.Status {
	case Woken:
		return writer + " was woken."
	case HearsNext:
		return writer + " is working, and will hear it at its next step."
	case HearsLater:
		return writer + " is busy, and will hear it later, as its turn ends."
	case Asleep:
		return writer + " is idle and cannot be woken from here. It will hear it later, when you next type to it."
	case Limited:
		return writer + " is rate-limited, and will hear it later."
	case Resumed:
		return writer + " was not running, and has been started."
	case NotRunning:
		if d.Failure != "" {
			return writer + " is not running, and could not be started: " + d.Failure
		} else if writer == "" {
			return "No writer is running."
		}
		return writer + " is not running."
	}
	return ""
}

// Deliveries says how each running writer would hear of new work or, with none
// running, which conversation was the last. A name narrows it to that writer.
func Deliveries(ws *workspace.Workspace, name review.WriterName) ([]Delivery, error) {
	table, err := loadRoster(ws.Repo())
	if err != nil {
		return nil, err
	}
	var deliveries []Delivery
	for _, id := range table.where(func(s *sessionState) bool { return s.isOf(ws.Name(), name) }) {
		status, err := deliveryStatus(ws.Repo(), id, table.Sessions[id])
		if err != nil {
			return nil, err
		}
		session := table.Sessions[id]
		deliveries = append(deliveries, Delivery{Status: status, Writer: session.Writer, run: session.Run != nil, awaitsPlan: session.Activity == AwaitsPlan})
	}
	if len(deliveries) > 0 {
		return deliveries, nil
	}

	conversation, last := table.lastBinding(ws.Name(), name)
	gone := Delivery{Status: NotRunning, Writer: cmp.Or(last.Writer, name), Client: last.Client, Conversation: conversation}
	if gone.Writer != "" {
		profile, err := LoadProfile(ws.Repo(), gone.Writer)
		if err != nil {
			return nil, err
		}
		gone.Runnable, gone.Failure = profile.withLastAgent(last).CanRun(), profile.Fault()
	}
	return []Delivery{gone}, nil
}

func deliveryStatus(repo *workspace.Repo, id SessionID, session *sessionState) (DeliveryStatus, error) {
	switch session.Activity {
	case Waiting, Starting:
		return Woken, nil
	case RateLimited:
		return Limited, nil
	case Idle:
		if session.Run != nil {
			return Woken, nil
		}
		if watched, err := repo.State().IsHeld(id.waiterLock(session.Conversation)); err != nil || !watched {
			return Asleep, err
		}
		return Woken, nil
	default:
		return HearsLater, nil
	}
}

// deliveryOf says how a change to a question will reach a writer: the one that it is for, or whichever is soonest.
func deliveryOf(ws *workspace.Workspace, question review.Heading) (Delivery, error) {
	holder := question.HeldBy().Writer
	bound := cmp.Or(holder, question.For())
	deliveries, err := Deliveries(ws, cmp.Or(bound, question.Asker()))
	if err != nil {
		return Delivery{}, err
	}
	if asker := deliveries[0]; bound == "" && question.Asker() != "" && asker.Status == NotRunning {
		if deliveries, err = Deliveries(ws, ""); err != nil {
			return Delivery{}, err
		}
		if deliveries[0].Status == NotRunning && (asker.Runnable || asker.Conversation != "") {
			return asker, nil
		}
	}
	soonest := slices.MinFunc(deliveries, bySoonest)
	if soonest.awaitsPlan && question.IsPlan() {
		soonest.Status = Woken
	}
	// Hooks tell a writer of its held question between two steps. A runner can only cut the turn short.
	if holder != "" && soonest.Status == HearsLater && !soonest.run {
		soonest.Status = HearsNext
	}
	return soonest, nil
}

// Nudge has every running writer told the goal and what is left, whatever it was told before.
func Nudge(ws *workspace.Workspace) ([]Delivery, error) {
	deliveries, err := Deliveries(ws, "")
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
		if err := nudge(ws, delivery.Writer); err != nil {
			return nil, err
		}
	}
	return deliveries, err
}

func nudge(ws *workspace.Workspace, writer review.WriterName) error {
	return updateRecord(ws, writer, func(record *review.Record) { record.Nudged = true })
}

func updateRecord(ws *workspace.Workspace, writer review.WriterName, change func(*review.Record)) error {
	return Named(ws, writer).withRecord(func(record *review.Record) error {
		change(record)
		return nil
	})
}

// AskForRevspec tells the writer to name the change that a heading is about.
func AskForRevspec(ws *workspace.Workspace, heading review.Heading) (Delivery, error) {
	delivery, err := deliveryOf(ws, heading.Top())
	writer := cmp.Or(delivery.Writer, heading.Top().Writer())
	if err != nil || writer == "" {
		return delivery, err
	}
	if delivery.Status == HearsLater {
		delivery.Status = HearsNext
	}
	return delivery, updateRecord(ws, writer, func(record *review.Record) {
		record.OwesRevspec, record.Nudged = heading.Top().ID(), true
	})
}

// Notify keeps notices for their writers, and has them told at once, but of an apply only in turn.
func Notify(ws *workspace.Workspace, notices []review.ProposalNotice, urgency Urgency) error {
	for _, notice := range notices {
		deliveries, err := Deliveries(ws, notice.Writer)
		if err != nil {
			return err
		}
		for _, delivery := range deliveries {
			if delivery.Writer == "" {
				continue
			}
			err := updateRecord(ws, delivery.Writer, func(record *review.Record) {
				record.Notices = append(record.Notices, notice)
				record.Nudged = record.Nudged || urgency == Now || notice.Decision != review.Applied // That asks nothing of the writer.
			})
			if err != nil {
				return err
			}
		}
	}
	return nil
}
