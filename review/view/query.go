package view

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"git-ws/review"
)

// Query picks, orders and groups headings by their fields. Its parts are as a person types them.
// The zero value gives one group, which has every heading in its order.
type Query struct {
	// Where has conditions that must all hold: NAME=VALUE, or with != < <= > or >=. An empty value means none.
	Where []string
	// Group is a field's name, or [review.ByState].
	Group review.FieldName
	// Sort is the same, and after a - sorts the other way.
	Sort string
}

// Group is the headings that have one state, or one value in a field.
type Group struct {
	// Label is its title.
	Label string
	// Value is what to set the field to, to move a heading here. It is "" for those that have none.
	Value string
	// State is that of its headings, if they are grouped by state.
	State review.State
	// Unfit marks the group of the values that do not fit, to which nothing can be moved.
	Unfit    bool
	Headings []review.Heading
}

// Groups are in the order in which to show them.
type Groups []Group

// Headings returns those of all the groups, in order.
func (all Groups) Headings() (headings []review.Heading) {
	for _, group := range all {
		headings = append(headings, group.Headings...)
	}
	return headings
}

// Run answers the query among some headings of a workspace. Every choice of a field, every state of a question, and
// no value if that can be had, has a group even if it is empty, since a heading could be moved there.
func (q Query) Run(ws *review.Workspace, headings []review.Heading, now time.Time) (Groups, error) {
	fields, headings := ws.Fields(), slices.Clone(headings)
	for _, text := range q.Where {
		holds, err := parseCondition(fields, text, now)
		if err != nil {
			return nil, err
		}
		headings = slices.DeleteFunc(headings, func(heading review.Heading) bool { return !holds(heading) })
	}
	if err := sortBy(fields, q.Sort, headings); err != nil {
		return nil, err
	}
	switch {
	case q.Group == "":
		return Groups{{Headings: headings}}, nil
	case q.GroupsByState():
		return groupByState(headings), nil
	}
	field, err := fields.Find(q.Group)
	if err != nil {
		return nil, err
	}
	return groupByField(field, headings), nil
}

// GroupsByState reports whether the groups are states, and not values.
func (q Query) GroupsByState() bool { return isByState(string(q.Group)) }

func isByState(name string) bool {
	return strings.EqualFold(strings.TrimSpace(name), string(review.ByState))
}

// operators has the results of a comparison that each one accepts.
var operators = map[string][]int{"=": {0}, "==": {0}, "!=": {0}, "<": {-1}, "<=": {-1, 0}, ">": {1}, ">=": {0, 1}}

func parseCondition(fields review.Fields, text string, now time.Time) (holds func(review.Heading) bool, _ error) {
	start := strings.IndexAny(text, "=!<>")
	end := start + 1
	if strings.HasPrefix(text[end:], "=") {
		end++
	}
	if start < 0 || operators[text[start:end]] == nil {
		return nil, review.BadInputf("%q is not a condition. Write NAME=VALUE, or use != < <= > or >=.", text)
	}
	operator, typed := text[start:end], []string{text[end:]}
	field, err := fields.Find(review.FieldName(text[:start]))
	if err != nil {
		return nil, err
	}
	if field.Type == review.SelectField {
		typed = strings.Split(typed[0], ",")
	}
	for i := range typed {
		if typed[i], err = field.Parse(typed[i], now); err != nil {
			return nil, err
		} else if typed[i] == "" && strings.ContainsAny(operator, "<>") {
			return nil, review.BadInputf("%q has nothing to compare with. Put a value after %s.", text, operator)
		}
	}
	accepted, negated := operators[operator], operator == "!="
	return func(heading review.Heading) bool {
		value := heading.Value(field)
		return heading.TakesFields() && negated != slices.ContainsFunc(typed, func(wanted string) bool {
			has := value.Text
			if has == "" || wanted == "" || value.Unfit {
				return has == "" && wanted == ""
			}
			if field.Type == review.DateField { // A day takes in each of its minutes.
				has = has[:min(len(has), len(wanted))]
			}
			return slices.Contains(accepted, field.Compare(has, wanted))
		})
	}, nil
}

// sortBy keeps the order of equals. Values that do not fit, and then headings with none, come last either way.
func sortBy(fields review.Fields, by string, headings []review.Heading) error {
	if by == "" {
		return nil
	}
	name, reversed := strings.CutPrefix(strings.TrimSpace(by), "-")
	direction := 1
	if reversed {
		direction = -1
	}
	if isByState(name) {
		states := listedStates()
		slices.SortStableFunc(headings, func(a, b review.Heading) int {
			return direction * cmp.Compare(slices.Index(states, a.State()), slices.Index(states, b.State()))
		})
		return nil
	}
	field, err := fields.Find(review.FieldName(name))
	if err != nil {
		return err
	}
	var fit, rest Groups
	for _, group := range groupByField(field, headings) {
		if group.Value != "" {
			fit = append(fit, group)
		} else {
			rest = append(rest, group)
		}
	}
	if reversed {
		slices.Reverse(fit)
	}
	copy(headings, slices.Concat(fit, rest).Headings())
	return nil
}

// listedStates has the states in the order in which a question passes through them, and then their stand-ins.
func listedStates() []review.State {
	return append([]review.State{review.Refine, review.Todo, review.Working, review.Closing, review.Done, review.Maybe}, review.PseudoStates()...)
}

func groupByState(headings []review.Heading) (groups Groups) {
	byState := map[review.State][]review.Heading{}
	for _, heading := range headings {
		byState[heading.State()] = append(byState[heading.State()], heading)
	}
	for _, state := range listedStates() {
		if len(byState[state]) > 0 || slices.Contains(review.States(), state) {
			groups = append(groups, Group{Label: state.Label(), State: state, Headings: byState[state]})
		}
	}
	return groups
}

func groupByField(field review.Field, headings []review.Heading) (groups Groups) {
	positions := map[string]int{}
	groupOf := func(value string) *Group {
		key := strings.ToLower(value)
		if _, found := positions[key]; !found {
			positions[key], groups = len(groups), append(groups, Group{Label: value, Value: value})
		}
		return &groups[positions[key]]
	}
	for _, choice := range field.Choices() {
		groupOf(choice)
	}
	unfit, none := Group{Label: "Does not fit", Unfit: true}, Group{Label: "No " + string(field.Name)}
	for _, heading := range headings {
		group := &none
		if value := heading.Value(field); value.Unfit {
			group = &unfit
		} else if value.Text != "" {
			group = groupOf(value.Text)
		}
		group.Headings = append(group.Headings, heading)
	}
	slices.SortFunc(groups, func(a, b Group) int { return field.Compare(a.Value, b.Value) })
	if len(unfit.Headings) > 0 {
		groups = append(groups, unfit)
	}
	if len(none.Headings) > 0 || field.Default == "" {
		groups = append(groups, none)
	}
	return groups
}
