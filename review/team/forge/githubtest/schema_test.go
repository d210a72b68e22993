package githubtest

import (
	"testing"

	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/parser"
)

func TestWhatBreaksTheSchemaIsCaught(t *testing.T) {
	schema, err := published()
	if err != nil {
		t.Fatal(err)
	}
	if schema == nil {
		t.Skip("no query or reply is validated, since " + SchemaVariable + " is not set; see .ci/github-schema")
	}
	const resolve = `mutation($in: ResolveReviewThreadInput!) { resolveReviewThread(input: $in) { clientMutationId } }`
	for _, c := range []struct {
		query  string
		given  arguments
		viewer object
		caught bool
	}{
		{query: `{ viewer { login } }`, viewer: object{typeName: "User", "login": "a"}},
		{query: `{ viewer { logon } }`, viewer: object{typeName: "User", "logon": "a"}, caught: true},
		{query: `{ viewer { login } }`, viewer: object{typeName: "User", "login": nil}, caught: true},
		{query: `{ viewer { login } }`, viewer: object{typeName: "User", "login": 1}, caught: true},
		{query: `{ viewer { login } }`, viewer: object{typeName: "Bot", "login": "a"}, caught: true},
		{query: `{ viewer { createdAt } }`, viewer: object{typeName: "User", "createdAt": "today"}, caught: true},
		{query: resolve, given: arguments{"in": map[string]any{"threadId": "a"}}},
		{query: resolve, given: arguments{"in": map[string]any{"thread": "a"}}, caught: true},
	} {
		document, err := parser.ParseQuery(&ast.Source{Input: c.query})
		if err != nil {
			t.Fatal(err)
		}
		if err = validate(schema, document, c.given); err == nil {
			run := execution{schema: schema, variables: c.given}
			run.selection(object{"viewer": c.viewer, "resolveReviewThread": nil}, document.Operations[0].SelectionSet, nil)
			err = run.broken
		}
		if (err != nil) != c.caught {
			t.Errorf("%+v: %v", c, err)
		}
	}
}
