package gitstore

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/filemode"
)

// batch gathers the objects of a commit in memory, so that a commit that is
// refused writes nothing, and the rest can go to disk together.
type batch struct {
	format objectFormat
	// objects has each object once, after those that it points at.
	objects []hashedObject
}

type hashedObject struct {
	hash Hash
	object
}

func (b *batch) add(o object) Hash {
	hash := b.format.sum(o)
	if !slices.ContainsFunc(b.objects, func(other hashedObject) bool { return other.hash == hash }) {
		b.objects = append(b.objects, hashedObject{hash, o})
	}
	return hash
}

// addFiles adds blobs and the trees that hold them, and returns the top tree.
func (b *batch) addFiles(keep map[string]Hash, write map[string][]byte) (Hash, error) {
	files := map[string]Hash{}
	maps.Copy(files, keep)
	for path, content := range write {
		files[path] = b.add(object{plumbing.BlobObject, content})
	}
	for path := range files {
		if slices.ContainsFunc(strings.Split(path, "/"), forbiddenName) {
			return "", fmt.Errorf("cannot store %q: git does not allow that path", path)
		}
	}
	return b.addTree(files)
}

func (b *batch) addTree(files map[string]Hash) (Hash, error) {
	entries := treeEntries{}
	top, below := splitByDir(files)
	for name, hash := range top {
		if err := entries.set(name, Entry{hash, Regular}); err != nil {
			return "", err
		}
	}
	for dir, inside := range below {
		if _, taken := top[dir]; taken {
			return "", fmt.Errorf("cannot store %q as both a file and a directory", dir)
		}
		hash, err := b.addTree(inside)
		if err == nil {
			err = entries.set(dir+"/", Entry{hash, filemode.Dir})
		}
		if err != nil {
			return "", err
		}
	}
	return b.add(entries.object()), nil
}

// forbiddenName reports whether git fsck could object to a file's name. That
// covers what any file system takes for .git, and for the files whose content
// fsck checks. NTFS has short names.
func forbiddenName(name string) bool {
	if name == "" || name == "." || name == ".." || len(name) > 4096 || strings.ContainsAny(name, "\x00\\") {
		return true
	}
	folded := FoldName(name)
	if stem, _, short := strings.Cut(folded, "~"); short && len(folded) <= 8 {
		return strings.HasPrefix(stem, "gi") || len(stem) < 2
	}
	return folded == ".git" || folded == ".gitmodules" || folded == ".gitattributes"
}
