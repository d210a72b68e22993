package review

import "slices"

// PartOf names the question that this one was delegated from, if it was.
func (h Heading) PartOf() ID { return ID(h.node.Property(propPartOf)) }

// Parts returns the questions that were delegated from this one.
func (h Heading) Parts() []Heading {
	if !h.node.BodyContains(idLinkOpening) {
		return nil
	}
	return h.ws.Where(func(part Heading) bool { return part.IsQuestion() && part.PartOf() == h.ID() })
}

// wholes returns the questions that this one is a part of, nearest first.
func (h Heading) wholes() []Heading {
	var wholes []Heading
	for len(wholes) < deepestPart && h.PartOf() != "" {
		whole, found := h.ws.Get(h.PartOf())
		if !found {
			break
		}
		wholes, h = append(wholes, whole), whole
	}
	return wholes
}

// IsOpen reports whether a writer has yet to finish the question.
func (h Heading) IsOpen() bool { return h.State().Turn() == WritersTurn || h.State() == Refine }

// Result is the last word of a writer on what it did or needs, if there is one.
func (h Heading) Result() (string, bool) {
	for _, entry := range slices.Backward(h.Entries()) {
		if entry.IsResult() {
			return entry.Title(), true
		}
	}
	return "", false
}

// openParts returns the open parts of the writer's questions, by their wholes.
func (d WriterView) openParts() map[ID][]Link {
	open := map[ID][]Link{}
	for _, part := range d.Workspace.Headings() {
		if part.IsOpen() && part.PartOf() != "" {
			open[part.PartOf()] = append(open[part.PartOf()], part.asLink())
		}
	}
	return open
}

// CanGoOn reports whether the writer has a question that does not wait for a part of it.
func (d WriterView) CanGoOn() bool {
	open := d.openParts()
	return slices.ContainsFunc(d.Work(), func(question Heading) bool { return open[question.ID()] == nil })
}

// Returned gives the parts that the writer waits for, and that are open no more.
func (d WriterView) Returned() []Link {
	return slices.DeleteFunc(slices.Clone(d.Record.Awaits), func(awaited Link) bool {
		part, found := d.Workspace.Get(awaited.ID)
		return found && part.IsOpen()
	})
}

// noteAwaited records which parts the writer waits for now.
func (d WriterView) noteAwaited() {
	d.Record.Awaits = nil
	open := d.openParts()
	if len(open) == 0 {
		return
	}
	for _, question := range d.Workspace.Where(d.Has) {
		d.Record.Awaits = append(d.Record.Awaits, open[question.ID()]...)
	}
}
