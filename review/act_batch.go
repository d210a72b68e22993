package review

import (
	"fmt"
	"slices"
	"strings"
)

// mostInBatch keeps a refusal able to name every item.
const mostInBatch = mostDetails

// Batch is several of a writer's questions or facts as one act: all are written, or none.
type Batch struct {
	// Acts are each an [Ask] or a [Tell].
	Acts []Act
	// Goal, if any, becomes that of a workspace which has none.
	Goal string
}

func (act Batch) apply(e *edit) error {
	if len(act.Acts) > mostInBatch {
		return refuse(BadInput, "Nothing was written: that is %d at once, and the limit is %d. Call again with fewer.", len(act.Acts), mostInBatch)
	}
	before := e.Record.Clone()
	var refusals []*Refusal
	var faults []string
	refused := func(name string, err error) {
		refusal := RefusalIn(err)
		said := refusal.Details
		if len(said) == 0 {
			said = []string{strings.TrimPrefix(refusal.Message, nothingWritten+" ")}
		}
		refusals, faults = append(refusals, refusal), append(faults, name+": "+strings.Join(said, " "))
	}
	for i, item := range act.Acts {
		if err := checkItem(item); err != nil {
			return err
		}
		if err := item.apply(e); err != nil {
			refused(fmt.Sprintf("Item %d", i+1), err)
		}
		e.outcome.Items = append(e.outcome.Items, e.outcome.Event)
	}
	if err := e.offerGoal(act.Goal); err != nil {
		refused("Goal", err)
	}
	if len(refusals) == 0 {
		e.outcome.Event = act.event(e.outcome.Items)
		return nil
	}

	for _, refusal := range refusals {
		before.noteRefused(refusal)
	}
	e.Record = before
	if len(act.Acts) <= 1 && len(refusals) == 1 {
		return refusals[0]
	}
	return joinItemRefusals(refusals, faults)
}

func checkItem(item Act) error {
	switch item.(type) {
	case Ask, Tell:
		return nil
	}
	return refuse(BadInput, "Only questions and facts are written together.")
}

// noteRefused keeps in the record what a refusal asked or showed, though the rest of the batch is rolled back.
func (r *Record) noteRefused(refusal *Refusal) {
	if refusal.Reason == AskedIfSure {
		r.askIfSure(refusal.About)
	}
	for _, answer := range refusal.Answers {
		if r.Shown == nil {
			r.Shown = map[ID][]Digest{}
		}
		r.Shown[refusal.About] = appendNew(slices.Clip(r.Shown[refusal.About]), answer.Digest())
	}
}

// joinItemRefusals makes one refusal of several. It has their reason if they share one.
func joinItemRefusals(refusals []*Refusal, faults []string) *Refusal {
	all := &Refusal{Reason: refusals[0].Reason, Message: nothingWritten, Details: faults, About: refusals[0].About}
	for _, refusal := range refusals {
		if refusal.Reason != all.Reason {
			all.Reason = BadWording
		}
		all.Answers = append(all.Answers, refusal.Answers...)
	}
	return all
}

// event is a rewrite if any item is, since only that can take quoted lines away.
func (act Batch) event(items []Event) Event {
	switch len(items) {
	case 0:
		return Event{Verb: GoalSet, Detail: act.Goal}
	case 1:
		return items[0]
	}
	event := Event{Verb: items[0].Verb}
	for _, item := range items {
		if item.Verb == Rewrote {
			event.Verb = Rewrote
		}
		event.IDs, event.Related = appendNew(event.IDs, item.IDs...), appendNew(event.Related, item.Related...)
	}
	return event
}
