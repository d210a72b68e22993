package review

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// AddField declares a field. Its parts are as a person types them, for [NewField].
// Properties of that name which headings have already become its values.
type AddField struct {
	Name          FieldName
	Type, Default string
}

func (act AddField) apply(e *edit) error {
	field, err := NewField(string(act.Name), act.Type, act.Default, e.Now)
	if err != nil {
		return err
	}
	if known, found := e.Fields().Get(field.Name); !found || !known.Equal(field) {
		if err := e.Fields().haveRoomFor(field); err != nil {
			return err
		}
	}
	e.declare(field)
	e.setEvent(FieldAdded, field.String())
	return nil
}

// RemoveField takes a declaration away. Only with Force does it take one that is in use, and its values then stay as plain properties.
type RemoveField struct {
	Name  FieldName
	Force bool
}

func (act RemoveField) apply(e *edit) error {
	name := foldFieldName(string(act.Name))
	field, err := e.Fields().Find(act.Name)
	if err != nil && !slices.ContainsFunc(e.doc.Keywords(keyField), name.isDeclaredBy) { // A broken one can be removed too.
		return err
	}
	if err == nil && !act.Force {
		if users := e.UsersOf(field); len(users) > 0 {
			return inUse(FieldInUse, "The field "+string(name), users)
		}
	}
	e.undeclare(name)
	e.setEvent(FieldRemoved, string(name))
	return nil
}

// AddOption gives a select one more option, after the others.
type AddOption struct {
	Field  FieldName
	Option string
}

func (act AddOption) apply(e *edit) error {
	field, err := e.selectField(act.Field)
	if err != nil {
		return err
	}
	if field, err = field.withOption(act.Option); err != nil {
		return err
	}
	e.declare(field)
	e.setEvent(OptionAdded, string(field.Name)+"="+field.Options[len(field.Options)-1])
	return nil
}

// RemoveOption takes from a select an option that is not in use.
type RemoveOption struct {
	Field  FieldName
	Option string
}

func (act RemoveOption) apply(e *edit) error {
	field, err := e.selectField(act.Field)
	if err != nil {
		return err
	}
	option, err := field.Parse(act.Option, e.Now)
	switch {
	case err != nil:
		return err
	case option == "":
		return refuse(BadInput, "The option is empty. Those of %s are %s.", field.Name, strings.Join(field.Options, ", "))
	case option == field.Default:
		return refuse(FieldExists, "%s is the default of %s, so it is in use.", shortQuote(option), field.Name)
	case len(field.Options) == 1:
		return refuse(BadInput, "%s is the last option of %s. Add another first, or remove the field.", shortQuote(option), field.Name)
	}
	if users := slices.DeleteFunc(e.UsersOf(field), func(h Heading) bool { return h.Value(field).Text != option }); len(users) > 0 {
		return inUse(OptionInUse, "The option "+shortQuote(option)+" of "+string(field.Name), users)
	}
	field.Options = slices.DeleteFunc(slices.Clone(field.Options), func(other string) bool { return other == option })
	e.declare(field)
	e.setEvent(OptionRemoved, string(field.Name)+"="+option)
	return nil
}

func (e *edit) selectField(name FieldName) (Field, error) {
	field, err := e.Fields().Find(name)
	if err == nil && field.Type != SelectField {
		return field, refuse(BadInput, "%s is a %s field, and only a select has options.", field.Name, field.Type)
	}
	return field, err
}

// UsersOf returns the headings that have a value of their own in a field, and not its default.
func (ws *Workspace) UsersOf(field Field) []Heading {
	return ws.Where(func(h Heading) bool {
		value := h.Value(field)
		return value.Text != "" && !value.IsDefault
	})
}

func inUse(reason Reason, what string, users []Heading) error {
	refusal := refuse(reason, "%s is in use on %s:", what, Count(len(users), "heading"))
	for _, heading := range users {
		refusal.Details = append(refusal.Details, heading.reference())
	}
	return refusal
}

