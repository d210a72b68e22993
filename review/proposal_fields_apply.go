package review

import (
	"cmp"
	"slices"
	"time"
)

// A refusal here is passed on to the writer. So it quotes no note, and nothing that waits to be accepted.

// has returns what the workspace has now in place of one of a part's changes.
func (ws *Workspace) has(part FieldPart, change FieldChange) (now string, found bool) {
	if part.ID == "" {
		return ws.declaredAs(FieldName(change.Field)), true
	}
	heading, found := ws.Get(part.ID)
	if !found || !heading.TakesFields() {
		return "", false
	}
	return heading.ownValue(FieldName(change.Field)), true
}

// HasApplied reports whether the workspace is as a part leaves it.
func (ws *Workspace) HasApplied(part FieldPart) bool {
	return !slices.ContainsFunc(part.Changes, func(change FieldChange) bool {
		now, found := ws.has(part, change)
		return !found || now != change.New
	})
}

// Unapplied returns the parts without the changes that somebody has made already, which a revert must leave.
func (ws *Workspace) Unapplied(parts FieldParts) (rest FieldParts) {
	for _, part := range parts {
		part.Changes = slices.DeleteFunc(slices.Clone(part.Changes), func(change FieldChange) bool {
			now, found := ws.has(part, change)
			return found && now == change.New
		})
		if len(part.Changes) > 0 {
			rest = append(rest, part)
		}
	}
	return rest
}

// CheckParts says why some parts cannot be made, or is nil.
func (ws *Workspace) CheckParts(parts FieldParts) error {
	if len(parts) > 0 && ws.IsFinished() {
		return ErrFinished
	}
	return ws.scratch(time.Time{}).applyParts(parts)
}

func (ws *Workspace) checkFresh(part FieldPart) error {
	what, isHidden := "The declaration of ", ws.pending.Settings != nil
	if part.ID != "" {
		heading, found := ws.Get(part.ID)
		if !found || !heading.TakesFields() {
			return refuse(BadInput, "The heading %s has been dropped.", shortQuote(string(part.ID)))
		} else if part.Title != "" && part.Title != withoutControls(heading.Title()) {
			return refuse(BadInput, "The heading %s has been reworded since.", part.ID)
		}
		what, isHidden = "On "+string(part.ID)+", the value of ", heading.IsPending() || heading.IsForPeople()
	}
	for _, change := range part.Changes {
		switch now, _ := ws.has(part, change); {
		case now == change.Old:
		case isHidden:
			return refuse(BadInput, "%s%s has changed since.", what, shortQuote(change.Field))
		default:
			return refuse(BadInput, "%s%s has changed since: it is %s, and not %s.", what, shortQuote(change.Field), orNone(now), orNone(change.Old))
		}
	}
	return nil
}

func orNone(text string) string {
	if text == "" {
		return "unset"
	}
	return shortQuote(text)
}

// applyParts changes the declarations, then the values, and then checks what the two leave together.
func (e *edit) applyParts(parts FieldParts) error {
	if parts = e.Unapplied(parts); len(parts) == 0 {
		return nil
	}
	for _, part := range parts {
		if err := e.checkFresh(part); err != nil {
			return err
		}
	}
	before, isSet := e.Fields(), map[ID][]FieldName{}
	for _, part := range parts {
		if part.ID == "" {
			if err := e.redeclare(part.Changes); err != nil {
				return err
			}
		}
	}
	for _, part := range parts {
		if part.ID == "" {
			continue
		}
		heading, _ := e.Get(part.ID)
		for _, change := range part.Changes {
			name := FieldName(change.Field)
			field, err := e.Fields().Find(name)
			if removed, was := before.Get(name); err != nil && was {
				field, err = Field{Name: removed.Name, Type: TextField}, nil
			}
			if err != nil {
				return err
			}
			value, err := field.Parse(change.New, time.Time{})
			if err != nil {
				return err
			}
			heading.setValue(field, value)
			isSet[part.ID] = append(isSet[part.ID], name)
		}
	}
	for _, was := range before {
		if err := e.checkValuesStay(was, isSet); err != nil {
			return err
		}
	}
	return nil
}

func (e *edit) redeclare(changes []FieldChange) error {
	for _, change := range changes {
		if known, found := e.Fields().Get(FieldName(change.Field)); found && change.New == "" {
			e.undeclare(known.Name)
		}
	}
	for _, change := range changes {
		if change.New == "" {
			continue
		}
		field, err := ParseField(change.Field+" "+change.New, time.Time{})
		if err == nil && change.Old == "" {
			err = e.Fields().haveRoomFor(field)
		}
		if err != nil {
			return err
		}
		e.declare(field)
	}
	return nil
}

// checkValuesStay refuses a new declaration, or its absence, that would strand a value which fitted.
func (e *edit) checkValuesStay(was Field, isSet map[ID][]FieldName) error {
	now, stays := e.Fields().Get(was.Name)
	if now.Equal(was) {
		return nil
	}
	stranded := slices.DeleteFunc(e.UsersOf(was), func(h Heading) bool {
		return slices.Contains(isSet[h.ID()], was.Name) || stays && (h.Value(was).Unfit || !h.Value(now).Unfit)
	})
	if len(stranded) == 0 {
		return nil
	}
	ids := IDsOf(stranded[:min(len(stranded), mostDetails)])
	return refuse(BadInput, "%s would be %s, which leaves no room for the values of %s (%s). Change or clear those first.",
		was.Name, cmp.Or(now.declaredAs(), "removed"), Count(len(stranded), "heading"), Join(ids, ", "))
}
