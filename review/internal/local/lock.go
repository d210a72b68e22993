package local

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

const lockTimeout = 30 * time.Second

// LockRetry is the pause between two tries of a lock that is taken.
const LockRetry = 2 * time.Millisecond

// Locked runs do under a lock that the kernel releases if the process dies.
func (s State) Locked(name string, do func() error) error {
	lock, err := s.Lock(name)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.Background(), lockTimeout)
	defer cancel()
	if _, err := lock.TryLockContext(ctx, LockRetry); err != nil {
		return fmt.Errorf("lock %s (is another git-ws process stopped?): %w", lock.Path(), err)
	}
	err = do()
	if unlockErr := lock.Unlock(); unlockErr != nil {
		return errors.Join(err, unlockErr)
	}
	return err
}

// Lock returns a lock, which is not taken yet.
func (s State) Lock(name string) (*flock.Flock, error) {
	path := s.LockPath(name)
	lock := flock.New(path, flock.SetPermissions(0o666))
	if _, err := os.Lstat(path); err == nil {
		return lock, nil
	}
	if err := s.MakeDir(filepath.Dir(path)); err != nil {
		return nil, err
	}
	file, err := s.OpenFile(path, os.O_RDONLY)
	if err != nil {
		return nil, err
	}
	return lock, file.Close()
}

// LockNow takes a lock that is free, and otherwise returns taken.
func (s State) LockNow(name string, taken error) (*flock.Flock, error) {
	lock, err := s.Lock(name)
	if err != nil {
		return nil, err
	}
	if free, err := lock.TryLock(); err != nil || !free {
		return nil, cmp.Or(err, taken)
	}
	return lock, nil
}

// LockPath is a lock's file. Those are kept apart from the values, whose directories are watched.
func (s State) LockPath(name string) string {
	return s.Path("state-locks/" + strings.TrimSuffix(name, ".json"))
}

// IsHeld reports whether a running process holds a lock.
func (s State) IsHeld(name string) (bool, error) {
	probe := flock.New(s.LockPath(name), flock.SetFlag(os.O_RDONLY))
	free, err := probe.TryRLock()
	if err != nil {
		return false, UnlessMissing(err)
	}
	return !free, probe.Unlock()
}

// AwaitRelease returns once no running process holds a lock.
func (s State) AwaitRelease(name string) error {
	probe := flock.New(s.LockPath(name), flock.SetFlag(os.O_RDONLY))
	if err := probe.RLock(); err != nil {
		return UnlessMissing(err)
	}
	return probe.Unlock()
}
