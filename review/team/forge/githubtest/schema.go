package githubtest

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"reflect"
	"sync"
	"time"

	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/parser"
	"github.com/vektah/gqlparser/v2/validator"
)

// SchemaVariable names the file schema.graphql of npm's @octokit/graphql-schema. Without it nothing is validated.
const SchemaVariable = "GITHUB_GRAPHQL_SCHEMA"

var published = sync.OnceValues(func() (*ast.Schema, error) {
	path := os.Getenv(SchemaVariable)
	if path == "" {
		if os.Getenv("CI") != "" {
			return nil, errors.New(SchemaVariable + " is not set; .ci/github-schema fetches the file")
		}
		return nil, nil
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	document, err := parser.ParseSchemas(validator.Prelude, &ast.Source{Name: path, Input: string(text)})
	if err != nil {
		return nil, err
	}
	// GitHub deprecates fields that their interfaces do not, which newer GraphQL forbids.
	for _, definition := range document.Definitions {
		for _, field := range definition.Fields {
			field.Directives = where(field.Directives, func(d *ast.Directive) bool { return d.Name != "deprecated" })
		}
	}
	return validator.ValidateSchemaDocument(document)
})

// validate also gives each field of the document its definition.
func validate(schema *ast.Schema, document *ast.QueryDocument, given arguments) error {
	if len(document.Operations) != 1 {
		return errors.New("a request must have one operation")
	}
	if schema == nil {
		return nil
	}
	if failures := validator.ValidateWithRules(schema, document, nil); len(failures) > 0 {
		return failures
	}
	_, err := validator.VariableValues(schema, document.Operations[0], maps.Clone(given))
	return err
}

// conforms checks one value of a reply, but not what is inside it.
func conforms(schema *ast.Schema, kind *ast.Type, value any) bool {
	if value == nil {
		return !kind.NonNull
	}
	if _, isList := value.([]object); isList || kind.Elem != nil {
		return isList && kind.Elem != nil
	}
	definition := schema.Types[kind.NamedType]
	text, isText := value.(string)
	switch {
	case definition.IsCompositeType():
		o, isObject := value.(object)
		return isObject && isA(schema, o, definition.Name)
	case definition.Kind == ast.Enum:
		return definition.EnumValues.ForName(text) != nil
	case definition.Name == "Int":
		return reflect.TypeOf(value).Kind() == reflect.Int
	case definition.Name == "Boolean":
		return reflect.TypeOf(value).Kind() == reflect.Bool
	case definition.Name == "DateTime":
		_, err := time.Parse(time.RFC3339, text)
		return err == nil
	}
	return isText
}

func isA(schema *ast.Schema, o object, name string) bool {
	for _, possible := range schema.GetPossibleTypes(schema.Types[name]) {
		if possible.Name == fmt.Sprint(o[typeName]) {
			return true
		}
	}
	return false
}
