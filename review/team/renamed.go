package team

import (
	"errors"
	"fmt"
	"slices"

	"git-ws/gitstore"
	"git-ws/review/internal/ancestry"
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

// ownerOf is the workspace here that a remote's copy belongs to. Anybody may have
// used an old name again, so the copy must share some history with the renamed one.
func ownerOf(repo *workspace.Repo, all workspace.Renames, name workspace.Name, commit gitstore.Hash) (workspace.Name, error) {
	renamed := all[name]
	if renamed == "" {
		return name, nil
	}
	tips, err := repo.DeletedAs(renamed)
	if err != nil {
		return "", err
	}
	if tips[renamed.GitRef()], err = repo.Git().ReadRef(renamed.GitRef()); err != nil {
		return "", err
	}
	for _, tip := range tips {
		if ancestry.AreKin(repo.Git(), tip, commit) {
			return renamed, nil
		}
	}
	return name, nil
}

// mirrorAndFollow is [Remote.mirror], and renames here what has been renamed there. A rename leaves
// no commit, which a compaction would lose. It shows as a copy that is gone while its history has turned up under another name.
func (r *Remote) mirrorAndFollow(all exchanges, only workspace.Name) (copies, error) {
	before, err := r.tracked()
	if err != nil {
		return nil, err
	}
	now, err := r.mirror(only)
	if err != nil {
		return nil, err
	}
	gone := goneCopies(r.repo, before, now)
	appeared := slices.ContainsFunc(now.sorted(), func(at copyRef) bool { return before[at] == "" })
	if only != "" && (len(gone) > 0 || appeared && len(before) > 0) { // The other name may not have been fetched.
		whole, err := r.mirror("")
		if err != nil {
			return nil, errors.Join(err, r.rewind(before, slices.Concat(gone, now.sorted())...))
		}
		now, gone = whole, goneCopies(r.repo, before, whole)
	}

	for _, from := range gone {
		ws, to, err := renamedThere(r.repo, from, before, now)
		if err != nil {
			return nil, err
		}
		if ws == nil {
			continue
		}
		if _, err = ws.Rename(to.name, writers.BoundTo(ws)); err == nil {
			exchange := all.of(to.name)
			exchange.RenamedFrom, exchange.PulledFrom = ws.Name(), r.name
			continue
		}
		all.of(ws.Name()).Err = fmt.Errorf("%s has renamed it to %s, which cannot be done here: %w", r.name, to.name, err)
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

// goneCopies returns the copies that a remote no longer has, or has another workspace in the place of.
func goneCopies(repo *workspace.Repo, before, now copies) []copyRef {
	return slices.DeleteFunc(before.sorted(), func(at copyRef) bool {
		return now[at] == before[at] || now[at] != "" && ancestry.AreKin(repo.Git(), before[at], now[at])
	})
}

// renamedThere returns the workspace whose copy is gone, and the copy that has taken its place under another name. It may be nil.
func renamedThere(repo *workspace.Repo, gone copyRef, before, now copies) (*workspace.Workspace, copyRef, error) {
	renames, err := repo.Renames()
	if err != nil {
		return nil, copyRef{}, err
	}
	name, err := ownerOf(repo, renames, gone.name, before[gone])
	if err != nil {
		return nil, copyRef{}, err
	}
	head, err := repo.Git().ReadRef(name.GitRef())
	if err != nil || head == "" {
		return nil, copyRef{}, err
	}
	successors := slices.DeleteFunc(now.sorted(), func(at copyRef) bool {
		_, invalid := workspace.ParseName(string(at.name))
		return invalid != nil || at.name != name && now[at] == before[at] || !ancestry.AreKin(repo.Git(), head, now[at])
	})
	if len(successors) == 0 || slices.ContainsFunc(successors, func(at copyRef) bool { return at.name == name }) {
		return nil, copyRef{}, nil
	}
	return repo.Workspace(name), successors[0], nil
}
