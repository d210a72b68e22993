package gitstore

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"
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
	root, err := t.root(commit)
	if err != nil {
		return "", err
	}
	entry, err := t.find(root, path)
	return entry.blob(), err
}

// find returns the entry at a path below a tree, or the zero entry.
func (t *Trees) find(tree Hash, path string) (found rawEntry, _ error) {
	for name := range strings.SplitSeq(path, "/") {
		entries, err := t.open(tree)
		if err != nil {
			return rawEntry{}, err
		}
		for !entries.done && string(entries.name) != name {
			entries.next()
		}
		if entries.done {
			return rawEntry{}, entries.check(tree)
		}
		found, tree = entries.rawEntry, entries.tree()
	}
	return found, nil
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
	if !known {
		if data, err = t.repo.readTree(tree); err != nil {
			return treeCursor{}, err
		}
		t.trees[tree] = data
	}
	return newTreeCursor(data, t.repo.format.size), nil
}
