package writers

import (
	"errors"
	"slices"

	"git-ws/review"
	"git-ws/review/workspace"
)

// Urgency says when a busy writer should hear of a user's act.
type Urgency bool

// When a busy writer hears.
const (
	InTurn Urgency = false // as its turn ends
	Now    Urgency = true  // at its next step
)

// DeliveryPlan says which writers are to hear of a user's act, and how. The zero value tells none.
type DeliveryPlan struct {
	ws *workspace.Workspace
	// deliveries has one for each writer.
	deliveries []Delivery
	// takenBack are questions that were put off and are back. Their words are unchanged, but the writer must hear of them again.
	takenBack []review.ID
}

// PlanDelivery finds the writers of the questions that an outcome concerns.
func PlanDelivery(ws *workspace.Workspace, outcome review.Outcome) (DeliveryPlan, error) {
	plan := DeliveryPlan{ws: ws}
	if outcome.Event.Verb == review.TakenBack {
		plan.takenBack = outcome.ForWriter
	}
	planned := map[[3]review.WriterName]bool{}
	for _, question := range outcome.Workspace.GetAll(outcome.ForWriter) {
		route := [...]review.WriterName{question.HeldBy().Writer, question.For(), question.Asker()}
		if planned[route] {
			continue
		}
		planned[route] = true
		delivery, err := deliveryOf(ws, question)
		if err != nil {
			return plan, err
		}
		plan.add(delivery)
	}
	return plan, nil
}

// add keeps the sooner of two deliveries to one writer.
func (p *DeliveryPlan) add(delivery Delivery) {
	i := slices.IndexFunc(p.deliveries, func(other Delivery) bool { return other.Writer == delivery.Writer })
	if i < 0 {
		p.deliveries = append(p.deliveries, delivery)
	} else if bySoonest(delivery, p.deliveries[i]) < 0 {
		p.deliveries[i] = delivery
	}
}

// Deliver tells the writers, once the act is committed, and says how each will hear.
// A failure for one does not keep the others from being told.
func (p DeliveryPlan) Deliver(urgency Urgency) (deliveries []Delivery, failures error) {
	for _, delivery := range p.deliveries {
		if delivery, err := p.deliver(delivery, urgency); err != nil {
			failures = errors.Join(failures, err)
		} else {
			deliveries = append(deliveries, delivery)
		}
	}
	return deliveries, failures
}

func (p DeliveryPlan) deliver(delivery Delivery, urgency Urgency) (Delivery, error) {
	if len(p.takenBack) > 0 && delivery.Writer != "" {
		err := updateRecord(p.ws, delivery.Writer, func(record *review.Record) {
			for _, id := range p.takenBack {
				delete(record.Heard, id)
			}
		})
		if err != nil {
			return delivery, err
		}
	}
	switch {
	case urgency == Now && delivery.Status == HearsLater:
		delivery.Status = HearsNext
		return delivery, nudge(p.ws, delivery.Writer)
	case delivery.Status == NotRunning && delivery.Runnable:
		if resumed, err := AutoRun(p.ws, delivery.Writer); err != nil {
			delivery.Failure = err.Error()
		} else if resumed {
			delivery.Status = Resumed
		}
	}
	return delivery, nil
}