// TypedValues has values as they were typed, by the names of their fields in any case. A blank one clears its field.
type TypedValues map[FieldName]string

// Add takes one more value, as NAME=VALUE.
func (values *TypedValues) Add(pair string) error {
	name, value, found := strings.Cut(pair, "=")
	if !found || strings.TrimSpace(name) == "" {
		return refuse(BadInput, "%s is not NAME=VALUE. Give each as one piece, such as \"owner=Ada Byron\", or owner= to clear it.", shortQuote(pair))
	}
	if other, twice := (*values)[FieldName(name)]; twice && other != value {
		return givenTwice(FieldName(name), other, value)
	}
	if *values == nil {
		*values = TypedValues{}
	}
	(*values)[FieldName(name)] = value
	return nil
}

func givenTwice(name FieldName, one, other string) error {
	return refuse(BadInput, "%s is given both %s and %s. Keep one.", shortQuote(string(name)), shortQuote(one), shortQuote(other))
}

// SetFields sets and clears fields of a heading: all of them, or none.
type SetFields struct {
	ID     ID
	Values TypedValues
}

func (act SetFields) apply(e *edit) error {
	target, err := e.Find(act.ID)
	if err != nil {
		return err
	}
	if len(act.Values) == 0 {
		return refuse(BadInput, "No field is named. Give a field and its value.")
	}
	set, err := e.setValues(target.Top(), act.Values)
	if err != nil {
		return err
	}
	e.setEvent(FieldsSet, strings.Join(set, " "), target.Top())
	return nil
}

// setValues returns what it has set, or says all that is wrong with the values.
func (e *edit) setValues(heading Heading, values TypedValues) (set []string, _ error) {
	if !heading.TakesFields() {
		return nil, refuse(WrongKind, "%s is %s, and has no fields.", heading.reference(), heading.describeKind())
	}
	var faults []*Refusal
	given := map[FieldName]string{}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		field, err := e.Fields().Find(name)
		var value string
		if err == nil {
			value, err = field.Parse(values[name], e.Now)
		}
		if other, twice := given[field.Name]; err == nil && twice && other != value {
			err = givenTwice(field.Name, other, value)
		}
		if err != nil {
			faults = append(faults, RefusalIn(err))
			continue
		}
		given[field.Name] = value
		heading.setValue(field, value)
		set = append(set, string(field.Name)+"="+value)
	}
	return set, joinRefusals(faults)
}

// setWordingAndFields gives a heading a writer's wording and its values, or says all that is wrong with both.
// The values of a heading that is not the writer's own stay as they are.
func (e *edit) setWordingAndFields(heading Heading, wording Wording, needsBullet bool) error {
	badWording := heading.setWording(wording, needsBullet)
	if len(wording.Fields) == 0 {
		return badWording
	}
	before := heading.Values()
	_, err := e.setValues(heading, wording.Fields)
	if err == nil && heading.Writer() != e.By.Writer && !slices.EqualFunc(before, heading.Values(), func(a, b FieldValue) bool { return a.String() == b.String() }) {
		err = refuse(BadInput, "%s is not your own, so only the user changes its fields. Leave fields out; to change them, propose the action edit_note.", heading.reference())
	}
	if err == nil {
		return badWording
	}
	all := cmp.Or(RefusalIn(badWording), &Refusal{Reason: BadWording, Message: nothingWritten})
	if refusal := RefusalIn(err); len(refusal.Details) > 0 {
		all.Details = append(all.Details, refusal.Details...)
	} else {
		all.Details = append(all.Details, refusal.Message)
	}
	return all
}

// joinRefusals makes one refusal of any number, which has the reason of the first.
func joinRefusals(faults []*Refusal) error {
	switch len(faults) {
	case 0:
		return nil
	case 1:
		return faults[0]
	}
	all := &Refusal{Reason: faults[0].Reason, Message: nothingWritten}
	for _, fault := range faults {
		all.Details = append(all.Details, fault.Message)
	}
	return all
}
