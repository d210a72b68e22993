package review

import (
	"maps"
	"slices"
	"strings"
)

// This file carries changes of declarations from one workspace to another: in a merge, an undo, and past settings that wait.

func mayDeclare(event Event) bool {
	if event.Verb == Undid {
		event = event.Undone()
	}
	return slices.Contains([]Verb{FieldAdded, FieldRemoved, OptionAdded, OptionRemoved, Edited, DidApply}, event.Verb)
}

// mayBeDeclaredIn reports whether an act of the [fieldsHistory] may have changed this field.
func (name FieldName) mayBeDeclaredIn(event Event) bool {
	return event.Verb == Edited || event.Verb == DidApply || event.Verb == Undid || name.isDeclaredBy(event.Detail)
}

// declaredLines has the declarations of each name, broken ones too, joined by line ends.
func (ws *Workspace) declaredLines() map[FieldName]string {
	lines := map[FieldName]string{}
	for _, line := range ws.doc.Keywords(keyField) {
		name := declaredName(line)
		lines[name] = strings.TrimPrefix(lines[name]+"\n"+line, "\n")
	}
	return lines
}

// changedNames returns the names that two sets of lines declare differently, sorted.
func changedNames(one, other map[FieldName]string) []FieldName {
	both := maps.Clone(one)
	maps.Copy(both, other)
	return slices.DeleteFunc(slices.Sorted(maps.Keys(both)), func(name FieldName) bool { return one[name] == other[name] })
}

// mergeFields settles each field that both sides changed, which a set of lines would declare twice. A change beats a removal.
func (m merger) mergeFields() {
	base, a, b := m.base.declaredLines(), m.a.declaredLines(), m.b.declaredLines()
	fieldsBefore, fieldsOfA, fieldsOfB := m.base.Fields(), m.a.Fields(), m.b.Fields()
	for _, name := range changedNames(a, b) {
		was, _ := fieldsBefore.Get(name)
		inA, hasA := fieldsOfA.Get(name)
		inB, hasB := fieldsOfB.Get(name)
		switch {
		case a[name] == base[name] || b[name] == base[name]:
		case hasA && hasB && m.bIsLater(fieldsHistory, name.mayBeDeclaredIn):
			m.into.declare(mergeField(was, inA, inB))
		case hasA && hasB:
			m.into.declare(mergeField(was, inB, inA))
		case hasA:
			m.into.declare(inA)
		case hasB:
			m.into.declare(inB)
		}
	}
}

// mergeField joins two changes of a field, whose base is the zero value if both added it.
// Options merge as a set. Where both changed the type or the default, the later wins.
func mergeField(base, earlier, later Field) Field {
	if earlier.Type != later.Type {
		if later.Equal(base) {
			return earlier
		}
		return later
	}
	merged := Field{Name: later.Name, Type: later.Type, Default: later.Default}
	if later.Default == base.Default {
		merged.Default = earlier.Default
	}
	if merged.Type != SelectField {
		return merged
	}
	for _, option := range slices.Concat(earlier.Options, later.Options) {
		removed := base.optionIndex(option) >= 0 && (earlier.optionIndex(option) < 0 || later.optionIndex(option) < 0)
		if merged.optionIndex(option) < 0 && (!removed || strings.EqualFold(option, merged.Default)) {
			merged.Options = append(merged.Options, option)
		}
	}
	if len(merged.Options) == 0 || len(merged.Options) > mostFieldOptions {
		return later
	}
	if merged.Default != "" {
		merged.Default = merged.Options[merged.optionIndex(merged.Default)]
	}
	return merged
}

// takeDeclaration declares a name as another workspace does, or not at all.
func (ws *Workspace) takeDeclaration(name FieldName, from *Workspace) {
	if field, found := from.Fields().Get(name); found {
		ws.declare(field)
		return
	}
	ws.undeclare(name)
	broken := slices.DeleteFunc(from.doc.Keywords(keyField), func(line string) bool { return !name.isDeclaredBy(line) })
	ws.doc.SetKeywords(keyField, append(ws.doc.Keywords(keyField), broken...)...)
}

// fields takes back the changes of declarations, unless a value that was set since relies on one.
func (u undoing) fields() error {
	before, after, now := u.Before.declaredLines(), u.After.declaredLines(), u.declaredLines()
	for _, name := range changedNames(before, after) {
		if now[name] == before[name] {
			continue
		} else if now[name] != after[name] {
			return refuse(CannotUndo, "That cannot be undone: the field %s has changed since.", shortQuote(string(name)))
		}
		u.takeDeclaration(name, u.Before)
		field, stays := u.Fields().Get(name)
		for _, heading := range u.Where(Heading.TakesFields) {
			if stored := heading.storedValue(name); stored != "" && stored != u.before[heading.ID()].storedValue(name) && (!stays || heading.Value(field).Unfit) {
				return cannotUndo("has a value in "+shortQuote(string(name))+" by now", heading)
			}
		}
	}
	return nil
}

// declareForWriters puts a user's own changes of declarations in force while pulled settings wait, and nothing that was pulled with them.
func (e *edit) declareForWriters(before *Workspace) {
	if e.pending.Settings == nil {
		return
	}
	old := before.declaredLines()
	for _, name := range changedNames(old, e.declaredLines()) {
		e.changeSettingsInForce(func(inForce *Workspace) {
			was, _ := before.Fields().Get(name)
			kept, isKept := inForce.Fields().Get(name)
			switch now, stays := e.Fields().Get(name); {
			case !stays || old[name] == "" || inForce.declaredLines()[name] == old[name]:
				inForce.takeDeclaration(name, e.Workspace)
			case isKept && kept.Type == now.Type && was.Type == now.Type:
				inForce.declare(mergeField(was, kept, now))
			}
		})
	}
}
