package githubtest

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/vektah/gqlparser/v2/ast"
)

// object has a GraphQL object's fields. Each is nil, a scalar, an object, a list of objects, or a resolver.
type object map[string]any

// resolver computes a field, or returns a refusal.
type resolver = func(arguments) any

const typeName = "__typename"

// refusal is an error as GitHub reports it.
type refusal struct {
	Type    string   `json:"type"`
	Message string   `json:"message"`
	Path    []string `json:"path,omitempty"`
}

type arguments map[string]any

func (a arguments) text(name string) string {
	if a[name] == nil {
		return ""
	}
	return fmt.Sprint(a[name])
}

// number is 0 if there is none.
func (a arguments) number(name string) int {
	if n, err := strconv.Atoi(a.text(name)); err == nil {
		return n
	}
	return 0
}

func argumentsIn(value any) arguments {
	if fields, ok := value.(map[string]any); ok {
		return fields
	}
	return nil
}

func (a arguments) list(name string) []any {
	if items, ok := a[name].([]any); ok {
		return items
	}
	return nil
}

// execution runs one operation.
type execution struct {
	schema    *ast.Schema
	variables arguments
	refusals  []refusal
	// broken is what the server cannot do, or did against the schema.
	broken error
}

func (e *execution) selection(from object, set ast.SelectionSet, path []string) object {
	picked := object{}
	for _, selection := range set {
		switch s := selection.(type) {
		case *ast.Field:
			if include := s.Directives.ForName("include"); include == nil || e.arguments(include.Arguments).text("if") == "true" {
				picked[s.Alias] = e.field(from, s, append(slices.Clip(path), s.Alias))
			}
		case *ast.InlineFragment:
			if from[typeName] == s.TypeCondition {
				maps.Copy(picked, e.selection(from, s.SelectionSet, path))
			}
		default:
			e.broken = errors.Join(e.broken, errors.New("named fragments are not supported"))
		}
	}
	return picked
}

func (e *execution) arguments(list ast.ArgumentList) arguments {
	given := arguments{}
	for _, argument := range list {
		value, err := argument.Value.Value(e.variables)
		given[argument.Name], e.broken = value, errors.Join(e.broken, err)
	}
	return given
}

func (e *execution) field(from object, field *ast.Field, path []string) any {
	value, known := from[field.Name]
	if !known {
		e.broken = errors.Join(e.broken, fmt.Errorf("%v is not supported", path))
	}
	if resolve, ok := value.(resolver); ok {
		value = resolve(e.arguments(field.Arguments))
	}
	if refused, ok := value.(refusal); ok {
		refused.Path = path
		e.refusals = append(e.refusals, refused)
		return nil
	}
	if e.schema != nil && !conforms(e.schema, field.Definition.Type, value) {
		e.broken = errors.Join(e.broken, fmt.Errorf("%v in the reply is no %s", path, field.Definition.Type))
	}
	switch value := value.(type) {
	case object:
		return e.selection(value, field.SelectionSet, path)
	case []object:
		items := []object{}
		for _, item := range value {
			if e.schema != nil && !conforms(e.schema, field.Definition.Type.Elem, item) {
				e.broken = errors.Join(e.broken, fmt.Errorf("%v in the reply holds what is no %s", path, field.Definition.Type.Elem))
			}
			items = append(items, e.selection(item, field.SelectionSet, path))
		}
		return items
	}
	return value
}
