package workspace

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"git-ws/review"
)

const fieldsKey = "ws.fields"

// usualFields returns the fields that git config gives a new workspace. Of two with one name
// the later counts, and an empty value drops those before it, so a repository can overrule the user's own.
func (r *Repo) usualFields() (fields review.Fields, _ error) {
	config, err := r.Config()
	if err != nil {
		return nil, err
	}
	for _, value := range config.All(fieldsKey) {
		if strings.TrimSpace(value) == "" {
			fields = nil
		}
		for _, declaration := range splitDeclarations(value) {
			field, err := review.ParseField(declaration, time.Now())
			if err != nil {
				return nil, fmt.Errorf("%s in git config: %w", fieldsKey, err)
			}
			fields = append(slices.DeleteFunc(fields, func(other review.Field) bool { return other.Name == field.Name }), field)
		}
	}
	return fields, nil
}

// splitDeclarations cuts at each comma, semicolon and line end that is outside parentheses.
func splitDeclarations(text string) []string {
	var parts []string
	start, inList := 0, false
	for i, r := range text {
		switch {
		case r == '(' || r == ')':
			inList = r == '('
		case !inList && strings.ContainsRune(",;\n", r):
			parts, start = append(parts, text[start:i]), i+1
		}
	}
	return slices.DeleteFunc(append(parts, text[start:]), func(part string) bool { return strings.TrimSpace(part) == "" })
}

// withUsualFields declares those of them that a new workspace has not brought along.
func (r *Repo) withUsualFields(ws *review.Workspace, by review.Actor) (*review.Workspace, error) {
	fields, err := r.usualFields()
	if err != nil {
		return nil, err
	}
	for _, field := range fields {
		if _, declared := ws.Fields().Get(field.Name); declared {
			continue
		}
		outcome, err := review.Apply(ws, review.AddField{Name: field.Name, Type: field.Shape(), Default: field.Default}, review.Env{By: by})
		if err != nil {
			return nil, fmt.Errorf("%s in git config: %w", fieldsKey, err)
		}
		ws = outcome.Workspace
	}
	return ws, nil
}
