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
	"strconv"

	"github.com/google/renameio/v2/maybe"

	"git-ws/gitstore"
)

// State is the directory. Its files are small JSON values, each replaced whole under a lock of its own.
//
// They are not synced to disk, which would double the cost of a writer's call.
// A power cut can lose or garble one, so each must be safe to lose: the worst is
// that a writer is told something twice, or a workspace has to be chosen again.
type State struct {
	dir   string
	share func(path string) error
	// ownSuffix tells this user's own directories from those of the others who share the repository.
	ownSuffix string
}

// Open returns the state of a repository.
func Open(repo *gitstore.Repo) (State, error) {
	state := State{dir: filepath.Join(repo.CommonDir(), "ws"), share: repo.Share}
	guest, err := repo.IsGuest()
	if guest {
		state.ownSuffix = "-" + strconv.Itoa(os.Geteuid())
	}
	return state, err
}

// Path is where a file is, given its name with forward slashes.
func (s State) Path(file string) string {
	return filepath.Join(s.dir, filepath.FromSlash(file))
}

// Own is this user's name for a directory of which each user of a shared repository has their own.
func (s State) Own(dir string) string { return dir + s.ownSuffix }

// PrivateRoot is the directory under which to keep copies that only this user may read.
func (s State) PrivateRoot() string {
	if s.ownSuffix == "" {
		return s.dir
	}
	return s.Path(s.Own("private"))
}

// MakeDir makes the directory at a path, and those above it, for all who share the repository.
func (s State) MakeDir(path string) error {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return nil
	}
	if path != s.dir && path != filepath.Dir(path) {
		if err := s.MakeDir(filepath.Dir(path)); err != nil {
			return err
		}
	}
	if err := os.MkdirAll(path, 0o777); err != nil {
		return err
	}
	return s.share(path)
}

// OpenFile opens the file at a path. If there is none, it makes one for all who share the repository.
func (s State) OpenFile(path string, flag int) (*os.File, error) {
	file, err := os.OpenFile(path, flag, 0)
	if !errors.Is(err, fs.ErrNotExist) {
		return file, err
	}
	if file, err = os.OpenFile(path, flag|os.O_CREATE, 0o666); err != nil {
		return nil, err
	}
	if err := s.share(path); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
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

// Save is [Update] for a value that takes the old one's place.
func Save[T any](s State, file string, value T) error {
	return Update(s, file, func(saved *T) error {
		*saved = value
		return nil
	})
}

// Replace writes a file in one step. It needs the file's lock, which also makes the name of the temporary file its own.
func (s State) Replace(file string, data []byte) error { return s.replace(file, data, s.share) }

func (s State) replace(file string, data []byte, setMode func(path string) error) error {
	path, temporary := s.Path(file), s.LockPath(file)+".new"
	if err := s.MakeDir(filepath.Dir(path)); err != nil {
		return err
	}
	if err := os.WriteFile(temporary, data, 0o666); err != nil {
		return err
	}
	if err := setMode(temporary); err != nil {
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
	if err := s.MakeDir(filepath.Dir(path)); err != nil {
		return err
	}
	if err := maybe.WriteFile(path, data, 0o666); err != nil {
		return err
	}
	return s.share(path)
}

// SaveSynced is [State.WriteSynced] for a value.
func SaveSynced[T any](s State, file string, value T) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return s.WriteSynced(file, data)
}

// WritePrivate writes a file in one step, which only this user may read.
func (s State) WritePrivate(file string, data []byte) error {
	return s.Locked(file, func() error { return s.replace(file, data, func(path string) error { return os.Chmod(path, 0o600) }) })
}

// SavePrivate writes a value in one step, which only this user may read.
func SavePrivate[T any](s State, file string, value T) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return s.WritePrivate(file, data)
}

// Move empties one directory into another, and removes it. What the other has already stays.
func (s State) Move(from, to string) error {
	entries, err := os.ReadDir(s.Path(from))
	if err != nil {
		return UnlessMissing(err)
	}
	if err := s.MakeDir(s.Path(to)); err != nil {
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
