package workspace

import (
	"maps"
	"slices"

	"git-ws/gitstore"
	"git-ws/review/workspace/internal/local"
)

// renames lead from each name that a workspace has had here to the one that it has.
// Teammates go on using the old name, so a remote's copy stays under it.
type renames map[Name]Name

const renamesFile = "renamed.json"

func (r *Repo) renames() (renames, error) { return local.Load[renames](r.state, renamesFile) }

func (r *Repo) noteRename(from, to Name) error {
	return local.Update(r.state, renamesFile, func(all *renames) error {
		next := renames{from: to}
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

// namesOf returns the names that a remote may have a workspace under.
func (all renames) namesOf(name Name) []Name {
	former := slices.DeleteFunc(slices.Sorted(maps.Keys(all)), func(old Name) bool { return all[old] != name })
	return append(former, name)
}

// owner is the workspace here that a remote's copy belongs to. Anybody may have
// used an old name again, so the copy must share some history with the renamed one.
func (r *Repo) owner(all renames, name Name, commit gitstore.Hash) (Name, error) {
	renamed := all[name]
	if renamed == "" {
		return name, nil
	}
	tips, err := r.deletedAs(renamed)
	if err != nil {
		return "", err
	}
	if tips[renamed.ref()], err = r.git.ReadRef(renamed.ref()); err != nil {
		return "", err
	}
	for _, tip := range tips {
		if _, isKin := r.kinship(tip, commit); isKin {
			return renamed, nil
		}
	}
	return name, nil
}
