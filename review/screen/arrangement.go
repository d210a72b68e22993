package screen

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"git-ws/review"
	"git-ws/review/view"
)

// NoFields is what a screen says where it would list, set or filter by fields.
const NoFields = "This workspace has no fields."

// Arrangement is how a screen filters, groups and sorts its headings. The zero value lists them as the file does.
type Arrangement struct {
	// Where has the conditions of a [view.Query] on one line, with spaces between.
	Where string
	Group review.FieldName
	// Sort is as in a [view.Query], or else [ByTitle].
	Sort string
}

// ByTitle sorts by title. It is Org's name for that, which no field may have.
const ByTitle = "item"

// Groups arranges some of a workspace's headings. The one that is kept is listed even if it fails the conditions.
func (a Arrangement) Groups(ws *review.Workspace, headings []review.Heading, kept review.ID, now time.Time) (view.Groups, error) {
	headings = slices.Clone(headings)
	if conditions := splitConditions(a.Where); len(conditions) > 0 {
		passed, err := view.Query{Where: conditions}.Run(ws, headings, now)
		if err != nil {
			return nil, err
		}
		listed := review.SetOf(append(review.IDsOf(passed.Headings()), kept))
		headings = slices.DeleteFunc(headings, func(heading review.Heading) bool { return !listed[heading.ID()] })
	}
	query := view.Query{Group: a.Group, Sort: a.Sort}
	if name, reversed := strings.CutPrefix(a.Sort, "-"); name == ByTitle {
		query.Sort = ""
		slices.SortStableFunc(headings, func(a, b review.Heading) int {
			return strings.Compare(strings.ToLower(a.Title()), strings.ToLower(b.Title()))
		})
		if reversed {
			slices.Reverse(headings)
		}
	}
	return query.Run(ws, headings, now)
}

// splitConditions cuts before each word that an operator follows, so that a value may have spaces.
func splitConditions(line string) (conditions []string) {
	if line = strings.TrimSpace(line); line == "" {
		return nil
	}
	start := 0
	for _, next := range regexp.MustCompile(`\s\pL[\pL\pM\pN_-]*\s*(!=|[=<>])`).FindAllStringIndex(line, -1) {
		conditions, start = append(conditions, strings.TrimSpace(line[start:next[0]])), next[0]
	}
	return append(conditions, strings.TrimSpace(line[start:]))
}

// Groupings are what a screen can group by: nothing, the state, and each field that has a fixed set of values.
func Groupings(ws *review.Workspace) []review.FieldName {
	names := []review.FieldName{"", review.ByState}
	for _, field := range ws.Fields() {
		if len(field.Choices()) > 0 {
			names = append(names, field.Name)
		}
	}
	return names
}

// NextGrouping returns the arrangement with the next of the [Groupings], and after the last with none.
func (a Arrangement) NextGrouping(ws *review.Workspace) Arrangement {
	names := Groupings(ws)
	a.Group = names[(slices.Index(names, a.Group)+1)%len(names)]
	return a
}

// Conditions are those to offer as a filter is typed: each choice of a field, or else the start of a condition on it.
func Conditions(ws *review.Workspace) (conditions []string) {
	for _, field := range ws.Fields() {
		values := field.Choices()
		if len(values) == 0 {
			values = []string{""}
		}
		for _, value := range values {
			conditions = append(conditions, string(field.Name)+"="+value)
		}
	}
	return conditions
}
