package gitstore

import (
	"errors"
	"path"
	"path/filepath"
	"slices"
)

// spareIndex keeps a command about some files from loading the index, which
// lists every file, when git would want it for nothing but their attributes.
func (r *Repo) spareIndex(c *command, files []string) {
	if _, ok := r.headInPlaceOfIndex(files); ok {
		c.withEnv("GIT_INDEX_FILE=" + r.localPath("no-index"))
	}
}

// headInPlaceOfIndex returns HEAD, if git can tell the attributes of the files without the index.
func (r *Repo) headInPlaceOfIndex(files []string) (Hash, bool) {
	// An inner repository has no objects to look in, and a sparse one has attributes that are not on disk.
	if len(files) == 0 || r.top == "" || r.packs == nil || r.isSparse() {
		return "", false
	}
	head, err := r.Head()
	return head, err == nil && head != "" && !slices.ContainsFunc(files, func(file string) bool { return r.lacksAttributes(head, file) })
}

// lacksAttributes reports whether a committed .gitattributes above a file may
// be gone from the working tree. Git then reads the one in the index.
func (r *Repo) lacksAttributes(head Hash, file string) bool {
	for dir := file; dir != path.Dir(dir); {
		dir = path.Dir(dir)
		attributes := path.Join(dir, ".gitattributes")
		if exists(filepath.Join(r.top, attributes)) {
			continue
		}
		if _, err := r.BlobAt(head, attributes); !errors.Is(err, ErrNotFound) {
			return true
		}
	}
	return false
}
