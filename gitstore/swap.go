package gitstore

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
)

// errLeftToGit is a move that the in-process path did not begin.
var errLeftToGit = errors.New("left to git")

// SwapRef moves a ref from old to next, where "" means no ref, and returns once
// that is on disk. It fails with [ErrMoved] if the ref is not at old, with
// [ErrRefConflict] if a ref is in the way of its name, and with [ErrLocked] if
// a live process keeps it locked for seconds.
func (r *Repo) SwapRef(ref Ref, old, next Hash) error {
	return r.swap(ref, old, next, func() (ticket, error) { return r.ticketFor(ref, next) })
}

func (r *Repo) ticketFor(ref Ref, next Hash) (ticket, error) {
	return r.refLock(ref).newTicket([]byte(next + "\n"))
}

// swap calls take for a ticket that holds next, if it moves the ref itself.
func (r *Repo) swap(ref Ref, old, next Hash, take func() (ticket, error)) error {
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
	// Making and deleting a ref are rare, and full of cases that git knows best.
	if r.fileRefs && renamesOpenFiles && old != "" && next != "" && !r.hasReflog(ref) {
		if err := r.swapRefFile(ref, old, take); !errors.Is(err, errLeftToGit) {
			return err
		}
	}
	return r.askSwap(ref, old, next)
}

func (r *Repo) hasReflog(ref Ref) bool {
	return exists(filepath.Join(r.refHome(ref), "logs", filepath.FromSlash(string(ref))))
}

func (r *Repo) checkUnmoved(ref Ref, old Hash) error {
	current, err := r.ReadRef(ref)
	if err == nil && current != old {
		return fmt.Errorf("%s: %w", ref, ErrMoved)
	}
	return err
}

// swapRefFile follows git's protocol: make <ref>.lock exclusively, read the
// ref again, and rename the lock, which holds the new hash, over the ref.
func (r *Repo) swapRefFile(ref Ref, old Hash, take func() (ticket, error)) (err error) {
	held, err := take()
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, held.discard()) }()
	lock := r.refLock(ref)
	if err := lock.acquire(held); err != nil {
		return err
	}

	path := r.refPath(ref)
	value, err := r.readRefFiles(ref)
	switch {
	case err != nil:
	case value.target != "":
		err = errLeftToGit
	case value.hash != old:
		err = fmt.Errorf("%s: %w", ref, ErrMoved)
	case os.Rename(lock.path, path) != nil:
		// Git clears empty directories out of the way, or says what else is wrong.
		err = errLeftToGit
	default:
		return syncUnlessPacked(filepath.Dir(path))
	}
	return errors.Join(err, os.Remove(lock.path))
}

// transaction is the run of git that makes all of some changes to refs, a line to each, or none.
func (r *Repo) transaction(changes string) *command {
	update := r.git("update-ref", "--stdin").withInput([]byte("start\n" + changes + "\ncommit\n"))
	update.detached = true
	patience := strconv.FormatInt(lockPatience.Milliseconds(), 10)
	return update.withSettings("core.fsync=reference", "core.fsyncMethod=fsync", "core.filesRefLockTimeout="+patience,
		"core.packedRefsTimeout="+patience, "reftable.lockTimeout="+patience)
}

func (r *Repo) askSwap(ref Ref, old, next Hash) error {
	if err := r.clearAfterKilledGits(); err != nil {
		return err
	}
	if r.fileRefs {
		if err := r.refLock(ref).awaitFree(); err != nil {
			return err
		}
	}
	change := fmt.Sprintf("update %s %s %s", ref, next, old)
	if next == "" {
		change = fmt.Sprintf("delete %s %s", ref, old)
	} else if old == "" {
		change = fmt.Sprintf("create %s %s", ref, next)
	}
	err := r.runWithTranscript([]Ref{ref}, r.transaction(change))
	switch {
	case err == nil:
		// Git syncs the files, but not their names.
		return inParallel(r.WatchDirs(ref), syncUnlessPacked)
	case said(err, "exists; cannot create", "non-empty directory"):
		return fmt.Errorf("%w; choose another name (%w)", ErrRefConflict, err)
	case said(err, "but expected", "reference already exists"), errors.Is(r.checkUnmoved(ref, old), ErrMoved):
		return fmt.Errorf("%s: %w", ref, ErrMoved)
	case said(err, "couldn't write"):
		// Git does not say why.
		return fmt.Errorf("move %s: %w (is there no space left on the disk?)", ref, err)
	case said(err, "File exists", "cannot lock references"):
		return fmt.Errorf("%s: %w: %w", ref, ErrLocked, err)
	}
	return fmt.Errorf("move %s: %w", ref, err)
}
