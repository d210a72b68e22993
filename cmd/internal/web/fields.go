package web

import (
	"slices"

	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/screen"
)

func (v *visit) hasFields() bool { return len(v.snapshot.Fields()) > 0 }

// groupings are the choices that the page has for grouping and filtering.
type groupings struct {
	HasFields  bool
	Names      []review.FieldName
	Conditions []string
}

func (v *visit) groupings() groupings {
	return groupings{v.hasFields(), screen.Groupings(v.snapshot.Workspace), screen.Conditions(v.snapshot.Workspace)}
}

// fieldsView is the workspace's declarations.
type fieldsView struct {
	frame
	Declared []declared
	Broken   []brokenField
	Types    []review.FieldType
	None     string
}

type declared struct {
	review.Field
	Buttons []button
	// Removers has a button for each option, under its name.
	Removers []button
}

type brokenField struct {
	review.BrokenField
	Remove button
}

func (v *visit) fields() error {
	frame, err := v.frame("fields")
	if err != nil {
		return err
	}
	shown := fieldsView{frame: frame, Types: review.FieldTypes(), None: screen.NoFields}
	for _, field := range v.snapshot.Fields() {
		next := declared{Field: field}
		if field.Type == review.SelectField {
			add := action.Offer{Label: "Add an option", Ask: "New option of " + string(field.Name), Request: action.Request{Name: action.AddOption, Field: field.Name}}
			next.Buttons = append(next.Buttons, button{Offer: add})
		}
		next.Buttons = append(next.Buttons, button{Offer: action.OfferToRemoveField(v.snapshot.Workspace, field)})
		for _, option := range field.Options {
			remove := action.Offer{Label: option, Request: action.Request{Name: action.RemoveOption, Field: field.Name, Text: option}}
			next.Removers = append(next.Removers, button{Offer: remove})
		}
		shown.Declared = append(shown.Declared, next)
	}
	for _, broken := range v.snapshot.BrokenFields() {
		remove := action.Offer{Label: "Remove", Request: action.Request{Name: action.RemoveField, Field: broken.Name()}}
		shown.Broken = append(shown.Broken, brokenField{broken, button{Offer: remove}})
	}
	return v.show("fields.html", shown)
}

// valuesForm sets the fields of one heading, at the version that it shows.
type valuesForm struct {
	review.Heading
	Inputs []valueInput
}

type valueInput struct {
	review.FieldValue
	// Own is the heading's own value, or "".
	Own string
	// Choices are the field's, and the value that does not fit if there is one.
	Choices []string
}

func (v *visit) values() error {
	heading, err := v.snapshot.Find(review.ID(v.param("id")))
	if err != nil {
		return err
	}
	form := valuesForm{Heading: heading}
	for _, field := range heading.Fields() {
		input := valueInput{FieldValue: heading.Value(field), Choices: field.Choices()}
		if !input.IsDefault {
			input.Own = input.Text
		}
		if input.Unfit && len(input.Choices) > 0 {
			input.Choices = slices.Insert(input.Choices, 0, input.Own)
		}
		form.Inputs = append(form.Inputs, input)
	}
	return v.show("values.html", form)
}
