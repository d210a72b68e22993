package gitstore

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/go-git/go-git/v5/plumbing"
)

// Trees answers many questions about the files of commits, in-process and reading each tree
// once. It takes commits as they are stored, whatever git replace says. It is not safe for concurrent use.
type Trees struct {
	repo    *Repo
	roots   map[Hash]Hash
	trees   map[Hash][]byte
	changes map[treePair][]Change
}

type treePair struct {
	dir      string
	old, new Hash
}

// Change is a file that differs between two commits. A side that lacks it has no hash.
type Change struct {
	Path     string
	Old, New Hash
}

// Trees starts a batch of questions about commits.
func (r *Repo) Trees() *Trees {
	return &Trees{repo: r, roots: map[Hash]Hash{"": ""}, trees: map[Hash][]byte{"": nil}, changes: map[treePair][]Change{}}
}

// BlobAt names the content of a file in a commit, or is "" if the commit has no such file.
// A commit or a tree that this clone lacks is [ErrNotFound].
func (t *Trees) BlobAt(commit Hash, path string) (Hash, error) {
	tree, err := t.root(commit)
	for err == nil && tree != "" {
		name, rest, isDir := strings.Cut(path, "/")
		var entries treeCursor
		if entries, err = t.open(tree); err != nil {
			break
		}
		for !entries.done && string(entries.name) != name {
			entries.next()
		}
		if !isDir {
			return entries.blob(), nil
		}
		tree, path = entries.tree(), rest
	}
	return "", err
}

// Changes lists the files that differ between two commits, of which "" has none.
// The result is shared, and must not be changed. Errors are as for [Trees.BlobAt].
func (t *Trees) Changes(from, to Hash) ([]Change, error) {
	before, beforeErr := t.root(from)
	after, afterErr := t.root(to)
	if err := cmp.Or(beforeErr, afterErr); err != nil {
		return nil, err
	}
	return t.compare(treePair{"", before, after})
}

func (t *Trees) compare(pair treePair) ([]Change, error) {
	changes, known := t.changes[pair]
	if known || pair.old == pair.new {
		return changes, nil
	}
	before, beforeErr := t.open(pair.old)
	after, afterErr := t.open(pair.new)
	if err := cmp.Or(beforeErr, afterErr); err != nil {
		return nil, err
	}
	for !before.done || !after.done {
		was, is, order := before.rawEntry, after.rawEntry, before.compare(after)
		if order <= 0 {
			before.next()
		} else {
			was = rawEntry{name: is.name}
		}
		if order >= 0 {
			after.next()
		} else {
			is = rawEntry{}
		}
		if bytes.Equal(was.hash, is.hash) {
			continue
		}
		path := pair.dir + string(was.name)
		inside, err := t.compare(treePair{path + "/", was.tree(), is.tree()})
		if err != nil {
			return nil, err
		}
		changes = append(changes, inside...)
		if change := (Change{path, was.blob(), is.blob()}); change.Old != change.New {
			changes = append(changes, change)
		}
		if len(changes) > maxChanges {
			return nil, fmt.Errorf("the change is %w (over %d files)", ErrTooLarge, maxChanges)
		}
	}
	t.changes[pair] = changes
	return changes, nil
}

// maxChanges bounds [Trees.Changes], as [maxEntries] does a listing.
const maxChanges = 1_000_000

func (t *Trees) root(commit Hash) (tree Hash, err error) {
	tree, known := t.roots[commit]
	if known {
		return tree, nil
	}
	if tree, err = t.repo.treeOf(commit); err == nil {
		t.roots[commit] = tree
	}
	return tree, err
}

func (t *Trees) open(tree Hash) (_ treeCursor, err error) {
	data, known := t.trees[tree]
	if !known && tree != t.repo.EmptyTree() {
		if data, err = t.repo.readAs(plumbing.TreeObject, tree, maxMetadata); err != nil {
			return treeCursor{}, err
		}
		t.trees[tree] = data
	}
	cursor := treeCursor{rest: data, hashSize: t.repo.format.size}
	cursor.next()
	return cursor, nil
}

// rawEntry is an entry in the bytes of its tree. Most are passed over, so nothing is decoded until it is asked for.
type rawEntry struct{ mode, name, hash []byte }

func (e rawEntry) isTree() bool { return string(bytes.TrimPrefix(e.mode, []byte("0"))) == "40000" }

func (e rawEntry) tree() Hash {
	if !e.isTree() {
		return ""
	}
	return hashOf(e.hash)
}

func (e rawEntry) blob() Hash {
	const submodule = "160000"
	if e.isTree() || string(e.mode) == submodule {
		return ""
	}
	return hashOf(e.hash)
}

// treeCursor stands on one entry of a tree or, once it is done, on the zero entry.
type treeCursor struct {
	rawEntry
	done     bool
	rest     []byte
	hashSize int
}

func (c *treeCursor) next() {
	head, rest, _ := bytes.Cut(c.rest, []byte{0})
	if len(rest) < c.hashSize {
		c.rawEntry, c.done = rawEntry{}, true
		return
	}
	c.mode, c.name, _ = bytes.Cut(head, []byte{' '})
	c.hash, c.rest = rest[:c.hashSize], rest[c.hashSize:]
}

// compare orders entries as git does, with a slash after a directory's name. A cursor that is done comes last.
func (c *treeCursor) compare(other treeCursor) int {
	switch {
	case c.done:
		return 1
	case other.done:
		return -1
	case bytes.Equal(c.name, other.name) && c.isTree() == other.isTree():
		return 0
	}
	key := func(e rawEntry) string {
		if e.isTree() {
			return string(e.name) + "/"
		}
		return string(e.name)
	}
	return strings.Compare(key(c.rawEntry), key(other.rawEntry))
}

// Uncommitted lists the files of the working tree that differ from HEAD, untracked ones too.
// It looks at every file, as git status does, in two halves that run side by side.
func (r *Repo) Uncommitted() ([]string, error) {
	if err := r.needWorktree(); err != nil {
		return nil, err
	}
	var (
		wg           sync.WaitGroup
		paths        []string
		untrackedErr error
	)
	wg.Go(func() { paths, untrackedErr = r.untracked(nil) })
	entries, err := r.git("status", "--porcelain", "-z", "--untracked-files=no", "--no-renames", "--ignore-submodules").
		withEnv("GIT_NO_REPLACE_OBJECTS=1").records()
	wg.Wait()
	for _, entry := range entries {
		paths = append(paths, entry[min(len("XY "), len(entry)):])
	}
	slices.Sort(paths)
	return slices.Compact(paths), errors.Join(err, untrackedErr)
}
