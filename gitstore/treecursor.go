package gitstore

import (
	"bytes"
	"fmt"
	"strings"
)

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
// Go-git's parser is in a package that git-ws cannot afford to link, and reads no SHA-256.
type treeCursor struct {
	rawEntry
	done     bool
	rest     []byte
	hashSize int
}

func newTreeCursor(data []byte, hashSize int) treeCursor {
	cursor := treeCursor{rest: data, hashSize: hashSize}
	cursor.next()
	return cursor
}

// check fails if a cursor that is done has stopped before the end of its tree.
func (c *treeCursor) check(tree Hash) error {
	if len(c.rest) > 0 {
		return fmt.Errorf("tree %s is damaged; check the repository with `git fsck`", tree)
	}
	return nil
}

func (c *treeCursor) next() {
	head, rest, _ := bytes.Cut(c.rest, []byte{0})
	mode, name, _ := bytes.Cut(head, []byte{' '})
	if len(name) == 0 || len(rest) < c.hashSize {
		c.rawEntry, c.done = rawEntry{}, true
		return
	}
	c.rawEntry, c.rest = rawEntry{mode, name, rest[:c.hashSize]}, rest[c.hashSize:]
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
