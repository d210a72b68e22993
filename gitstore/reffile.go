package gitstore

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// swapRefFile moves, makes or deletes a loose ref by git's protocol: make
// <ref>.lock exclusively, read the ref again, and rename the lock, which holds
// the new hash, over the ref. It takes no lock that other refs share, and a kill
// leaves only one that can be proved ours. Anything unusual is [errUseGit].
func (r *Repo) swapRefFile(change refChange) (err error) {
	ref, old, next := change.ref, change.old, change.next
	if !r.fileRefs || !canRenameOpenFiles || ref.perWorktree() {
		return errUseGit
	}
	if logged, err := r.isLogged(ref); logged || err != nil {
		return cmp.Or(err, errUseGit)
	}
	held := change.ticket
	if held.Flock == nil {
		if held, err = r.ticketFor(cmp.Or(next, old)); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, held.discard()) }()
		if next != "" {
			if err := syncPaths(append([]string{held.Path()}, change.unsynced...)...); err != nil {
				return err
			}
		}
	}
	lock := r.refLock(ref)
	if err := lock.acquire(held); err != nil {
		return err
	}

	file := r.refPath(ref)
	dirs := []string{filepath.Dir(file)}
	if !exists(file) { // Its directories may be as new as it is.
		dirs = r.WatchDirs(ref)
	}
	value, err := r.readRefFiles(ref)
	switch {
	case err != nil:
	case value.target != "":
		err = errUseGit
	case value.hash != old:
		err = fmt.Errorf("%s: %w", ref, ErrMoved)
	case next == "":
		return r.deleteRefFile(change, lock)
	case old == "" && r.mayConflict(ref):
		err = errUseGit
	case os.Rename(lock.path, file) != nil:
		// Git clears empty directories out of the way, or says what else is wrong.
		err = errUseGit
	default:
		return change.syncName(dirs...)
	}
	return errors.Join(err, os.Remove(lock.path))
}

func (r *Repo) ticketFor(hash Hash) (ticket, error) { return r.newTicket([]byte(hash + "\n")) }

// deleteRefFile removes a ref that is only loose, and its lock, which holds the ref's hash.
func (r *Repo) deleteRefFile(change refChange, lock refLock) error {
	ref, file := change.ref, r.refPath(change.ref)
	if r.mayBePacked(ref) || os.Remove(file) != nil {
		return errors.Join(errUseGit, os.Remove(lock.path))
	}
	// A git pack-refs that began just now may have read the ref. Then it is put back, for git to delete.
	if r.mayBePacked(ref) {
		return cmp.Or(syncPaths(lock.path), os.Rename(lock.path, file), errUseGit)
	}
	return errors.Join(os.Remove(lock.path), change.syncName(filepath.Dir(file)))
}

// syncName puts on disk that the ref's file has come or gone.
func (c refChange) syncName(dirs ...string) error {
	if c.isScratch {
		return nil
	}
	return syncPaths(dirs...)
}

// mayBePacked looks at the lock first: git lets go of it only once packed-refs has what it read.
func (r *Repo) mayBePacked(ref Ref) bool {
	if exists(r.packedRefsPath() + lockSuffix) {
		return true
	}
	packed, err := r.packedRefs(string(ref))
	return err != nil || packed[ref] != ""
}

// mayConflict reports whether a ref's name may be a directory of another's, or the reverse.
func (r *Repo) mayConflict(ref Ref) bool {
	if below, err := r.Refs(string(ref) + "/"); err != nil || len(below) > 0 {
		return true
	}
	for above := path.Dir(string(ref)); strings.Contains(above, "/"); above = path.Dir(above) {
		if value, err := r.readRefFiles(Ref(above)); err != nil || value != (refValue{}) {
			return true
		}
	}
	return false
}

// isLogged reports whether git may write a reflog for a ref.
func (r *Repo) isLogged(ref Ref) (bool, error) {
	config, err := r.Config()
	if err != nil {
		return false, err
	}
	under := func(prefix string) bool { return strings.HasPrefix(string(ref), prefix) }
	return strings.EqualFold(config.Get("core.logAllRefUpdates"), "always") ||
		slices.ContainsFunc([]string{"refs/heads/", "refs/remotes/", "refs/notes/"}, under) ||
		exists(filepath.Join(r.refHome(ref), "logs", filepath.FromSlash(string(ref)))), nil
}
