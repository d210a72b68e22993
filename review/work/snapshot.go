// Package work records what is done to a worktree while a writer holds a question, and adds that up for the question.
//
// A hold starts with a snapshot. When it ends, the worktree is compared with that, and what
// came from elsewhere meanwhile is taken out. The content stays in private local state.
package work

import (
	"errors"
	"maps"
	"slices"

	"git-ws/gitstore"
	"git-ws/review/delta"
)

// Snapshot is a worktree at one moment.
type Snapshot struct {
	gitstore.Position
	// Uncommitted are the files that differ from the commit, and are not ignored.
	Uncommitted []delta.OnDisk `json:"uncommitted,omitempty"`
}

// worktree is one working tree, with the store of what is read from it.
type worktree struct {
	git   *gitstore.Repo
	store *delta.Store
}

// snapshot looks at the worktree. The huge files of an earlier snapshot are looked
// at even if they have been committed since, as only their times can be compared.
func (w worktree) snapshot(earlier Snapshot) (now Snapshot, err error) {
	if now.Position, err = w.git.Position(); err != nil {
		return now, err
	}
	paths, err := w.git.Uncommitted()
	if err != nil {
		return now, err
	}
	for _, file := range earlier.Uncommitted {
		if file.Huge && !slices.Contains(paths, string(file.Path)) {
			paths = append(paths, string(file.Path))
		}
	}
	now.Uncommitted, err = w.store.Read(paths)
	return now, err
}

// keep copies the uncommitted content of a snapshot.
func (w worktree) keep(snapshot Snapshot) error {
	for _, file := range snapshot.Uncommitted {
		if err := w.store.Keep(file.Version); err != nil {
			return err
		}
	}
	return nil
}

// files are a commit's, with some of them replaced.
type files struct {
	store    *delta.Store
	commit   gitstore.Hash
	replaced map[delta.Path]delta.Version
}

func (w worktree) filesOf(snapshot Snapshot) files {
	f := files{w.store, snapshot.Head, map[delta.Path]delta.Version{}}
	for _, file := range snapshot.Uncommitted {
		f.replaced[file.Path] = file.Version
	}
	return f
}

func (f files) at(path delta.Path) (delta.Version, error) {
	if version, isReplaced := f.replaced[path]; isReplaced {
		return version, nil
	}
	return f.store.At(f.commit, path)
}

// carry makes somebody else's change to the files. That may have moved the file to another path.
func (f files) carry(change delta.File, movedTo delta.Path, toward files) error {
	version, versionErr := f.at(change.Path)
	later, laterErr := toward.at(movedTo)
	if err := errors.Join(versionErr, laterErr); err != nil {
		return err
	}
	carried, err := f.store.Carry(version, change.Old, change.New, later)
	f.replaced[change.Path] = delta.Version{}
	f.replaced[movedTo] = carried
	return err
}

// since returns what has been done in the worktree since a snapshot, apart from what arrived and from some others' changes.
func (w worktree) since(start Snapshot, others []delta.File) (done Hold, _ error) {
	end, err := w.snapshot(start)
	if err != nil {
		return done, err
	}
	moved, err := w.git.MovementBetween(start.Position, end.Position)
	if err != nil {
		return done, err
	}
	before, after := w.filesOf(start), w.filesOf(end)
	for _, arrived := range moved.Arrived {
		if err := w.carryAcross(arrived, before, after); err != nil {
			return done, err
		}
	}
	for _, change := range others {
		if err := before.carry(change, change.Path, after); err != nil {
			return done, err
		}
	}
	// Half way through a rebase, the commits that are yet to be picked look undone.
	done = Hold{Mixed: start.Rebasing || end.Rebasing}
	for _, commit := range moved.Made {
		done.Commits = append(done.Commits, Commit{commit.Hash, commit.Key()})
	}
	done.Files, err = w.compare(before, after)
	return done, err
}

// carryAcross makes the change between two commits to some files.
func (w worktree) carryAcross(sides gitstore.Range, before, toward files) error {
	changes, err := w.between(sides.Base, sides.Tip)
	if err != nil {
		return err
	}
	var renames map[string]string
	if slices.ContainsFunc(changes, func(change delta.File) bool { return !change.New.Exists() }) {
		if renames, err = w.git.Renames(sides); err != nil {
			return err
		}
	}
	targets := slices.Collect(maps.Values(renames))
	for _, change := range changes {
		movedTo := change.Path
		if to, isRenamed := renames[string(change.Path)]; isRenamed {
			movedTo = delta.Path(to)
			change.New, err = w.store.At(sides.Tip, movedTo)
		}
		if err == nil && !slices.Contains(targets, string(change.Path)) {
			err = before.carry(change, movedTo, toward)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// between lists the changes from one commit to another. Either may be "".
func (w worktree) between(from, to gitstore.Hash) ([]delta.File, error) {
	return w.compare(w.filesOf(Snapshot{Position: gitstore.Position{Head: from}}), w.filesOf(Snapshot{Position: gitstore.Position{Head: to}}))
}

// compare lists the files that differ, by name.
func (w worktree) compare(before, after files) (changes []delta.File, _ error) {
	committed, err := w.git.Trees().Changes(before.commit, after.commit)
	if err != nil {
		return nil, err
	}
	paths := slices.AppendSeq(slices.Collect(maps.Keys(before.replaced)), maps.Keys(after.replaced))
	for _, change := range committed {
		paths = append(paths, delta.Path(change.Path))
	}
	slices.Sort(paths)
	for _, path := range slices.Compact(paths) {
		was, wasErr := before.at(path)
		now, nowErr := after.at(path)
		if err := errors.Join(wasErr, nowErr); err != nil {
			return nil, err
		}
		if was != now {
			changes = append(changes, delta.File{Path: path, Old: was, New: now})
		}
	}
	return changes, nil
}
