package review

import (
	"slices"
	"time"
)

// readFields checks the declarations and the values that were typed, and spells them as the commands would.
// What was broken or unfit in the file that the editor was given may stay so.
func (s *savedFile) readFields(base *Workspace) error {
	if err := joinRefusals(s.readDeclarations(base)); err != nil {
		return err
	}
	var faults []*Refusal
	for _, field := range s.Fields() {
		was, existed := base.Fields().Get(field.Name)
		for _, heading := range s.Where(Heading.TakesFields) {
			loaded := s.base[heading.ID()]
			var err error
			switch stored := heading.storedValue(field.Name); {
			case heading.linesOf(field.Name) > max(1, loaded.linesOf(field.Name)):
				err = refuse(BadInput, "%s has more than one line. Keep one.", field.Name)
			case stored != loaded.storedValue(field.Name):
				var value string
				if value, err = field.Parse(stored, s.Now); err == nil {
					heading.setValue(field, value)
				}
			case stored != "" && existed && !field.Equal(was) && !loaded.Value(was).Unfit:
				_, err = field.Parse(stored, time.Time{})
			}
			if err != nil {
				faults = append(faults, refuse(BadInput, "Under %s: %v", shortQuote(heading.Title()), err))
			}
		}
	}
	return joinRefusals(faults)
}

func (s *savedFile) readDeclarations(base *Workspace) (faults []*Refusal) {
	if sameFront(base, s.Workspace) {
		return nil
	}
	had, lines := SetOf(base.doc.Keywords(keyField)), s.doc.Keywords(keyField)
	for i, line := range lines {
		if field, err := ParseField(line, s.Now); err == nil && !had[line] {
			lines[i] = field.String()
		}
	}
	s.doc.SetKeywords(keyField, lines...)
	wasBroken := SetOf(base.BrokenFields())
	for _, broken := range s.BrokenFields() {
		if !wasBroken[broken] {
			faults = append(faults, refuse(BadInput, "In the line %s: %s", shortQuote("#+FIELD: "+broken.Declaration), broken.Fault))
		}
	}
	if len(faults) > 0 {
		return faults
	}

	hadProperties := SetOf(base.doc.Keywords(keyProperty))
	for _, field := range s.Fields() {
		was, _ := base.Fields().Get(field.Name)
		if field.Equal(was) && slices.ContainsFunc(s.doc.Keywords(keyProperty), func(line string) bool {
			return field.Name.hasChoicesIn(line) && !hadProperties[line] && singleSpaced(line) != field.choicesLine()
		}) {
			faults = append(faults, refuse(BadInput, "The line #+PROPERTY: %s%s only follows the declaration of %[1]s. Change the choices in its #+FIELD: line.", field.Name, choicesSuffix))
		}
	}
	for _, was := range base.Fields() {
		if _, stays := s.Fields().Get(was.Name); stays {
			continue
		}
		if users := s.UsersOf(was); len(users) > 0 {
			faults = append(faults, refuse(BadInput, "The field %s is in use on %s, such as %s. Put its #+FIELD: line back, or remove its values too.",
				was.Name, Count(len(users), "heading"), shortQuote(users[0].Title())))
		}
		s.undeclare(was.Name)
	}
	s.offerChoices()
	return faults
}
