package api

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"git-ws/review/action"
)

var update = flag.Bool("update", false, "write the reference again")

const (
	referencePath = "../../../docs/api.md"
	generatedMark = "<!-- The rest is generated: go test ./cmd/internal/api -run Reference -update -->\n"
)

func TestReferenceIsCurrent(t *testing.T) {
	page, err := os.ReadFile(referencePath)
	if err != nil {
		t.Fatal(err)
	}
	written, _, _ := strings.Cut(string(page), generatedMark)
	want := written + generatedMark + reference()
	if *update {
		if err := os.WriteFile(referencePath, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if string(page) != want {
		t.Error("docs/api.md is out of date; run go test ./cmd/internal/api -run Reference -update")
	}
}

// referenceWriter draws the table of methods, and then each type that one of them names.
type referenceWriter struct {
	strings.Builder
	types []reflect.Type
	names map[reflect.Type]string
}

func reference() string {
	w := &referenceWriter{names: map[reflect.Type]string{}}
	for _, section := range sections() {
		fmt.Fprintf(w, "\n## %s\n", section.title)
		if section.methods[0].params == reflect.TypeFor[action.Request]() {
			w.acts(section.methods)
			continue
		}
		for _, method := range section.methods {
			var results []string
			for _, result := range method.results {
				results = append(results, w.typeName(result))
			}
			fmt.Fprintf(w, "\n### `%s`\n\n%s%s Result: %s.\n", method.name, method.about, slowNote(method), strings.Join(results, " or "))
			w.keys("Parameter", method.params, nil)
		}
	}
	w.WriteString("\n## Types\n\nA key with `?` is left out when it is empty.\n")
	for i := 0; i < len(w.types); i++ { //nolint:intrange // Each type may name more.
		fmt.Fprintf(w, "\n### Type %s\n", w.names[w.types[i]])
		if w.types[i] == reflect.TypeFor[ActParams]() {
			w.WriteString("\nThe parameters of [an act](#acts), and `workspace`.\n")
			continue
		}
		w.keys("Key", w.types[i], nil)
	}
	return w.String()
}

func slowNote(m method) string {
	if m.slow {
		return " It is slow."
	}
	return ""
}

func (w *referenceWriter) acts(acts []method) {
	fmt.Fprintf(w, "\nEach also takes `seen` and `now`. Result: %s.\n\n| Method | Parameters | What it does |\n|---|---|---|\n", w.typeName(acts[0].results[0]))
	var taken []string
	for _, act := range acts {
		var own []string
		for _, key := range act.keys {
			if taken = append(taken, key); key != "seen" && key != "now" {
				own = append(own, "`"+key+"`")
			}
		}
		fmt.Fprintf(w, "| `%s` | %s | %s%s |\n", act.name, strings.Join(own, ", "), act.about, slowNote(act))
	}
	w.keys("Parameter", acts[0].params, taken)
}

func (w *referenceWriter) keys(title string, of reflect.Type, only []string) {
	header := "\n| " + title + " | Type | Meaning |\n|---|---|---|\n"
	for _, field := range reflect.VisibleFields(of) {
		key, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		if field.Anonymous && key == "" || !field.IsExported() || key == "-" || only != nil && !slices.Contains(only, key) {
			continue
		}
		if key = "`" + cmp.Or(key, field.Name) + "`"; options != "" {
			key += "?"
		}
		fmt.Fprintf(w, "%s| %s | %s | %s |\n", header, key, w.typeName(field.Type), field.Tag.Get("jsonschema"))
		header = ""
	}
}

func (w *referenceWriter) typeName(t reflect.Type) string {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if t == reflect.TypeFor[time.Time]() {
		return "time"
	} else if t == reflect.TypeFor[none]() {
		return "`{}`"
	}
	schema, err := schemaOf(t)
	switch {
	case err != nil:
		panic(err)
	case schema.Type == "" && schema.Types == nil:
		return "any"
	case t.Kind() == reflect.Slice && schema.Items != nil:
		return "list of " + w.typeName(t.Elem())
	case t.Kind() == reflect.Map:
		return "map of " + w.typeName(t.Elem())
	case schema.Properties == nil:
		return schema.Type
	}
	name := w.name(t)
	return fmt.Sprintf("[%s](#type-%s)", name, strings.ToLower(name))
}

// name tells two types of one name apart by the package of the second.
func (w *referenceWriter) name(t reflect.Type) string {
	if name, known := w.names[t]; known {
		return name
	}
	name := strings.ToUpper(t.Name()[:1]) + t.Name()[1:]
	if slices.ContainsFunc(w.types, func(other reflect.Type) bool { return w.names[other] == name }) {
		name = strings.ToUpper(t.String()[:1]) + strings.ReplaceAll(t.String()[1:], ".", "")
	}
	w.names[t], w.types = name, append(w.types, t)
	return name
}
