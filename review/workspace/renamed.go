package workspace

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"git-ws/gitstore"
	"git-ws/review/internal/local"
)

// renames lead from each name that a workspace has had here to the one that it has.
// A remote's copy stays under the old name until the next push there.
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
		if r.areKin(tip, commit) {
			return renamed, nil
		}
	}
	return name, nil
}

// mirrorAndFollow is [Remote.mirror], and renames here what has been renamed there. A rename leaves
// no commit, which a compaction would lose. It shows as a copy that is gone while its history has turned up under another name.
func (r *Remote) mirrorAndFollow(all exchanges, only Name) (copies, error) {
	before, err := r.tracked()
	if err != nil {
		return nil, err
	}
	now, err := r.mirror(only)
	if err != nil {
		return nil, err
	}
	gone := r.repo.gone(before, now)
	appeared := slices.ContainsFunc(now.sorted(), func(at copyRef) bool { return before[at] == "" })
	if only != "" && (len(gone) > 0 || appeared && len(before) > 0) { // The other name may not have been fetched.
		whole, err := r.mirror("")
		if err != nil {
			return nil, errors.Join(err, r.rewind(before, slices.Concat(gone, now.sorted())...))
		}
		now, gone = whole, r.repo.gone(before, whole)
	}

	for _, from := range gone {
		ws, to, err := r.repo.renamedThere(from, before, now)
		if err != nil {
			return nil, err
		}
		if ws == nil {
			continue
		}
		if _, err = ws.Rename(to.name); err == nil {
			exchange := all.of(to.name)
			exchange.RenamedFrom, exchange.PulledFrom = ws.name, r.name
			continue
		}
		all.of(ws.name).Err = fmt.Errorf("%s has renamed it to %s, which cannot be done here: %w", r.name, to.name, err)
		delete(now, to)
		if err := r.rewind(before, from, to); err != nil {
			return nil, err
		}
	}
	return now, nil
}

// rewind puts tracking refs back as they were, so that the next fetch finds the same change.
func (r *Remote) rewind(before copies, refs ...copyRef) error {
	for _, at := range refs {
		if err := r.track(at, before[at]); err != nil {
			return err
		}
	}
	return nil
}

// gone returns the copies that a remote no longer has, or has another workspace in the place of.
func (r *Repo) gone(before, now copies) []copyRef {
	return slices.DeleteFunc(before.sorted(), func(at copyRef) bool {
		return now[at] == before[at] || now[at] != "" && r.areKin(before[at], now[at])
	})
}

func (r *Repo) areKin(one, other gitstore.Hash) bool {
	_, isKin := r.kinship(one, other)
	return isKin
}

// renamedThere returns the workspace whose copy is gone, and the copy that has taken its place under another name. It may be nil.
func (r *Repo) renamedThere(gone copyRef, before, now copies) (*Workspace, copyRef, error) {
	renames, err := r.renames()
	if err != nil {
		return nil, copyRef{}, err
	}
	name, err := r.owner(renames, gone.name, before[gone])
	if err != nil {
		return nil, copyRef{}, err
	}
	head, err := r.git.ReadRef(name.ref())
	if err != nil || head == "" {
		return nil, copyRef{}, err
	}
	successors := slices.DeleteFunc(now.sorted(), func(at copyRef) bool {
		_, invalid := ParseName(string(at.name))
		return invalid != nil || at.name != name && now[at] == before[at] || !r.areKin(head, now[at])
	})
	if len(successors) == 0 || slices.ContainsFunc(successors, func(at copyRef) bool { return at.name == name }) {
		return nil, copyRef{}, nil
	}
	return r.workspace(name), successors[0], nil
}
