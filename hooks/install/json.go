package install

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

// jsonDocument is JSON that may have comments and trailing commas.
type jsonDocument struct {
	root *hujson.Value
	// text is what root was parsed from. The offsets of its values count in it.
	text string
}

// emptyObject is put at the start of a file that has no value yet.
func emptyObject(text string) string { return inStyleOf(text, "{}\n") }

func parseJSON(text string) (jsonDocument, error) {
	// Hujson wants a line end after a comment on the last line.
	root, err := hujson.Parse([]byte(text + "\n"))
	if err == nil {
		return jsonDocument{&root, text}, nil
	}
	seeded := emptyObject(text) + text
	if root, err := hujson.Parse([]byte(seeded + "\n")); err == nil {
		return jsonDocument{&root, seeded}, nil
	}
	return jsonDocument{}, fmt.Errorf("it is not valid JSON (%s); mend it, and try again", strings.TrimPrefix(err.Error(), "hujson: "))
}

func (d jsonDocument) String() string { return strings.TrimSuffix(d.root.String(), "\n") }

func (d jsonDocument) source(v *hujson.Value) string { return d.text[v.StartOffset:v.EndOffset] }

// jsonChild is a member of an object, or an item of an array.
type jsonChild struct {
	key string
	// start is a member's name, and an item itself.
	start, value *hujson.Value
}

func children(v *hujson.Value) (all []jsonChild) {
	switch container := v.Value.(type) {
	case *hujson.Object:
		for i := range container.Members {
			m := &container.Members[i]
			all = append(all, jsonChild{m.Name.Value.(hujson.Literal).String(), &m.Name, &m.Value})
		}
	case *hujson.Array:
		for i := range container.Elements {
			all = append(all, jsonChild{"", &container.Elements[i], &container.Elements[i]})
		}
	}
	return all
}

func isObject(v *hujson.Value) bool { return v.Value.Kind() == '{' }

func isArray(v *hujson.Value) bool { return v.Value.Kind() == '[' }

// member returns the last member of a name, which is the one that clients read, or nil.
func member(v *hujson.Value, key string) *hujson.Value {
	for _, child := range slices.Backward(children(v)) {
		if isObject(v) && child.key == key {
			return child.value
		}
	}
	return nil
}

// covers reports whether found is wanted, but for more members in its objects.
func covers(found, wanted *hujson.Value) bool {
	switch {
	case found == nil || found.Value.Kind() != wanted.Value.Kind():
		return false
	case isObject(wanted):
		return !slices.ContainsFunc(children(wanted), func(want jsonChild) bool { return !covers(member(found, want.key), want.value) })
	case isArray(wanted):
		return slices.EqualFunc(children(found), children(wanted), func(has, want jsonChild) bool { return covers(has.value, want.value) })
	}
	has, want := found.Value.(hujson.Literal), wanted.Value.(hujson.Literal)
	return has.String() == want.String() || has.Kind() == '0' && has.Float() == want.Float()
}

// jsonSpot is where a setting belongs in a document.
type jsonSpot struct {
	jsonDocument
	// trail has the root, and then those of the containers on the way that exist.
	trail []*hujson.Value
	// found is the value that is there, or nil. Same says that it is the setting's.
	found *hujson.Value
	same  bool
}

func locateJSON(text string, s setting) (jsonSpot, error) {
	d, err := parseJSON(text)
	wanted, wantedErr := hujson.Parse([]byte(s.Text))
	if err := cmp.Or(err, wantedErr); err != nil {
		return jsonSpot{}, err
	}
	at, last := jsonSpot{jsonDocument: d}, d.root
	for _, key := range s.Path {
		at.trail = append(at.trail, last)
		if last = member(last, key); last == nil {
			return at, nil
		}
	}
	if s.Kind == jsonValue {
		at.found, at.same = last, covers(last, &wanted)
		return at, nil
	}
	if at.trail = append(at.trail, last); !isArray(last) {
		return at, nil
	}
	for _, item := range children(last) {
		if covers(item.value, &wanted) {
			at.found, at.same = item.value, true
			break
		}
		if s.Mark != "" && strings.Contains(d.source(item.value), s.Mark) {
			at.found = item.value
		}
	}
	return at, nil
}

func (at jsonSpot) container() *hujson.Value { return at.trail[len(at.trail)-1] }

// jsonEditor changes a document through hujson's syntax tree, which keeps every comment and space.
type jsonEditor struct{}

func (jsonEditor) has(text string, s setting) (bool, error) {
	at, err := locateJSON(text, s)
	return at.same, err
}

func (jsonEditor) put(text string, s setting) (string, edit, error) {
	at, err := locateJSON(text, s)
	if err != nil {
		return "", edit{}, err
	}
	container, missing, value := at.container(), s.Path[len(at.trail)-1:], cmp.Or(s.withAdditions, s.Text)
	if at.found != nil {
		at.found.Value, err = at.layOut(value, at.indentAt(at.found), at.isMultiline(container))
		return at.String(), edit{setting: s, Replaced: at.source(at.found)}, err
	}
	fits, needed := isObject(container), "an object"
	if len(missing) == 0 {
		fits, needed = isArray(container), "an array"
	}
	if !fits {
		where := cmp.Or(strings.Join(s.Path[:len(at.trail)-1], "."), "its top level")
		return "", edit{}, fmt.Errorf("%s is not %s; mend it, and try again", where, needed)
	}
	done, name := edit{setting: s, Seeded: at.text != text}, hujson.Literal(nil)
	for _, key := range slices.Backward(missing) {
		if name != nil {
			value = "{" + string(name) + ": " + value + "}"
			done.Made++
		} else if s.Kind == jsonItem {
			value = "[" + value + "]"
			done.Made++
		}
		name = hujson.String(key)
	}
	done.Padded, err = at.add(container, name, value)
	return at.String(), done, err
}

func (jsonEditor) undo(text string, e edit) (string, error) {
	at, err := locateJSON(text, e.setting)
	if err != nil {
		return "", err
	}
	if e.Replaced != "" {
		return text[:at.found.StartOffset] + e.Replaced + text[at.found.EndOffset:], nil
	}
	for made := e.Made; made > 0 && len(at.trail) > 1 && holdsOneChild(at.container()); made-- {
		at.trail, at.found = at.trail[:len(at.trail)-1], at.container()
	}
	at.delete(at.container(), at.found, e.Padded)
	if text = at.String(); e.Seeded {
		text = strings.TrimPrefix(text, emptyObject(text))
	}
	return text, nil
}
