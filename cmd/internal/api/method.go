package api

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"reflect"
	"slices"
	"strings"

	"git-ws/review"
)

// method is one row of the table.
type method struct {
	name, about string
	// writes means that it changes something, so that it is neither cancelled nor served read-only.
	writes bool
	// slow means that the calls after it do not wait for it.
	slow bool
	// params is a struct, of whose JSON keys the method takes those in keys.
	params reflect.Type
	keys   []string
	// results has more than one type if the parameters choose between them.
	results []reflect.Type
	run     func(*call, json.RawMessage) (any, error)
}

// workspaceKey is the parameter that every method takes.
const workspaceKey = "workspace"

// none is the parameters of a method that has no others, or a result that says nothing.
type none struct{}

// define makes a method of a function. Its types are the schemas.
func define[P, R any](name, about string, run func(*call, P) (R, error)) method {
	return defineWith(name, about, keysOf(reflect.TypeFor[P]()), run)
}

func defineWith[P, R any](name, about string, keys []string, run func(*call, P) (R, error)) method {
	return method{
		name: name, about: about, params: reflect.TypeFor[P](), keys: keys, results: []reflect.Type{reflect.TypeFor[R]()},
		run: func(c *call, raw json.RawMessage) (_ any, err error) {
			var params P
			if c.name, err = decodeParams(name, keys, raw, &params); err != nil {
				return nil, err
			}
			return run(c, params)
		},
	}
}

// inWorkspace has the workspace read before a function runs.
func inWorkspace[P, R any](run func(*call, P) (R, error)) func(*call, P) (R, error) {
	return func(c *call, params P) (result R, err error) {
		if err := c.read(); err != nil {
			return result, err
		}
		return run(c, params)
	}
}

func (m method) writing() method {
	m.writes = true
	return m
}

func (m method) slowly() method {
	m.slow = true
	return m
}

// giving documents a result as R, where the function returns another type with the same JSON.
func giving[R any](m method) method {
	m.results = []reflect.Type{reflect.TypeFor[R]()}
	return m
}

// either names the types of a result that is one of two.
func either[A, B any](m method) method {
	m.results = []reflect.Type{reflect.TypeFor[A](), reflect.TypeFor[B]()}
	return m
}

func keysOf(params reflect.Type) (keys []string) {
	for _, field := range reflect.VisibleFields(params) {
		if key, _, _ := strings.Cut(field.Tag.Get("json"), ","); key != "" && key != "-" {
			keys = append(keys, key)
		}
	}
	return keys
}

// decodeParams refuses a key that the method does not take, and returns the name of the workspace.
func decodeParams(method string, keys []string, raw json.RawMessage, into any) (workspace string, _ error) {
	if len(raw) == 0 || string(raw) == "[]" { // Lua and Lisp cannot tell an empty list from an empty object.
		return "", nil
	}
	var given map[string]json.RawMessage
	if err := json.Unmarshal(raw, &given); err != nil {
		return "", badParams("The parameters of %s must be an object.", method)
	}
	if name, named := given[workspaceKey]; named {
		if err := json.Unmarshal(name, &workspace); err != nil {
			return "", badParams("%s must be a workspace's name.", workspaceKey)
		}
		delete(given, workspaceKey)
	}
	for _, key := range slices.Sorted(maps.Keys(given)) {
		if !slices.Contains(keys, key) {
			return "", badParams("%s does not take %q. It takes %s.", method, review.Shorten(key, longestEcho), strings.Join(append(slices.Clip(keys), workspaceKey), ", "))
		}
	}
	rest, err := json.Marshal(given)
	if err != nil {
		return "", err
	}
	decoder := json.NewDecoder(bytes.NewReader(rest))
	decoder.DisallowUnknownFields()
	err = decoder.Decode(into)
	if wrong, is := errors.AsType[*json.UnmarshalTypeError](err); is {
		return "", badParams("The %s of %s cannot be a JSON %s. describe has its schema.", wrong.Field, method, review.Shorten(wrong.Value, longestEcho))
	} else if err != nil {
		return "", badParams("Those are not the parameters of %s: %s.", method, review.Shorten(err.Error(), 2*longestEcho))
	}
	return workspace, nil
}
