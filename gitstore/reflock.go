package gitstore

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

const (
	// lockPatience is how long a write waits for a lock that a live process may hold.
	lockPatience = 5 * time.Second
	// abandonedAfter is the age at which a lock that is not ours counts as left
	// behind. Git marks its locks in no way, and holds one for milliseconds.
	abandonedAfter = time.Minute
)

// refLock is git's <ref>.lock file.
//
// Ours is a hard link to a ticket: a file under ws/locks on which its owner
// holds a kernel lock. The kernel lets go when the owner dies, so a lock that
// is the same file as a ticket that nobody holds is safe to remove at once.
type refLock struct {
	repo *Repo
	path string
	// ticketPrefix starts the names of this ref's tickets.
	ticketPrefix string
}

func (r *Repo) refLock(ref Ref) refLock {
	return refLock{r, r.refPath(ref) + ".lock", "ref-" + string(r.HashBlob([]byte(ref))[:16]) + "-"}
}

// ticket is a file on which this process holds the kernel's lock.
type ticket struct{ *flock.Flock }

// claim returns false if the file is gone or someone holds it, or if there is no telling.
func claim(path string) (ticket, bool) {
	file := flock.New(path, flock.SetFlag(os.O_RDONLY))
	held, err := file.TryLock()
	return ticket{file}, held && err == nil
}

func (t ticket) discard() error { return errors.Join(removeIfPresent(t.Path()), t.Unlock()) }

// isAt reports whether the file at path is the ticket.
func (t ticket) isAt(path string) bool {
	mine, mineErr := t.Stat()
	other, otherErr := os.Lstat(path)
	return mineErr == nil && otherErr == nil && os.SameFile(mine, other)
}

// newTicket makes a ticket, with the content that the lock is to have on disk already.
// Where the file system has no kernel locks, it returns [errLeftToGit].
func (l refLock) newTicket(content []byte) (ticket, error) {
	shared, err := l.repo.sharing()
	if err != nil {
		return ticket{}, err
	}
	// A killed git's lock on packed-refs is not in our way, but it is in the user's.
	if err := errors.Join(l.clearDeadTickets(), l.repo.clearAfterKilledGits()); err != nil {
		return ticket{}, err
	}
	path := l.repo.localPath("locks", uniqueName(l.ticketPrefix))
	file, err := shared.create(path, 0o666)
	if err != nil {
		return ticket{}, fmt.Errorf("%w: %w", errLeftToGit, err)
	}
	held, ok := claim(path)
	if err = writeAndClose(file, content); err == nil && !ok {
		err = errLeftToGit
	}
	if err != nil {
		return ticket{}, errors.Join(err, held.discard())
	}
	return held, nil
}

// acquire makes the lock out of a ticket. The caller renames or removes it, then discards
// the ticket. Where the file system has no hard links, it returns [errLeftToGit].
func (l refLock) acquire(held ticket) error {
	shared, err := l.repo.sharing()
	if err != nil {
		return err
	}
	return l.retry(func() (bool, error) {
		err := os.Link(held.Path(), l.path)
		// Packing refs removes their directories.
		if errors.Is(err, fs.ErrNotExist) && shared.makeDir(filepath.Dir(l.path)) == nil {
			err = os.Link(held.Path(), l.path)
		}
		if err != nil && !errors.Is(err, fs.ErrExist) {
			return false, errLeftToGit
		}
		return err == nil, nil
	})
}

// awaitFree waits until nobody holds the lock, so that git does not fail on a dead one.
func (l refLock) awaitFree() error {
	return l.retry(func() (bool, error) { return !exists(l.path), nil })
}

// retry repeats an attempt while the lock is in its way, and clears a lock that has no owner.
func (l refLock) retry(attempt func() (done bool, err error)) error {
	start := time.Now()
	for pause := 100 * time.Microsecond; ; pause = min(2*pause, 20*time.Millisecond) {
		if done, err := attempt(); done || err != nil {
			return err
		}
		if time.Since(start) > lockPatience {
			return fmt.Errorf("%w by another process; try again, or if no git is running, remove %s", ErrLocked, l.path)
		}
		if err := errors.Join(l.clearDeadTickets(), l.repo.clearAfterKilledGits(), l.clearAbandoned()); err != nil {
			return err
		}
		time.Sleep(pause)
	}
}

func (l refLock) clearDeadTickets() error {
	return l.repo.clearTickets(l.ticketPrefix, func(dead ticket) error {
		if !dead.isAt(l.path) {
			return nil
		}
		return removeIfPresent(l.path)
	})
}

// clearTickets discards the tickets with a prefix that nobody holds, each after tidying up behind it.
func (r *Repo) clearTickets(prefix string, tidy func(dead ticket) error) error {
	entries, err := os.ReadDir(r.localPath("locks"))
	if isAbsent(err) {
		return nil
	}
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), prefix) {
			continue
		}
		if dead, ok := claim(r.localPath("locks", entry.Name())); ok {
			err = errors.Join(err, tidy(dead), dead.discard())
		}
	}
	return err
}

// clearAbandoned claims the lock first, so that of two processes that find it
// old, the second cannot remove the new lock of the first.
func (l refLock) clearAbandoned() error {
	old, ok := claim(l.path)
	if !ok {
		return nil
	}
	if info, err := old.Stat(); err == nil && time.Since(info.ModTime()) > abandonedAfter && old.isAt(l.path) {
		return old.discard()
	}
	return old.Unlock()
}
