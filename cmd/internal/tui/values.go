package tui

import (
	"cmp"
	"fmt"
	"strings"

	"git-ws/cmd/internal/tui/ui"
	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/view"
)

// This file sets a field of the heading under the cursor.

// askForField prompts for a field, unless there is only one, and then for its value.
func (m *model) askForField() error {
	heading, found := m.focused()
	fields := m.state.Snapshot.Fields()
	switch {
	case len(fields) == 0:
		return m.state.NoFields()
	case !found:
		return ui.Refusal("There is no heading here to set a field on.")
	case !heading.TakesFields():
		return ui.Refusal("This " + view.KindName(heading) + " has no fields.")
	}
	m.bringIntoSight(heading)
	request := action.Request{Name: action.Set, ID: heading.ID()}.SeenAs(m.sight.Versions())
	if len(fields) == 1 {
		return m.ask(m.valuePrompt(request, heading, fields[0]))
	}
	var names []string
	for _, field := range fields {
		names = append(names, string(field.Name))
	}
	return m.ask(ui.Ask{Label: "Set which field of " + view.Quote(heading.Title(), longestQuote) + "?", Choices: names, Submit: func(text string) ui.Request {
		name, value, hasValue := strings.Cut(text, "=")
		field, err := fields.Find(review.FieldName(choiceFor(names, name)))
		switch {
		case err != nil:
			return ui.Fail{Err: err}
		case hasValue:
			return m.setValue(&request, field, value)
		}
		return m.valuePrompt(request, heading, field)
	}})
}

func (m *model) valuePrompt(request action.Request, heading review.Heading, field review.Field) ui.Ask {
	now, choices := heading.Value(field), field.Choices()
	if len(choices) == 0 && now.Text != "" {
		choices = []string{now.Text}
	}
	label := fmt.Sprintf("%s (%s, now %s; nothing clears it)", field.Name, field.Type, review.Shorten(cmp.Or(now.Text, action.None), longestQuote))
	return ui.Ask{Label: label, Choices: choices, Submit: func(text string) ui.Request { return m.setValue(&request, field, text) }}
}

// setValue carries out the request. If that is refused for a change, the next try is on the heading as it is then shown.
func (m *model) setValue(request *action.Request, field review.Field, typed string) ui.Request {
	if m.state.HoldsKeys() {
		return ui.Fail{Err: ui.ErrTooEarly}
	}
	request.Fields = review.TypedValues{field.Name: choiceFor(field.Choices(), typed)}
	err := m.execute(*request)
	if review.ReasonOf(err) == review.Unseen {
		*request = request.SeenAs(m.state.Snapshot.VersionOf)
		m.state.HoldKeys()
	}
	return ui.Fail{Err: err}
}
