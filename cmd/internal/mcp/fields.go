package mcp

import (
	"encoding/json"
	"maps"
	"slices"

	"git-ws/review"
	"git-ws/review/prompt"
)

// fieldValues is a list of "name=value" in the schema, since some clients refuse an object whose keys are open. It takes an object too.
type fieldValues review.TypedValues

func (*fieldValues) schema() schema { return texts(new([]string)).schema() }

func (f *fieldValues) decode(raw json.RawMessage, at path) (faults []string) {
	var given map[string]json.RawMessage
	if json.Unmarshal(unquoted(raw), &given) != nil {
		return f.decodePairs(raw, at)
	}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		var value text
		switch raw := given[name]; {
		case isAbsent(raw):
		case string(raw) == "true" || string(raw) == "false":
			value = text(raw)
		default:
			faults = append(faults, value.decode(raw, at.field(review.Shorten(name, longestEcho)))...)
		}
		if *f == nil {
			*f = fieldValues{}
		}
		(*f)[review.FieldName(name)] = string(value)
	}
	return faults
}

func (f *fieldValues) decodePairs(raw json.RawMessage, at path) []string {
	var pairs []string
	faults := texts(&pairs).decode(raw, at)
	for _, pair := range pairs {
		if err := (*review.TypedValues)(f).Add(pair); err != nil {
			faults = append(faults, at.String()+": "+err.Error())
		}
	}
	return faults
}

func (f *fieldValues) argument() argument { return argument{"fields", optional, f, prompt.FieldsHelp} }
