package gitstore

import (
	"encoding/hex"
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
	// A directory's key ends in a slash, which is how git sorts it.
	entries, dirs := map[string]Entry{}, map[string]map[string]Hash{}
	for path, hash := range files {
		dir, rest, nested := strings.Cut(path, "/")
		switch {
		case !nested:
			entries[path] = Entry{hash, Regular}
		case dirs[dir] == nil:
			dirs[dir] = map[string]Hash{rest: hash}
		default:
			dirs[dir][rest] = hash
		}
	}
	for dir, inside := range dirs {
		if _, taken := entries[dir]; taken {
			return "", fmt.Errorf("cannot store %q as both a file and a directory", dir)
		}
		hash, err := b.addTree(inside)
		if err != nil {
			return "", err
		}
		entries[dir+"/"] = Entry{hash, filemode.Dir}
	}
	var data []byte
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		data = fmt.Appendf(data, "%o %s\x00", uint32(entries[key].Mode), strings.TrimSuffix(key, "/"))
		var err error
		if data, err = hex.AppendDecode(data, []byte(entries[key].Hash)); err != nil {
			return "", err
		}
	}
	return b.add(object{plumbing.TreeObject, data}), nil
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
