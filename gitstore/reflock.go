package gitstore

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

// lockTimeout is how long a write waits for a lock that another process holds.
const lockTimeout = 5 * time.Second

const ticketPrefix = "ref-"

// refLock is git's <ref>.lock file.
//
// Ours is a hard link to a ticket: a file under ws/locks on which its owner
// holds a kernel lock. The kernel lets go when the owner dies, so a lock that
// is the same file as a ticket that nobody holds is safe to remove at once.
//
// No other lock is ever removed. Git marks its locks in no way, so one that a
// killed git has left cannot be told from one that a slow git still holds.
type refLock struct {
	repo *Repo
	path string
}

func (r *Repo) refLock(ref Ref) refLock { return refLock{r, r.refPath(ref) + lockSuffix} }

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

// newTicket makes a ticket, with the content that the lock is to have.
// Where the file system has no kernel locks, it returns [errUseGit].
func (r *Repo) newTicket(content []byte) (ticket, error) {
	shared, err := r.sharing()
	if err != nil {
		return ticket{}, err
	}
	if err := r.clearDeadTickets(); err != nil {
		return ticket{}, err
	}
	path := r.localPath("locks", uniqueName(ticketPrefix))
	file, err := shared.create(path, 0o666, shared.makeDir)
	if err != nil {
		return ticket{}, fmt.Errorf("%w: %w", errUseGit, err)
	}
	held, ok := claim(path)
	_, err = file.Write(content)
	if err = errors.Join(err, file.Close()); err == nil && !ok {
		err = errUseGit
	}
	if err != nil {
		return ticket{}, errors.Join(err, held.discard())
	}
	return held, nil
}

// acquire makes the lock out of a ticket. The caller renames or removes it, then discards
// the ticket. Where the file system has no hard links, it returns [errUseGit].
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
			return false, errUseGit
		}
		return err == nil, nil
	})
}

// retry repeats an attempt while the lock is in its way, and clears the lock if a killed git-ws has left it.
func (l refLock) retry(attempt func() (done bool, err error)) error {
	start := time.Now()
	for pause := 100 * time.Microsecond; ; pause = min(2*pause, 20*time.Millisecond) {
		if done, err := attempt(); done || err != nil {
			return err
		}
		if time.Since(start) > lockTimeout {
			return lockedError([]string{l.path})
		}
		if err := l.repo.clearDeadTickets(); err != nil {
			return err
		}
		time.Sleep(pause)
	}
}

// clearDeadTickets discards the tickets that nobody holds, and the locks that were made of them.
func (r *Repo) clearDeadTickets() error {
	names, err := namesIn(r.localPath("locks"), ticketPrefix)
	for _, name := range names {
		if dead, ok := claim(r.localPath("locks", name)); ok {
			err = errors.Join(err, r.clearDeadTicket(dead))
		}
	}
	return err
}

func (r *Repo) clearDeadTicket(dead ticket) error {
	locks, err := locksUnder(filepath.Join(r.refCommonDir, "refs"))
	for _, lock := range locks {
		if dead.isAt(lock) {
			err = errors.Join(err, removeIfPresent(lock))
		}
	}
	if err != nil { // The ticket stays, since it is the only proof.
		return errors.Join(err, dead.Unlock())
	}
	return dead.discard()
}
