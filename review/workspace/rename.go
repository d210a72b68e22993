package workspace

import (
	"maps"
	"slices"

	"git-ws/review/internal/local"
)

// Renames lead from each name that a workspace has had here to the one that it has.
// A remote's copy stays under the old name until the next push there.
type Renames map[Name]Name

const renamesFile = "renamed.json"

// Renames returns those that were made in this clone.
func (r *Repo) Renames() (Renames, error) { return local.Load[Renames](r.state, renamesFile) }

func (r *Repo) noteRename(from, to Name) error {
	return local.Update(r.state, renamesFile, func(all *Renames) error {
		next := Renames{from: to}
		for old, now := range *all {
			if now == from {
				now = to
			}
			if old != from && old != to {
				next[old] = now
			}
		}
		*all = next
		return nil
	})
}

// NamesOf returns the names that a remote may have a workspace under.
func (all Renames) NamesOf(name Name) []Name {
	former := slices.DeleteFunc(slices.Sorted(maps.Keys(all)), func(old Name) bool { return all[old] != name })
	return append(former, name)
}
