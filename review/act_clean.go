package review

import (
	"fmt"
	"slices"
)

// Clean drops what is settled, and then the facts that nothing reaches.
type Clean struct {
	FactsOnly bool
	// Agreed, unless nil, is what the user was told would go. Whatever has come since stays.
	Agreed []ID
}

func (act Clean) apply(e *edit) error {
	agreed := SetOf(act.Agreed)
	sweep := e.sweep(act.FactsOnly, func(h Heading) bool { return act.Agreed == nil || agreed[h.ID()] })
	e.outcome.Event = Event{Verb: Cleaned, Related: sweep.IDs(), Detail: sweep.String()}
	e.remove(slices.Concat(sweep.Settled, sweep.Facts)...)
	return nil
}

// Sweep is what a [Clean] takes.
type Sweep struct {
	Settled, Facts []Heading
}

// Sweep returns the settled questions, unless factsOnly, and the facts that nothing would then reach. An approved plan stays.
func (ws *Workspace) Sweep(factsOnly bool) Sweep {
	return ws.sweep(factsOnly, func(Heading) bool { return true })
}

func (ws *Workspace) sweep(factsOnly bool, mayGo func(Heading) bool) Sweep {
	settled := func(h Heading) bool { return !factsOnly && h.State() == Done && mayGo(h) && h.ApprovedPlan() == nil }
	reached := ws.reached(ws.Where(func(h Heading) bool {
		return (h.IsQuestion() || h.IsForPeople()) && !settled(h) || h.IsPinned() || h.IsTour() || h.State() == Other || !mayGo(h)
	}))
	return Sweep{
		Settled: ws.Where(settled),
		Facts:   ws.Where(func(h Heading) bool { return h.IsFact() && !reached[h.ID()] }),
	}
}

// IsEmpty reports whether there is nothing to take.
func (s Sweep) IsEmpty() bool { return len(s.Settled)+len(s.Facts) == 0 }

// IDs names everything that the sweep takes.
func (s Sweep) IDs() []ID { return IDsOf(slices.Concat(s.Settled, s.Facts)) }

// String says how much it is, as in "2 settled questions and 3 facts (1 unread)".
func (s Sweep) String() string {
	questions, facts := Count(len(s.Settled), "settled question"), Count(len(s.Facts), "fact")
	if unread := len(slices.DeleteFunc(slices.Clone(s.Facts), Heading.IsRead)); unread > 0 {
		facts += fmt.Sprintf(" (%d unread)", unread)
	}
	switch {
	case len(s.Settled) == 0:
		return facts
	case len(s.Facts) == 0:
		return questions
	}
	return questions + " and " + facts
}
