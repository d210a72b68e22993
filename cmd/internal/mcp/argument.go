package mcp

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"git-ws/review"
	"git-ws/review/prompt"
	"git-ws/review/view"
)

const (
	// mostItems bounds the work that one list can ask for, well above what any rule allows.
	mostItems = 1000
	// longestEcho is how much of a wrong value a fault repeats.
	longestEcho = 80
)

// schema is the part of JSON Schema that every client's models accept.
type schema struct {
	Type        string            `json:"type"`
	Description string            `json:"description,omitempty"`
	Items       *schema           `json:"items,omitempty"`
	Properties  map[string]schema `json:"properties,omitempty"`
	Required    []string          `json:"required,omitempty"`
}

// A value is somewhere to decode an argument to. Models spell values loosely,
// so each kind takes any spelling that can mean only one thing.
type value interface {
	schema() schema
	decode(raw json.RawMessage, at path) (faults []string)
}

// path names a value in a fault, as in also[1].line.
type path struct{ tool, argument string }

func (p path) String() string { return cmp.Or(p.argument, p.tool) }

func (p path) field(name string) path {
	return path{p.tool, strings.TrimPrefix(p.argument+"."+name, ".")}
}

func (p path) item(index int) path { return path{p.tool, fmt.Sprintf("%s[%d]", p.argument, index)} }

func (p path) wrong(format string, raw json.RawMessage) []string {
	return []string{fmt.Sprintf(format, p, view.Safe(review.Shorten(string(raw), longestEcho)))}
}

func isAbsent(raw json.RawMessage) bool {
	return len(raw) == 0 || string(raw) == "null" || string(raw) == `""`
}

// unquoted returns what is inside a JSON string, and any other value as it is.
func unquoted(raw json.RawMessage) []byte {
	var inside string
	if raw[0] != '"' || json.Unmarshal(raw, &inside) != nil {
		return raw
	}
	return []byte(inside)
}

// text takes a number too, since an id or an option may be all digits.
type text string

func (*text) schema() schema { return schema{Type: "string"} }

func (t *text) decode(raw json.RawMessage, at path) []string {
	if !strings.ContainsRune(`"-0123456789`, rune(raw[0])) {
		return at.wrong(prompt.NotText, raw)
	}
	*t = text(unquoted(raw))
	return nil
}

type number int

func (*number) schema() schema { return schema{Type: "integer"} }

func (n *number) decode(raw json.RawMessage, at path) []string {
	parsed, err := strconv.ParseFloat(strings.TrimSpace(string(unquoted(raw))), 64)
	if err != nil || parsed != math.Trunc(parsed) || parsed < 0 || parsed > math.MaxInt32 {
		return at.wrong(prompt.NotNumber, raw)
	}
	*n = number(parsed)
	return nil
}

type flag bool

func (*flag) schema() schema { return schema{Type: "boolean"} }

func (f *flag) decode(raw json.RawMessage, at path) []string {
	parsed, err := strconv.ParseBool(string(unquoted(raw)))
	if err != nil {
		return at.wrong(prompt.NotFlag, raw)
	}
	*f = flag(parsed)
	return nil
}

// list takes an array, an array inside a string, or one bare item. It passes over absent items.
type list[T any] struct {
	items   *[]T
	valueOf func(*T) value
}

func texts(items *[]string) value {
	return list[string]{items, func(item *string) value { return (*text)(item) }}
}

func (l list[T]) schema() schema {
	return schema{Type: "array", Items: new(l.valueOf(new(T)).schema())}
}

func (l list[T]) decode(raw json.RawMessage, at path) (faults []string) {
	var items []json.RawMessage
	if json.Unmarshal(unquoted(raw), &items) != nil || items == nil {
		items = []json.RawMessage{raw}
	}
	if len(items) > mostItems {
		return []string{fmt.Sprintf(prompt.TooManyItems, at, len(items), mostItems)}
	}
	for i, item := range items {
		if !isAbsent(item) {
			var decoded T
			faults = append(faults, l.valueOf(&decoded).decode(item, at.item(i))...)
			*l.items = append(*l.items, decoded)
		}
	}
	return faults
}

// textLines is a string in the schema, and also takes a list of its lines.
type textLines []string

func (*textLines) schema() schema { return schema{Type: "string"} }

func (t *textLines) decode(raw json.RawMessage, at path) []string {
	var lines []string
	if json.Unmarshal(unquoted(raw), &lines) == nil && len(lines) > 0 || raw[0] == '[' {
		return texts((*[]string)(t)).decode(raw, at)
	}
	*t = textLines{""}
	return (*text)(&(*t)[0]).decode(raw, at)
}

// need says whether an argument has to be given.
type need int

const (
	optional need = iota
	required
	// expected is required in the schema. The rules judge its absence, so that it
	// is reported along with the other faults of the wording.
	expected
	// unlisted is optional, and left out of the schema, which shows one way to say each thing.
	unlisted
)

type argument struct {
	name  string
	need  need
	value value
	help  string
}

// object takes an object, or one inside a string, and refuses any argument that it does not know.
type object []argument

func (o object) schema() schema {
	whole := schema{Type: "object", Properties: map[string]schema{}}
	for _, argument := range o {
		if argument.need == unlisted {
			continue
		}
		property := argument.value.schema()
		property.Description = argument.help
		whole.Properties[argument.name] = property
		if argument.need != optional {
			whole.Required = append(whole.Required, argument.name)
		}
	}
	return whole
}

func (o object) decode(raw json.RawMessage, at path) (faults []string) {
	var given map[string]json.RawMessage
	if json.Unmarshal(unquoted(raw), &given) != nil || given == nil {
		return at.wrong(prompt.NotObject, raw)
	}
	var names []string
	for _, argument := range o {
		if raw := given[argument.name]; !isAbsent(raw) {
			faults = append(faults, argument.value.decode(raw, at.field(argument.name))...)
		} else if argument.need == required {
			faults = append(faults, fmt.Sprintf(prompt.MissingArgument, at.field(argument.name)))
		}
		names = append(names, argument.name)
		delete(given, argument.name)
	}
	known := strings.Join(names, ", ")
	for _, name := range slices.Sorted(maps.Keys(given)) {
		faults = append(faults, fmt.Sprintf(prompt.UnknownArgument, at, review.Shorten(name, longestEcho), known))
	}
	return faults
}

func (o object) without(name string) object {
	return slices.DeleteFunc(o, func(a argument) bool { return a.name == name })
}

func (o object) unlisted() object {
	for i := range o {
		o[i].need = unlisted
	}
	return o
}

// withoutHelp is for arguments that are described elsewhere.
func (o object) withoutHelp() object {
	for i := range o {
		o[i].help = ""
	}
	return o
}
