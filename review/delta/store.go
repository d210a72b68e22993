// Package delta works with versions of files that need not be in any commit: it keeps them in this
// clone, carries one across a change that is not its own, and has git make the diff between them.
package delta

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"git-ws/gitstore"
	"git-ws/review/internal/local"
)

const (
	// MaxFile is the size of the largest file that is copied or compared. A larger one is only named.
	MaxFile = gitstore.LargeFile
	// maxAtOnce bounds what one look at the working tree reads.
	maxAtOnce = 32 << 20
)

// Version is a file's content and mode. The zero value is no file.
type Version struct {
	Blob gitstore.Hash `json:"blob,omitempty"`
	Mode gitstore.Mode `json:"mode,omitempty"`
}

// Exists reports whether there is a file.
func (v Version) Exists() bool { return v.Blob != "" }

// Path is a file's name from the top of the repository. As JSON it keeps bytes that are not UTF-8.
type Path string

// MarshalText implements [encoding.TextMarshaler].
func (p Path) MarshalText() ([]byte, error) {
	quoted := strconv.Quote(string(p))
	return []byte(quoted[1 : len(quoted)-1]), nil
}

// UnmarshalText implements [encoding.TextUnmarshaler].
func (p *Path) UnmarshalText(text []byte) error {
	path, err := strconv.Unquote(`"` + string(text) + `"`)
	*p = Path(path)
	return err
}

// File is a change to one file.
type File struct {
	Path Path    `json:"path"`
	Old  Version `json:"old,omitzero"`
	New  Version `json:"new,omitzero"`
}

// Store has the content of versions: git's, private copies, and what [Store.Carry] has made.
// It is for one piece of work, and not safe for concurrent use.
type Store struct {
	git  *gitstore.Repo
	dir  string
	made map[gitstore.Hash][]byte
}

// NewStore returns a store that keeps its copies in a directory, each under the name of its blob.
func NewStore(git *gitstore.Repo, dir string) *Store {
	return &Store{git: git, dir: dir, made: map[gitstore.Hash][]byte{}}
}

// read returns a blob's content. It is not found if it is too large, or is nowhere in this clone.
func (s *Store) read(blob gitstore.Hash) (data []byte, found bool, err error) {
	if data, found := s.made[blob]; found || blob == "" {
		return data, true, nil
	}
	if !isHash(blob) {
		return nil, false, nil
	}
	data, err = os.ReadFile(filepath.Join(s.dir, string(blob)))
	if err == nil && s.git.HashBlob(data) == blob {
		return data, true, nil
	} else if local.UnlessMissing(err) != nil {
		return nil, false, err
	}
	data, err = s.git.ReadBlob(blob, MaxFile)
	if errors.Is(err, gitstore.ErrNotFound) || errors.Is(err, gitstore.ErrTooLarge) {
		return nil, false, nil
	}
	return data, err == nil, err
}

// isHash reports whether a hash, which may be from a damaged file, is safe as a file's name.
func isHash(blob gitstore.Hash) bool { return strings.Trim(string(blob), "0123456789abcdef") == "" }

// Keep copies the content of versions, so that it outlasts the commits that have it. It passes over what cannot be read.
func (s *Store) Keep(versions ...Version) error {
	for _, version := range versions {
		data, found, err := s.read(version.Blob)
		if found && version.Exists() {
			err = s.copy(version.Blob, data)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// copy does not wait for the disk: a copy is checked against its name when it is read.
func (s *Store) copy(blob gitstore.Hash, data []byte) error {
	path := filepath.Join(s.dir, string(blob))
	if info, err := os.Stat(path); err == nil && info.Size() == int64(len(data)) {
		return nil
	}
	if err := os.MkdirAll(s.dir, 0o700); err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o600)
}

// OnDisk is a file of the working tree.
type OnDisk struct {
	Path    Path    `json:"path"`
	Version Version `json:"version,omitzero"`
	// Huge means that it was not read. Its blob stands for its size and time.
	Huge bool `json:"huge,omitempty"`
}

// Read returns what the working tree has at some paths. The store has their content until it is dropped, or for good after [Store.Keep].
func (s *Store) Read(paths []string) ([]OnDisk, error) {
	found, err := s.git.OnDisk(paths, MaxFile, maxAtOnce)
	if err != nil {
		return nil, fmt.Errorf("read the working tree: %w", err)
	}
	files := make([]OnDisk, len(paths))
	for i, path := range paths {
		file := found[path]
		files[i] = OnDisk{Path(path), Version{file.Hash, file.Mode}, file.Stamped}
		if file.Data != nil {
			s.made[file.Hash] = file.Data
		}
	}
	return files, nil
}

// At returns the version of a file that a commit has. The commit "" has none.
func (s *Store) At(commit gitstore.Hash, path Path) (Version, error) {
	if commit == "" {
		return Version{}, nil
	}
	entry, err := s.git.BlobAt(commit, string(path))
	if _, noCommit := errors.AsType[*gitstore.MissingCommitError](err); !noCommit && errors.Is(err, gitstore.ErrNotFound) {
		return Version{}, nil
	}
	return Version{entry.Hash, entry.Mode}, err
}

// Patch returns the changes as git prints them. A file whose content cannot be read shows as binary, and is among the unread.
func (s *Store) Patch(files []File) (patch []byte, unread []Path, _ error) {
	before, after, lacking := map[string]gitstore.Entry{}, map[string]gitstore.Entry{}, map[gitstore.Hash]bool{}
	for _, file := range files {
		if file.Old != file.New && file.Old.Exists() {
			before[string(file.Path)] = gitstore.Entry{Hash: file.Old.Blob, Mode: file.Old.Mode}
		}
		if file.Old != file.New && file.New.Exists() {
			after[string(file.Path)] = gitstore.Entry{Hash: file.New.Blob, Mode: file.New.Mode}
		}
	}
	if len(before)+len(after) == 0 {
		return nil, nil, nil
	}
	patch, err := s.git.PatchBetween(before, after, func(blob gitstore.Hash) ([]byte, error) {
		data, found, err := s.read(blob)
		if !found {
			data, lacking[blob] = []byte("\x00"+blob), true
		}
		return data, err
	})
	for _, file := range files {
		if lacking[file.Old.Blob] || lacking[file.New.Blob] {
			unread = append(unread, file.Path)
		}
	}
	return patch, unread, err
}

// Borrow lets the store read what another has made, or has read from a working tree.
func (s *Store) Borrow(other *Store) { maps.Copy(s.made, other.made) }

// Has reports whether a version's content can be read.
func (s *Store) Has(version Version) bool {
	_, found, err := s.Offline().read(version.Blob)
	return found && err == nil
}

// Offline returns a view of the store that fetches nothing in a partial clone.
func (s *Store) Offline() *Store { return &Store{s.git.Offline(), s.dir, s.made} }
