package gitstore

import (
	"fmt"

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

// maxEntries bounds [Repo.Files]: a few small trees that repeat each other can name billions of paths.
const maxEntries = 100_000

// Files returns every blob of a commit with a small tree, by slash-separated path.
func (r *Repo) Files(commit Hash) (map[string]Hash, error) {
	root, err := r.treeOf(commit)
	if err != nil {
		return nil, err
	}
	type dir struct {
		prefix string
		tree   Hash
	}
	files, seen := map[string]Hash{}, 0
	for pending := []dir{{"", root}}; len(pending) > 0; pending = pending[1:] {
		data, err := r.readTree(pending[0].tree)
		if err != nil {
			return nil, err
		}
		entries := newTreeCursor(data, r.format.size)
		for ; !entries.done; entries.next() {
			if seen++; seen > maxEntries {
				return nil, fmt.Errorf("the tree of %s is %w (over %d entries)", commit, ErrTooLarge, maxEntries)
			}
			if path := pending[0].prefix + string(entries.name); entries.isTree() {
				pending = append(pending, dir{path + "/", entries.tree()})
			} else if blob := entries.blob(); blob != "" {
				files[path] = blob
			}
		}
		if err := entries.check(pending[0].tree); err != nil {
			return nil, err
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
	entry, err := r.Trees().find(root, path)
	if err != nil {
		return Entry{}, err
	}
	if entry.blob() == "" {
		return Entry{}, fmt.Errorf("file %q %w in %s", path, ErrNotFound, commit)
	}
	mode, err := filemode.New(string(entry.mode))
	return Entry{entry.blob(), mode}, err
}

// treeOf takes a commit, or the empty tree that stands for the parent of a root commit.
func (r *Repo) treeOf(commit Hash) (Hash, error) {
	if commit == r.EmptyTree() {
		return commit, nil
	}
	c, err := r.ReadCommit(commit)
	return c.Tree, err
}

func (r *Repo) readTree(hash Hash) ([]byte, error) {
	if hash == r.EmptyTree() {
		return nil, nil
	}
	return r.readAs(plumbing.TreeObject, hash, maxMetadata)
}

// CheckPlainTree fails unless a commit's tree is one that [Repo.WriteCommit] could have written.
func (r *Repo) CheckPlainTree(commit Hash) error {
	stored, err := r.treeOf(commit)
	if err != nil {
		return err
	}
	files, err := r.Files(commit)
	if err != nil {
		return err
	}
	objects := batch{format: r.format}
	rebuilt, err := objects.addFiles(files, nil)
	if err == nil && rebuilt != stored {
		return fmt.Errorf("the tree of %s holds more than plain files, such as a link or a submodule", commit)
	}
	return err
}
