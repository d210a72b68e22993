package install

import (
	"slices"

	"github.com/tidwall/gjson"
)

// addition is a member that the user put inside one of our JSON entries, such as a server's env.
type addition struct {
	entry setting
	// steps lead from the entry to the object that has the member.
	steps      []step
	key, value string
}

// step is a member of an object, or else an item of an array.
type step struct {
	key   string
	index int
}

// additions finds what the user has added inside the entries of a receipt.
func (r receipt) additions(d *draft) (all []addition, _ error) {
	for _, done := range r.Edits {
		err := withJSONEntry(d, done.setting, func(doc jsonDocument, found jsonNode) (string, error) {
			all = append(all, addedTo(found, jsonNode{Result: gjson.Parse(done.Text)}, addition{entry: done.setting})...)
			return doc.text, nil
		})
		if err != nil {
			return nil, err
		}
	}
	return all, nil
}

// addedTo lists the members that found has beyond ours, which it covers.
func addedTo(found, ours jsonNode, at addition) (all []addition) {
	if !found.IsObject() && !found.IsArray() {
		return nil
	}
	for i, child := range found.children() {
		inner, next := at, step{child.key, i}
		if same, isOurs := ours.take(next); isOurs {
			inner.steps = append(slices.Clip(at.steps), next)
			all = append(all, addedTo(child, same, inner)...)
		} else {
			inner.key, inner.value = child.key, child.Raw
			all = append(all, inner)
		}
	}
	return all
}

func (n jsonNode) take(s step) (jsonNode, bool) {
	if items := n.children(); n.IsArray() && s.index < len(items) {
		return items[s.index], true
	}
	return n.member(s.key)
}

// restore puts an addition into the one of the settings that has taken its entry's place.
func (a addition) restore(d *draft, settings []setting) error {
	i := slices.IndexFunc(settings, func(s setting) bool {
		return s.Kind == a.entry.Kind && s.place() == a.entry.place() && s.Mark == a.entry.Mark
	})
	if i < 0 {
		return nil // The plan no longer has that entry.
	}
	return withJSONEntry(d, settings[i], func(doc jsonDocument, object jsonNode) (string, error) {
		for _, next := range a.steps {
			object, _ = object.take(next)
		}
		if _, planned := object.member(a.key); planned || !object.IsObject() {
			return doc.text, nil
		}
		text, _, err := doc.add(object, string(gjson.AppendJSONString(nil, a.key))+": ", a.value)
		return text, err
	})
}

// withJSONEntry rewrites the file of a JSON setting, if the setting is in place there.
func withJSONEntry(d *draft, s setting, change func(jsonDocument, jsonNode) (string, error)) error {
	if s.Kind != jsonValue && s.Kind != jsonItem {
		return nil
	}
	return d.rewrite(s, func(_ editor, text string) (string, error) {
		doc, err := parseJSON(text)
		if err != nil {
			return "", err
		}
		if _, found, inPlace := doc.locate(s); inPlace {
			return change(doc, found)
		}
		return text, nil
	})
}
