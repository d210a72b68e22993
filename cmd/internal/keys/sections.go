package keys

import (
	"iter"
	"slices"
	"strings"
)

// Sections yields the rows of each scope, in the order of the help.
func (m Map) Sections() iter.Seq2[Scope, []Binding] {
	return func(yield func(Scope, []Binding) bool) {
		for rest := m.bindings; len(rest) > 0; {
			end := slices.IndexFunc(rest, func(b Binding) bool { return b.Scope != rest[0].Scope })
			if end < 0 {
				end = len(rest)
			}
			if !yield(rest[0].Scope, rest[:end]) {
				return
			}
			rest = rest[end:]
		}
	}
}

// Everyday returns the everyday rows of some scopes that have a key, in the order of the help.
func (m Map) Everyday(scopes ...Scope) []Binding {
	return slices.DeleteFunc(slices.Clone(m.bindings), func(b Binding) bool {
		return !b.Everyday || len(b.Keys) == 0 || !slices.Contains(scopes, b.Scope)
	})
}

// Spelled gives all of a row's keys, with spaces between.
func (b Binding) Spelled() string {
	return strings.Replace(strings.Join(b.Keys, " "), "1 2 3 4 5 6 7 8 9", "1-9", 1)
}
