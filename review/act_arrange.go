package review

import (
	"cmp"
	"slices"
)

// Prioritize sets a question's priority; "" goes back to the default.
type Prioritize struct {
	ID       ID
	Priority Priority
}

func (act Prioritize) apply(e *edit) error {
	questions, err := e.questionsOr(HeldKind, act.ID)
	if err != nil {
		return err
	}
	if err := questions[0].setPriority(act.Priority); err != nil {
		return err
	}
	e.setEvent(Prioritized, cmp.Or(string(act.Priority.upper()), "none"), questions...)
	return nil
}

// Direction is a way to move through the file.
type Direction string

// The two directions.
const (
	Up   Direction = "up"
	Down Direction = "down"
)

// Move swaps a question or a fact with its neighbour. At either end it does nothing.
type Move struct {
	ID        ID
	Direction Direction
}

func (act Move) apply(e *edit) error {
	target, err := e.Find(act.ID)
	if err != nil {
		return err
	}
	nodes := e.doc.Headings
	from := slices.Index(nodes, target.Top().node)
	var to int
	switch act.Direction {
	case Up:
		to = from - 1
	case Down:
		to = from + 1
	default:
		return refuse(BadInput, "%s is not a direction. Use %s or %s.", shortQuote(string(act.Direction)), Up, Down)
	}
	if to >= 0 && to < len(nodes) && nodes[to].Level() == 1 {
		nodes[from], nodes[to] = nodes[to], nodes[from]
	}
	e.setEvent(Reordered, string(act.Direction), target.Top())
	return nil
}
