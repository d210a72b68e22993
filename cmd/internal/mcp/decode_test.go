package mcp

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode"
)

// FuzzDecode checks that any arguments decode, or are refused in a short text
// that is safe to show; and that putting them inside a string changes nothing.
func FuzzDecode(f *testing.F) {
	for _, seed := range []string{
		`{}`, `null`, `[]`, `{"name": "a", "x": 1}`, `{"id": 234567, "act": "work"}`, `{"all": "true", "page": "2"}`,
		`{"label": "A?", "note": "[\"why :: b\"]", "line": 1e2, "also": [{"file": "a", "line": "3"}, null, "{}"]}`,
		`{"revspec": "HEAD", "paths": [[], ""], "seconds": "NaN", "\u001b": 0}`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, input string) {
		var arguments json.RawMessage
		if json.Unmarshal([]byte(input), &arguments) != nil {
			t.Skip("the protocol passes on only JSON")
		}
		for _, tool := range tools() {
			_, err := tool.decode(arguments)
			if err != nil {
				if text := err.Error(); len(text) > 25_000 || strings.ContainsFunc(text, func(r rune) bool { return r != '\n' && r != '\t' && unicode.IsControl(r) }) {
					t.Errorf("%s refuses with %q", tool.name, text)
				}
			}
			if arguments[0] != '{' {
				continue
			}
			quoted, marshalErr := json.Marshal(string(arguments))
			if marshalErr != nil {
				t.Fatal(marshalErr)
			}
			if _, again := tool.decode(quoted); (again == nil) != (err == nil) {
				t.Errorf("%s: %v as an object, but %v inside a string", tool.name, err, again)
			}
		}
	})
}
