package prompt

import (
	"strings"

	"git-ws/review"
)

// FieldsHelp is all that a writer reads of fields in a workspace that has none.
const FieldsHelp = "name=value, only if told of some."

const (
	fieldsTopic = "fields"
	yourFields  = `Your own questions and facts may have fields, as in fields: ["name=value"]. A default follows =; dates are YYYY-MM-DD.`
	noFields    = "The workspace has no fields any more."

	// A refusal lists all of a field's options, so these may cut them short.
	longestFieldLine  = 300
	longestFieldLines = 2000
)

func (r Reader) fieldLines() string {
	fields := r.Workspace.Fields()
	if len(fields) == 0 {
		return ""
	}
	rows := []string{yourFields}
	for _, field := range fields {
		rows = append(rows, "  - "+review.Shorten(field.String(), longestFieldLine))
	}
	return review.Shorten(joinSafe(rows), longestFieldLines)
}

// fields is the declarations, unless a terse reader's writer knows them.
func (r Reader) fields() string { return r.onceWhileAny(fieldsTopic, r.fieldLines(), noFields) }

// valueLines has one line for the values that a heading has of its own, if it has any.
func valueLines(heading review.Heading) []string {
	pairs := heading.OwnValues()
	if len(pairs) == 0 {
		return nil
	}
	return []string{"  - fields :: " + strings.Join(pairs, "; ")}
}
