package review

import (
	"slices"
	"strings"
)

// PartOf names the question that this one was delegated from, if it was.
func (h Heading) PartOf() ID { return ID(h.node.Property(propPartOf)) }

// Parts returns the questions that were delegated from this one.
func (h Heading) Parts() []Heading {
	if !h.node.BodyContains(idLinkOpening) {
		return nil
	}
	return h.ws.Where(func(part Heading) bool { return part.IsQuestion() && part.PartOf() == h.ID() })
}

// ancestors returns the questions that this one is a part of, nearest first.
func (h Heading) ancestors() []Heading {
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
			return entry.InOneLine(), true
		}
	}
	return "", false
}

// InOneLine is a result with its bullets, for where there is no room for a list.
func (h Heading) InOneLine() string {
	parts := []string{h.Title()}
	for _, text := range h.Outline().Texts() {
		parts = append(parts, strings.Replace(text, bulletSeparator, ": ", 1))
	}
	return strings.Join(parts, " · ")
}

// openParts returns the open parts of the writer's questions, by their wholes.
func (v WriterView) openParts() map[ID][]Link {
	open := map[ID][]Link{}
	for _, part := range v.Workspace.Headings() {
		if part.IsOpen() && part.PartOf() != "" {
			open[part.PartOf()] = append(open[part.PartOf()], part.asLink())
		}
	}
	return open
}

// CanGoOn reports whether the writer has a question that does not wait for a part of it.
func (v WriterView) CanGoOn() bool {
	open := v.openParts()
	return slices.ContainsFunc(v.Work(), func(question Heading) bool { return open[question.ID()] == nil })
}

// Returned gives the parts that the writer waits for, and that are open no more.
func (v WriterView) Returned() []Link {
	return slices.DeleteFunc(slices.Clone(v.Record.Awaits), func(awaited Link) bool {
		part, found := v.Workspace.Get(awaited.ID)
		return found && part.IsOpen()
	})
}

// noteAwaited records which parts the writer waits for now.
func (v WriterView) noteAwaited() {
	v.Record.Awaits = nil
	open := v.openParts()
	if len(open) == 0 {
		return
	}
	for _, question := range v.Workspace.Where(v.Has) {
		v.Record.Awaits = append(v.Record.Awaits, open[question.ID()]...)
	}
}
