package api

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"

	"github.com/google/jsonschema-go/jsonschema"

	"git-ws/review/action"
)

// Description is the result of describe.
type Description struct {
	Version  string       `json:"version" jsonschema:"The version of git-ws"`
	Protocol int          `json:"protocol" jsonschema:"It changes only when a client would break. New methods and keys do not change it."`
	ReadOnly bool         `json:"read_only,omitempty"`
	Methods  []MethodInfo `json:"methods,omitempty"`
}

// MethodInfo describes one method.
type MethodInfo struct {
	Name   string             `json:"name"`
	About  string             `json:"description"`
	Writes bool               `json:"writes"`
	Slow   bool               `json:"slow" jsonschema:"Later calls do not wait for it"`
	Params *jsonschema.Schema `json:"params"`
	Result *jsonschema.Schema `json:"result"`
}

type describeParams struct {
	Methods *bool `json:"methods,omitempty" jsonschema:"False leaves them out, for a client that only checks the protocol"`
}

func (c *call) describe(params describeParams) (Description, error) {
	all := Description{Version: c.opts.Version, Protocol: Protocol, ReadOnly: c.opts.ReadOnly}
	if params.Methods != nil && !*params.Methods {
		return all, nil
	}
	for _, method := range methods() {
		info, err := method.describe()
		if err != nil {
			return all, err
		}
		all.Methods = append(all.Methods, info)
	}
	return all, nil
}

func (m method) describe() (info MethodInfo, err error) {
	info = MethodInfo{Name: m.name, About: m.about, Writes: m.writes, Slow: m.slow, Result: &jsonschema.Schema{}}
	if info.Params, err = schemaOf(m.params); err != nil {
		return info, err
	}
	properties := map[string]*jsonschema.Schema{workspaceKey: {Type: "string"}}
	for _, key := range m.keys {
		properties[key] = info.Params.Properties[key]
	}
	info.Params.Properties, info.Params.PropertyOrder = properties, append(slices.Clip(m.keys), workspaceKey)
	for _, result := range m.results {
		schema, err := schemaOf(result)
		if err != nil {
			return info, err
		}
		allowNewKeys(schema)
		info.Result.AnyOf = append(info.Result.AnyOf, schema)
	}
	if len(m.results) == 1 {
		info.Result = info.Result.AnyOf[0]
	}
	return info, nil
}

func schemaOf(t reflect.Type) (*jsonschema.Schema, error) {
	return jsonschema.ForType(t, &jsonschema.ForOptions{TypeSchemas: map[reflect.Type]*jsonschema.Schema{
		reflect.TypeFor[action.Seen]():       {Type: "string"},
		reflect.TypeFor[[]byte]():            {Type: "string", ContentEncoding: "base64"},
		reflect.TypeFor[json.RawMessage]():   {},
		reflect.TypeFor[jsonschema.Schema](): {Type: "object"},
	}})
}

// allowNewKeys keeps a client that checks results against today's schema working with a later release.
func allowNewKeys(schema *jsonschema.Schema) {
	if schema == nil {
		return
	}
	if extra := schema.AdditionalProperties; extra != nil && extra.Not != nil {
		schema.AdditionalProperties = nil
	}
	for _, inner := range append(slices.Collect(maps.Values(schema.Properties)), schema.Items, schema.AdditionalProperties) {
		allowNewKeys(inner)
	}
}
