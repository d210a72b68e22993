package gitstore

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/filemode"
)

// Mode is the kind of an entry in a tree.
type Mode = filemode.FileMode

// The modes that a blob can have.
const (
	Regular    = filemode.Regular
	Executable = filemode.Executable
	Symlink    = filemode.Symlink
)

// Entry is a file in a tree.
type Entry struct {
	Hash Hash
	Mode Mode
}

func (e Entry) isBlob() bool { return e.Mode != filemode.Dir && e.Mode != filemode.Submodule }

type namedEntry struct {
	name string
	Entry
}

// maxEntries bounds [code.Files]: a few small trees that repeat each other can name billions of paths.
const maxEntries = 100_000

// Files returns every blob of a commit with a small tree, by slash-separated path.
func (r *Repo) Files(commit Hash) (map[string]Hash, error) {
	root, err := r.treeOf(commit)
	if err != nil {
		return nil, err
	}
	files, seen := map[string]Hash{}, 0
	for pending := []namedEntry{{"", Entry{Hash: root}}}; len(pending) > 0; pending = pending[1:] {
		entries, err := r.readTree(pending[0].Hash)
		if err != nil {
			return nil, err
		}
		if seen += len(entries); seen > maxEntries {
			return nil, fmt.Errorf("the tree of %s is %w (over %d entries)", commit, ErrTooLarge, maxEntries)
		}
		for _, entry := range entries {
			path := pending[0].name + entry.name
			if entry.Mode == filemode.Dir {
				pending = append(pending, namedEntry{path + "/", entry.Entry})
			} else if entry.isBlob() {
				files[path] = entry.Hash
			}
		}
	}
	return files, nil
}

// BlobAt finds a file or a symbolic link in a commit. Anything else at the path
// is [ErrNotFound], as is a [MissingCommitError]. Like a diff, it heeds git replace.
func (r *Repo) BlobAt(commit Hash, path string) (Entry, error) {
	root, err := r.treeOf(commit)
	if err == nil && r.mayReplace() {
		var replaced string
		replaced, err = r.git("rev-parse", "--verify", string(commit)+"^{tree}").line()
		root = Hash(replaced)
	}
	if err != nil {
		return Entry{}, err
	}
	notFound := fmt.Errorf("file %q %w in %s", path, ErrNotFound, commit)
	at := Entry{root, filemode.Dir}
	for name := range strings.SplitSeq(path, "/") {
		if at.Mode != filemode.Dir {
			return Entry{}, notFound
		}
		entries, err := r.readTree(at.Hash)
		if err != nil {
			return Entry{}, err
		}
		i := slices.IndexFunc(entries, func(entry namedEntry) bool { return entry.name == name })
		if i < 0 {
			return Entry{}, notFound
		}
		at = entries[i].Entry
	}
	if !at.isBlob() {
		return Entry{}, notFound
	}
	return at, nil
}

// treeOf takes a commit, or the empty tree that stands for the parent of a root commit.
func (r *Repo) treeOf(commit Hash) (Hash, error) {
	if commit == r.EmptyTree() {
		return commit, nil
	}
	c, err := r.ReadCommit(commit)
	return c.Tree, err
}

func (r *Repo) readTree(hash Hash) ([]namedEntry, error) {
	if hash == r.EmptyTree() {
		return nil, nil
	}
	data, err := r.readAs(plumbing.TreeObject, hash, maxMetadata)
	if err != nil {
		return nil, err
	}
	entries, ok := parseTree(data, r.format.size)
	if !ok {
		return nil, fmt.Errorf("tree %s is damaged; check the repository with `git fsck`", hash)
	}
	return entries, nil
}

func parseTree(data []byte, hashSize int) (entries []namedEntry, ok bool) {
	for len(data) > 0 {
		head, rest, _ := bytes.Cut(data, []byte{0})
		digits, name, _ := strings.Cut(string(head), " ")
		mode, err := filemode.New(digits)
		if err != nil || name == "" || len(rest) < hashSize {
			return nil, false
		}
		entries = append(entries, namedEntry{name, Entry{hashOf(rest[:hashSize]), mode}})
		data = rest[hashSize:]
	}
	return entries, true
}
