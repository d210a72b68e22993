package install

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/pretty"
)

const whitespace = " \t\r\n"

// jsonDocument is JSON that may have comments and trailing commas.
type jsonDocument struct {
	text string
	// plain is the text with those turned into spaces, so that offsets hold for both.
	plain string
}

// jsonNode is a value in a document.
type jsonNode struct {
	gjson.Result
	key string
	// start is where its key starts, if it has one.
	start int
}

func parseValue(text string) jsonNode { return jsonNode{Result: gjson.Parse(text)} }

func (n jsonNode) end() int { return n.Index + len(n.Raw) }

func (n jsonNode) children() (children []jsonNode) {
	for key, value := range n.ForEach {
		child := jsonNode{Result: value, start: value.Index}
		if n.IsObject() {
			child.key, child.start = key.Str, key.Index
		}
		children = append(children, child)
	}
	return children
}

// member returns the last member of a name, which is the one that clients read. It may not exist.
func (n jsonNode) member(key string) jsonNode {
	if n.IsObject() {
		for _, child := range slices.Backward(n.children()) {
			if child.key == key {
				return child
			}
		}
	}
	return jsonNode{}
}

// covers reports whether found is wanted, but for more members in its objects.
func covers(found, wanted jsonNode) bool {
	switch {
	case wanted.IsObject():
		return found.IsObject() && !slices.ContainsFunc(wanted.children(), func(want jsonNode) bool {
			return !covers(found.member(want.key), want)
		})
	case wanted.IsArray():
		return found.IsArray() && slices.EqualFunc(found.children(), wanted.children(), covers)
	default:
		return found.Exists() && found.Type == wanted.Type && found.Value() == wanted.Value()
	}
}

// blankComments turns comments and trailing commas into spaces.
func blankComments(text string) string { return string(pretty.Spec([]byte(text))) }

// emptyObject is put at the start of a file that has no value yet.
func emptyObject(text string) string { return inStyleOf(text, "{}\n") }

func parseJSON(text string) (jsonDocument, error) {
	if endsInComment(text + "\n") {
		return jsonDocument{}, errors.New("it is not valid JSON (a comment is not closed); mend it, and try again")
	}
	plain := blankComments(text)
	if strings.Trim(plain, whitespace) == "" {
		return jsonDocument{emptyObject(text) + text, emptyObject(text) + plain}, nil
	}
	var parsed json.RawMessage
	err := json.Unmarshal([]byte(plain), &parsed)
	if bad, ok := errors.AsType[*json.SyntaxError](err); ok {
		err = fmt.Errorf("line %d: %w", 1+strings.Count(plain[:bad.Offset], "\n"), err)
	}
	if err != nil {
		return jsonDocument{}, fmt.Errorf("it is not valid JSON (%w); mend it, and try again", err)
	}
	return jsonDocument{text, plain}, nil
}

// walk returns the root, and then the values along a path for as far as they exist.
func (d jsonDocument) walk(path []string) []jsonNode {
	root := parseValue(d.plain)
	root.Raw = strings.TrimRight(root.Raw, whitespace)
	trail := []jsonNode{root}
	for _, key := range path {
		next := trail[len(trail)-1].member(key)
		if !next.Exists() {
			break
		}
		trail = append(trail, next)
	}
	return trail
}

// locate returns the containers that exist on the way to a setting, and the value
// that is in its place, if any. It says whether that value is the setting's.
func (d jsonDocument) locate(s setting) (trail []jsonNode, found jsonNode, same bool) {
	trail = d.walk(s.Path)
	if len(trail) <= len(s.Path) {
		return trail, jsonNode{}, false
	}
	wanted, last := parseValue(s.Text), trail[len(s.Path)]
	if s.Kind == jsonValue {
		return trail[:len(s.Path)], last, covers(last, wanted)
	}
	if !last.IsArray() {
		return trail, jsonNode{}, false
	}
	for _, item := range last.children() {
		if covers(item, wanted) {
			return trail, item, true
		}
		if s.Mark != "" && strings.Contains(item.Raw, s.Mark) {
			found = item
		}
	}
	return trail, found, false
}

// jsonEditor changes a document by splicing its text.
type jsonEditor struct{}

func (jsonEditor) has(text string, s setting) (bool, error) {
	d, err := parseJSON(text)
	if err != nil {
		return false, err
	}
	_, _, same := d.locate(s)
	return same, nil
}

func (jsonEditor) put(text string, s setting) (string, edit, error) {
	d, err := parseJSON(text)
	if err != nil {
		return "", edit{}, err
	}
	trail, old, _ := d.locate(s)
	container, missing, value := trail[len(trail)-1], s.Path[len(trail)-1:], cmp.Or(s.withAdditions, s.Text)
	if old.Exists() {
		value, err := d.layOut(value, d.indentAt(old.start), container.isMultiline())
		return text[:old.Index] + value + text[old.end():], edit{setting: s, Replaced: text[old.Index:old.end()]}, err
	}
	fits, needed := container.IsObject(), "an object"
	if len(missing) == 0 {
		fits, needed = container.IsArray(), "an array"
	}
	if !fits {
		where := cmp.Or(strings.Join(s.Path[:len(trail)-1], "."), "its top level")
		return "", edit{}, fmt.Errorf("%s is not %s; mend it, and try again", where, needed)
	}
	done, label := edit{setting: s, Seeded: d.text != text}, ""
	for _, key := range slices.Backward(missing) {
		if label != "" {
			value = "{" + label + value + "}"
			done.Made++
		} else if s.Kind == jsonItem {
			value = "[" + value + "]"
			done.Made++
		}
		label = jsonLabel(key)
	}
	if text, done.Padded, err = d.add(container, label, value); err == nil {
		_, err = parseJSON(text) // A lone comma, as in [,], shows only now.
	}
	return text, done, err
}

func (jsonEditor) undo(text string, e edit) (string, error) {
	d, err := parseJSON(text)
	if err != nil {
		return "", err
	}
	trail, ours, _ := d.locate(e.setting)
	if e.Replaced != "" {
		return text[:ours.Index] + e.Replaced + text[ours.end():], nil
	}
	for made := e.Made; made > 0 && len(trail) > 1 && d.holdsOnly(trail[len(trail)-1], ours); made-- {
		trail, ours = trail[:len(trail)-1], trail[len(trail)-1]
	}
	text = d.delete(trail[len(trail)-1], ours, e.Padded)
	if e.Seeded {
		text = strings.TrimPrefix(text, emptyObject(text))
	}
	return text, nil
}
