package gitstore

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
)

// sharing is core.sharedRepository: who else may use the files that we make.
// The zero value leaves that to the umask.
type sharing struct {
	bits fs.FileMode
	// exact bits replace what the umask allows. Others add to it.
	exact bool
}

func (r *Repo) sharing() (sharing, error) {
	config, err := r.Config()
	if err != nil {
		return sharing{}, err
	}
	return config.sharing()
}

// Share gives a file or directory that was just made the permissions that core.sharedRepository asks for.
func (r *Repo) Share(path string) error {
	shared, err := r.sharing()
	if err != nil || shared == (sharing{}) {
		return err
	}
	if info, err := os.Stat(path); isAbsent(err) || err == nil && !isMine(info) {
		return nil // Another process has removed it, or was the one to make it.
	}
	return shared.apply(path)
}

// IsGuest reports whether the repository is shared, and another user was the first to run git-ws in it.
func (r *Repo) IsGuest() (bool, error) {
	if info, err := os.Stat(r.localPath()); isAbsent(err) || err == nil && isMine(info) {
		return false, nil
	}
	shared, err := r.sharing()
	return shared != (sharing{}), err
}

// SetupDir is where this user's receipts of git ws setup are kept for this worktree. They can hold secrets,
// so in a shared repository the first user has ws/setup, and each other one ws/setup-UID.
func (r *Repo) SetupDir() (string, error) {
	dir := filepath.Join(r.gitDir, "ws", "setup")
	own := dir + "-" + strconv.Itoa(os.Geteuid())
	if _, err := os.Stat(own); err == nil {
		return own, nil
	}
	if info, err := os.Stat(dir); isAbsent(err) || err == nil && isMine(info) {
		return dir, nil
	}
	if shared, err := r.sharing(); err != nil || shared == (sharing{}) {
		return dir, err
	}
	return own, nil
}

func (c Config) sharing() (sharing, error) {
	const key = "core.sharedRepository"
	value := c.Get(key)
	switch value {
	case "umask", "0":
		return sharing{}, nil
	case "group", "1":
		return sharing{bits: 0o660}, nil
	case "all", "world", "everybody", "2":
		return sharing{bits: 0o664}, nil
	}
	if bits, err := strconv.ParseUint(value, 8, 12); err == nil {
		if bits&0o600 != 0o600 {
			return sharing{}, fmt.Errorf("the git setting %s is %s; it must let the owner read and write", key, value)
		}
		return sharing{bits: fs.FileMode(bits & 0o666), exact: true}, nil
	}
	if shared, err := c.Bool(key, false); err != nil || !shared {
		return sharing{}, err
	}
	return sharing{bits: 0o660}, nil
}

// apply gives a new file or directory the permissions that git would.
func (s sharing) apply(path string) error {
	if s.bits == 0 {
		return nil
	}
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	mode := s.bits
	if info.Mode()&0o200 == 0 {
		mode &^= 0o222
	}
	if !s.exact {
		mode |= info.Mode().Perm()
	}
	if info.IsDir() {
		mode |= (mode & 0o444) >> 2
		if mode&0o060 != 0 {
			mode |= fs.ModeSetgid
		}
	}
	return os.Chmod(path, mode)
}

// makeDir makes a directory and those above it. It syncs none of them.
func (s sharing) makeDir(dir string) error {
	err := os.Mkdir(dir, 0o777)
	if errors.Is(err, fs.ErrNotExist) && dir != filepath.Dir(dir) {
		if err = s.makeDir(filepath.Dir(dir)); err == nil {
			err = os.Mkdir(dir, 0o777)
		}
	}
	if errors.Is(err, fs.ErrExist) {
		return nil
	}
	if err != nil {
		return err
	}
	return s.apply(dir)
}

// create makes a file that must not exist yet, and calls makeDir if its directory is missing.
func (s sharing) create(path string, perm fs.FileMode, makeDir func(string) error) (file *os.File, err error) {
	// Git's housekeeping removes empty directories, even one that we have just made.
	for range 8 {
		file, err = os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, perm)
		if !errors.Is(err, fs.ErrNotExist) {
			break
		}
		if err := makeDir(filepath.Dir(path)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	if err != nil {
		return nil, err
	}
	if err := s.apply(path); err != nil {
		return nil, errors.Join(err, file.Close(), os.Remove(path))
	}
	return file, nil
}
