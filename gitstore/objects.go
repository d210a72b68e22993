package gitstore

import (
	"errors"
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
	o, err := r.readLocal(hash, limit)
	if errors.Is(err, ErrTooLarge) || r.isCertainlyMissing(err) {
		return object{}, fmt.Errorf("object %s: %w", hash, err)
	}
	if err != nil {
		// Git also looks in alternates and at promisor remotes, and knows damage when it sees it.
		return r.askObject(hash, limit)
	}
	return o, nil
}

// readLocal reads in-process. Loose comes first, since packing moves objects the other way.
func (r *Repo) readLocal(hash Hash, limit int64) (object, error) {
	o, err := r.readLoose(hash, limit)
	if isAbsent(err) {
		return r.packs.read(hash, limit)
	}
	return o, err
}

// checkStored keeps a commit or a ref from pointing at nothing.
func (r *Repo) checkStored(hash Hash) error {
	if r.format.valid(hash) && (exists(r.loosePath(hash)) || r.packs.has(hash)) {
		return nil
	}
	if _, err := r.readObject(hash, 0); !errors.Is(err, ErrTooLarge) {
		return err
	}
	return nil
}

// askObject has git read an object, which it may fetch in a partial clone.
func (r *Repo) askObject(hash Hash, limit int64) (object, error) {
	const asStored = "GIT_NO_REPLACE_OBJECTS=1"
	header, err := r.git("cat-file", "--batch-check=%(objecttype) %(objectsize)").
		withEnv(asStored).withInput([]byte(hash + "\n")).line()
	if stderrHas(err, "promisor remote") {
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
