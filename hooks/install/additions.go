package install

import (
	"cmp"
	"slices"

	"github.com/tailscale/hujson"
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
			at, err := locateJSON(text, done.setting)
			ours, oursErr := hujson.Parse([]byte(done.Text))
			next, nextErr := hujson.Parse([]byte(planned[i].Text))
			if err = cmp.Or(err, oursErr, nextErr); err == nil && at.same {
				copyAdditions(at.found, &ours, &next)
				next.Minimize()
				planned[i].withAdditions = next.String()
			}
			return text, err
		})
		if err != nil {
			return nil, err
		}
	}
	return planned, nil
}

// copyAdditions gives next the members that found has beyond ours, which it covers.
func copyAdditions(found, ours, next *hujson.Value) {
	if ours == nil || next == nil || ours.Value.Kind() != next.Value.Kind() {
		return
	}
	for i, child := range children(found) {
		switch container := next.Value.(type) {
		case *hujson.Array:
			if i < len(container.Elements) {
				copyAdditions(child.value, children(ours)[i].value, &container.Elements[i])
			}
		case *hujson.Object:
			if was, planned := member(ours, child.key), member(next, child.key); was == nil && planned == nil {
				container.Members = append(container.Members, hujson.ObjectMember{Name: *child.start, Value: *member(found, child.key)})
			} else {
				copyAdditions(member(found, child.key), was, planned)
			}
		}
	}
}
