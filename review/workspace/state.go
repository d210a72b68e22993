package workspace

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

// localState is the directory ws in the common git directory. Its files are
// small JSON values, each replaced whole under a lock of its own.
//
// They are not synced to disk, which would double the cost of a writer's call.
// A power cut can lose or garble one, so each must be safe to lose: the worst is
// that a writer is told something twice, or a workspace has to be chosen again.
type localState string

const (
	lockTimeout = 30 * time.Second
	lockRetry   = 2 * time.Millisecond
)

func (s localState) path(file string) string {
	return filepath.Join(string(s), filepath.FromSlash(file))
}

// load reads a value. One that is missing or garbled is the zero value.
func load[T any](s localState, file string) (T, error) {
	var value, zero T
	data, err := os.ReadFile(s.path(file))
	if err != nil {
		return zero, unlessMissing(err)
	}
	if json.Unmarshal(data, &value) == nil {
		return value, nil
	}
	return zero, nil
}

// update changes a value under its lock. What change leaves is saved even if it
// returns an error, since a refusal can be worth remembering.
func update[T any](s localState, file string, change func(*T) error) error {
	return s.locked(file, func() error {
		value, err := load[T](s, file)
		if err != nil {
			return err
		}
		before, err := json.Marshal(value)
		if err != nil {
			return err
		}
		changeErr := change(&value)
		after, err := json.Marshal(value)
		if err == nil && !bytes.Equal(before, after) {
			err = s.replace(file, after)
		}
		if err != nil {
			return errors.Join(changeErr, fmt.Errorf("save local state: %w", err))
		}
		return changeErr
	})
}

// replace needs the file's lock, which also makes the name of the temporary file its own.
func (s localState) replace(file string, data []byte) error {
	path, temporary := s.path(file), s.lockPath(file)+".new"
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	if err := os.WriteFile(temporary, data, 0o666); err != nil {
		return err
	}
	return os.Rename(temporary, path)
}

// move empties one directory into another, and removes it. What the other has already stays.
func (s localState) move(from, to string) error {
	entries, err := os.ReadDir(s.path(from))
	if err != nil {
		return unlessMissing(err)
	}
	if err := os.MkdirAll(s.path(to), 0o777); err != nil {
		return err
	}
	for _, entry := range entries {
		target := s.path(to + "/" + entry.Name())
		if _, err = os.Lstat(target); errors.Is(err, fs.ErrNotExist) {
			err = os.Rename(s.path(from+"/"+entry.Name()), target)
		}
		if unlessMissing(err) != nil {
			return err
		}
	}
	return os.RemoveAll(s.path(from))
}

// locked runs do under a lock that the kernel releases if the process dies.
func (s localState) locked(file string, do func() error) error {
	lock, err := s.lock(file)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.Background(), lockTimeout)
	defer cancel()
	if _, err := lock.TryLockContext(ctx, lockRetry); err != nil {
		return fmt.Errorf("lock %s (is another git-ws process stopped?): %w", lock.Path(), err)
	}
	err = do()
	if unlockErr := lock.Unlock(); unlockErr != nil {
		return errors.Join(err, unlockErr)
	}
	return err
}

func (s localState) lock(file string) (*flock.Flock, error) {
	path := s.lockPath(file)
	return flock.New(path, flock.SetPermissions(0o666)), os.MkdirAll(filepath.Dir(path), 0o777)
}

// lockPath keeps locks apart from the values, whose directories are watched.
func (s localState) lockPath(file string) string {
	return s.path("state-locks/" + strings.TrimSuffix(file, ".json"))
}

func unlessMissing(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}
