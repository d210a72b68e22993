package gitstore

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
)

// maxMetadata bounds a commit, a tag or a tree.
const maxMetadata = 64 << 20

// ReadBlob returns a blob's content. A blob of more than limit bytes is
// [ErrTooLarge], and is not inflated. An absent one is [ErrNotFound].
func (r *Repo) ReadBlob(hash Hash, limit int64) ([]byte, error) {
	return r.readAs(plumbing.BlobObject, hash, limit)
}

func (r *Repo) readAs(kind plumbing.ObjectType, hash Hash, limit int64) ([]byte, error) {
	o, err := r.readObject(hash, limit)
	if err != nil {
		return nil, err
	}
	if o.kind != kind {
		return nil, fmt.Errorf("%s %s %w: that object is a %s", kind, hash, ErrNotFound, o.kind)
	}
	return o.data, nil
}

func (r *Repo) readObject(hash Hash, limit int64) (object, error) {
	if !r.format.valid(hash) {
		return object{}, fmt.Errorf("object %q %w: it is not a full hash", hash, ErrNotFound)
	}
	return r.askObject(hash, limit)
}

// askObject has git read an object, which it may fetch in a partial clone.
func (r *Repo) askObject(hash Hash, limit int64) (object, error) {
	const asStored = "GIT_NO_REPLACE_OBJECTS=1"
	header, err := r.git("cat-file", "--batch-check=%(objecttype) %(objectsize)").
		withEnv(asStored).withInput([]byte(hash + "\n")).line()
	if said(err, "promisor remote") {
		return object{}, fmt.Errorf("object %s %w: %w", hash, ErrNotFound, err)
	}
	if err != nil {
		return object{}, err
	}
	if strings.HasSuffix(header, " missing") {
		return object{}, fmt.Errorf("object %s %w", hash, ErrNotFound)
	}
	kind, size, err := parseObjectHeader(header, limit)
	if err != nil {
		return object{}, fmt.Errorf("object %s: %w", hash, err)
	}
	read := r.git("cat-file", kind.String(), string(hash)).withEnv(asStored)
	read.limit = size
	data, err := read.output()
	return object{kind, data}, err
}

// parseObjectHeader reads "blob 12", and holds the size to the limit.
func parseObjectHeader(header string, limit int64) (plumbing.ObjectType, int64, error) {
	name, digits, _ := strings.Cut(header, " ")
	kind, kindErr := plumbing.ParseObjectType(name)
	size, sizeErr := strconv.ParseInt(digits, 10, 64)
	if kindErr != nil || sizeErr != nil || size < 0 {
		return 0, 0, fmt.Errorf("bad header %q", header)
	}
	return kind, size, checkSize(size, limit)
}

func checkSize(size, limit int64) error {
	if size > limit {
		return fmt.Errorf("%w (%d bytes; the limit is %d)", ErrTooLarge, size, limit)
	}
	return nil
}

func (r *Repo) writeObjects(objects map[Hash]object) error {
	for _, o := range objects {
		err := r.git("hash-object", "-w", "--stdin", "-t", o.kind.String()).
			withSettings("core.fsync=loose-object").withInput(o.data).run()
		if err != nil {
			return err
		}
	}
	return nil
}
