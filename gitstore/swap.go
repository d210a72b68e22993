package gitstore

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
)

// errUseGit says that nothing was changed in-process, and that git must move the ref.
var errUseGit = errors.New("left to git")

// SwapRef moves a ref from old to next, where "" means no ref, and returns once
// that is on disk. It fails with [ErrMoved] if the ref is not at old, with
// [ErrRefConflict] if a ref is in the way of its name, and with [ErrLocked] if
// it stays locked for seconds.
func (r *Repo) SwapRef(ref Ref, old, next Hash) error {
	return r.swap(refChange{ref: ref, old: old, next: next})
}

// SwapScratchRef is [Repo.SwapRef] for a ref that is safe to lose. A power cut may undo the change, but leaves no ref torn.
func (r *Repo) SwapScratchRef(ref Ref, old, next Hash) error {
	return r.swap(refChange{ref: ref, old: old, next: next, isScratch: true})
}

type refChange struct {
	ref       Ref
	old, next Hash
	// unsynced are the files and directories that must be on disk first.
	unsynced []string
	// ticket, if there is one, has next on disk already. Its maker discards it.
	ticket    ticket
	isScratch bool
}

func (r *Repo) swap(change refChange) error {
	ref, old, next := change.ref, change.old, change.next
	if err := ref.check(); err != nil {
		return err
	}
	if old != "" && !r.format.valid(old) {
		return fmt.Errorf("move %s: %q is not a full hash", ref, old)
	}
	if old == next {
		return r.checkUnmoved(ref, old)
	}
	if next != "" {
		if err := r.checkStored(next); err != nil {
			return fmt.Errorf("move %s: %w", ref, err)
		}
	}
	if err := r.swapRefFile(change); !errors.Is(err, errUseGit) {
		return err
	}
	if err := syncPaths(change.unsynced...); err != nil {
		return err
	}
	return r.askSwap(ref, old, next)
}

func (r *Repo) checkUnmoved(ref Ref, old Hash) error {
	current, err := r.ReadRef(ref)
	if err == nil && current != old {
		return fmt.Errorf("%s: %w", ref, ErrMoved)
	}
	return err
}

// transact has git make all of some changes to refs, a line to each, or none.
func (r *Repo) transact(changes ...string) error {
	config, err := r.Config()
	if err != nil {
		return err
	}
	if err := r.clearDeadTickets(); err != nil {
		return err
	}
	update := r.git("update-ref", "--stdin").withInput([]byte("start\n" + strings.Join(changes, "\n") + "\ncommit\n"))
	update.detached = true
	return update.withSettings(lockTimeouts()...).withSettings(config.disableHooks()...).
		withSettings("core.fsync=reference", "core.fsyncMethod=fsync").run()
}

func (r *Repo) askSwap(ref Ref, old, next Hash) error {
	change := fmt.Sprintf("update %s %s %s", ref, next, old)
	if next == "" {
		change = fmt.Sprintf("delete %s %s", ref, old)
	} else if old == "" {
		change = fmt.Sprintf("create %s %s", ref, next)
	}
	err := r.transact(change)
	switch {
	case err == nil:
		// Git syncs the files, but not their names.
		return syncPaths(r.WatchDirs(ref)...)
	case stderrHas(err, "exists; cannot create", "non-empty directory"):
		return fmt.Errorf("%w; choose another name (%w)", ErrRefConflict, err)
	case stderrHas(err, "but expected", "reference already exists"), errors.Is(r.checkUnmoved(ref, old), ErrMoved):
		return fmt.Errorf("%s: %w", ref, ErrMoved)
	case stderrHas(err, "couldn't write"):
		// Git does not say why.
		return fmt.Errorf("move %s: %w (is there no space left on the disk?)", ref, err)
	case stderrHas(err, "File exists", "cannot lock references"):
		return fmt.Errorf("move %s: %w\n%w", ref, err, cmp.Or(r.CheckLocks(string(ref)), ErrLocked))
	}
	return fmt.Errorf("move %s: %w", ref, err)
}
