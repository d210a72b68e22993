package gitstore

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// Git's own locks are waited for and named in errors, and never removed.

const lockSuffix = ".lock"

// lockTimeouts are the settings that have git wait for a lock as long as we do.
func lockTimeouts() []string {
	timeout := strconv.FormatInt(lockTimeout.Milliseconds(), 10)
	return []string{"core.filesRefLockTimeout=" + timeout, "core.packedRefsTimeout=" + timeout, "reftable.lockTimeout=" + timeout}
}

// CheckLocks returns an [ErrLocked] that names the lock files which exist now: those of the refs whose
// names start with one of the prefixes, and of what all refs share. It leaves out those that the next write clears.
func (r *Repo) CheckLocks(prefixes ...string) error {
	locks, err := r.locks(prefixes)
	tickets, ticketsErr := namesIn(r.localPath("locks"), ticketPrefix)
	locks = slices.DeleteFunc(locks, func(lock string) bool {
		return slices.ContainsFunc(tickets, func(name string) bool { return SameFile(lock, r.localPath("locks", name)) })
	})
	if err := errors.Join(err, ticketsErr); err != nil || len(locks) == 0 {
		return err
	}
	return lockedError(locks)
}

func (r *Repo) locks(prefixes []string) ([]string, error) {
	packed := r.packedRefsPath()
	// Git writes packed-refs.new under the lock, and fails if that file exists.
	shared := []string{packed + lockSuffix, packed + ".new", filepath.Join(r.commonDir, "shallow"+lockSuffix)}
	shared = slices.DeleteFunc(shared, func(path string) bool { return !exists(path) })
	if !r.fileRefs {
		tables, err := locksUnder(filepath.Join(r.refCommonDir, "reftable"))
		return append(tables, shared...), err
	}
	locks, err := locksUnder(filepath.Join(r.refCommonDir, "refs"))
	locks = slices.DeleteFunc(locks, func(lock string) bool {
		name := filepath.ToSlash(strings.TrimPrefix(lock, r.refCommonDir+string(filepath.Separator)))
		return !slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
	})
	return append(locks, shared...), err
}

// locksUnder passes over what it may not read, where we can have made no lock either.
func locksUnder(dir string) (locks []string, _ error) {
	err := filepath.WalkDir(dir+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		if isAbsent(err) || errors.Is(err, fs.ErrPermission) {
			return nil
		}
		if err == nil && !entry.IsDir() && strings.HasSuffix(path, lockSuffix) {
			locks = append(locks, path)
		}
		return err
	})
	return locks, err
}

func lockedError(locks []string) error {
	return fmt.Errorf("%w by a git that is running or was killed; try again, or if no git is running, remove %s",
		ErrLocked, strings.Join(locks, " and "))
}
