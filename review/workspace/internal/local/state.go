// Package local keeps a clone's own state: the directory ws in the common git directory.
// It knows nothing of what the files mean.
package local

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2/maybe"
)

// State is the directory. Its files are small JSON values, each replaced whole under a lock of its own.
//
// They are not synced to disk, which would double the cost of a writer's call.
// A power cut can lose or garble one, so each must be safe to lose: the worst is
// that a writer is told something twice, or a workspace has to be chosen again.
type State string

// Path is where a file is, given its name with forward slashes.
func (s State) Path(file string) string {
	return filepath.Join(string(s), filepath.FromSlash(file))
}

// Load reads a value. One that is missing or garbled is the zero value.
func Load[T any](s State, file string) (T, error) {
	var value, zero T
	data, err := os.ReadFile(s.Path(file))
	if err != nil {
		return zero, UnlessMissing(err)
	}
	if json.Unmarshal(data, &value) == nil {
		return value, nil
	}
	return zero, nil
}

// Update changes a value under its lock. What change leaves is saved even if it
// returns an error, since a refusal can be worth remembering.
func Update[T any](s State, file string, change func(*T) error) error {
	return s.Locked(file, func() error {
		value, err := Load[T](s, file)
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
			err = s.Replace(file, after)
		}
		if err != nil {
			return errors.Join(changeErr, fmt.Errorf("save local state: %w", err))
		}
		return changeErr
	})
}

// Replace writes a file in one step. It needs the file's lock, which also makes the name of the temporary file its own.
func (s State) Replace(file string, data []byte) error {
	path, temporary := s.Path(file), s.LockPath(file)+".new"
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	if err := os.WriteFile(temporary, data, 0o666); err != nil {
		return err
	}
	return os.Rename(temporary, path)
}

// Write is Replace under the file's lock.
func (s State) Write(file string, data []byte) error {
	return s.Locked(file, func() error { return s.Replace(file, data) })
}

// WriteSynced writes a file in one step, and returns once it is on disk. It is for what is not safe to lose.
func (s State) WriteSynced(file string, data []byte) error {
	path := s.Path(file)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return maybe.WriteFile(path, data, 0o666)
}

// Move empties one directory into another, and removes it. What the other has already stays.
func (s State) Move(from, to string) error {
	entries, err := os.ReadDir(s.Path(from))
	if err != nil {
		return UnlessMissing(err)
	}
	if err := os.MkdirAll(s.Path(to), 0o777); err != nil {
		return err
	}
	for _, entry := range entries {
		target := s.Path(to + "/" + entry.Name())
		if _, err = os.Lstat(target); errors.Is(err, fs.ErrNotExist) {
			err = os.Rename(s.Path(from+"/"+entry.Name()), target)
		}
		if UnlessMissing(err) != nil {
			return err
		}
	}
	return os.RemoveAll(s.Path(from))
}

// UnlessMissing returns an error, or nil if it only says that a file is not there.
func UnlessMissing(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}
