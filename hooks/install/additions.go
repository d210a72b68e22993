package install

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// keepAdditions returns the planned settings with what the user has
// added inside the JSON entries of an earlier run, such as a server's env.
func (r receipt) keepAdditions(d *draft, planned []setting) ([]setting, error) {
	planned = slices.Clone(planned)
	for _, done := range r.Edits {
		i := slices.IndexFunc(planned, func(s setting) bool { return s.Kind == done.Kind && s.place() == done.place() && s.Mark == done.Mark })
		if i < 0 || done.Kind != jsonValue && done.Kind != jsonItem {
			continue
		}
		err := d.rewrite(done.setting, func(_ editor, text string) (string, error) {
			doc, err := parseJSON(text)
			if _, found, inPlace := doc.locate(done.setting); inPlace {
				planned[i].withAdditions = mergeAdditions(found, parseValue(done.Text), parseValue(planned[i].Text))
			}
			return text, err
		})
		if err != nil {
			return nil, err
		}
	}
	return planned, nil
}

// mergeAdditions writes next, with the members that found has beyond ours, which it covers.
func mergeAdditions(found, ours, next jsonNode) string {
	var parts []string
	switch {
	case found.IsArray() && next.IsArray():
		for i, item := range next.children() {
			if i < len(ours.children()) {
				item.Raw = mergeAdditions(found.children()[i], ours.children()[i], item)
			}
			parts = append(parts, item.Raw)
		}
		return "[" + strings.Join(parts, ",") + "]"
	case found.IsObject() && next.IsObject():
		for _, member := range next.children() {
			if was := ours.member(member.key); was.Exists() {
				member.Raw = mergeAdditions(found.member(member.key), was, member)
			}
			parts = append(parts, jsonLabel(member.key)+member.Raw)
		}
		for _, member := range found.children() {
			if !ours.member(member.key).Exists() && !next.member(member.key).Exists() {
				parts = append(parts, jsonLabel(member.key)+member.Raw)
			}
		}
		return "{" + strings.Join(parts, ",") + "}"
	}
	return next.Raw
}

func jsonLabel(key string) string { return string(gjson.AppendJSONString(nil, key)) + ": " }
