package place

import (
	"errors"
	"slices"

	"git-ws/gitstore"
)

// worktree is what one scan of the working tree finds.
type worktree struct {
	head gitstore.Hash
	// uncommitted is sorted.
	uncommitted []string
	stamp       gitstore.Stamp
}

func (fl *Follower) scanWorktree() (tree worktree, err error) {
	repo := fl.finder.repo
	if tree.head, err = repo.Head(); err == nil && repo.Top() != "" {
		tree.uncommitted, err = repo.Uncommitted()
	}
	parts := []gitstore.Stamp{gitstore.Stamp("HEAD " + tree.head)}
	for _, path := range tree.uncommitted {
		parts = append(parts, gitstore.Stamp(path), fl.stamps.File(path))
	}
	tree.stamp = gitstore.Combine(parts...)
	return tree, err
}

// changes are the files that differ between an origin and the present. If the
// clone lacks the origin, they are all the files that there are, each as if it were new.
type changes struct {
	files     []change
	head      gitstore.Hash
	hasOrigin bool
}

// change has no New if the origin and HEAD agree on the file.
type change struct {
	gitstore.Change
	// uncommitted says that only the working tree can tell what the file holds now, if it is there.
	uncommitted bool
}

func (c change) mayExist() bool { return c.New != "" || c.uncommitted }

// changesSince compares the origin with HEAD, which needs only their trees, and
// adds what is uncommitted. So one scan serves any number of origins.
func (fl *Follower) changesSince(origin gitstore.Hash) (changes, error) {
	tree, err := fl.scan()
	if err != nil {
		return changes{}, err
	}
	committed, err := fl.trees.Changes(origin, tree.head)
	switch unknown := errors.Is(err, gitstore.ErrNotFound) || errors.Is(err, gitstore.ErrTooLarge); {
	case unknown && origin != "":
		return fl.changes.get("", fl.changesSince)
	case err != nil && !unknown:
		return changes{}, err
	}
	atHead, err := fl.atHead()
	if err != nil {
		return changes{}, err
	}
	files := make([]change, len(atHead), len(atHead)+len(committed))
	for i, blob := range atHead {
		files[i] = change{gitstore.Change{Path: tree.uncommitted[i], Old: blob}, true}
	}
	for _, file := range committed {
		if i, listed := slices.BinarySearch(tree.uncommitted, file.Path); listed {
			files[i].Change = file
		} else {
			files = append(files, change{Change: file})
		}
	}
	return changes{files: files, head: tree.head, hasOrigin: origin != ""}, nil
}

// readAtHead names what HEAD has for each uncommitted file.
func (fl *Follower) readAtHead() ([]gitstore.Hash, error) {
	tree, err := fl.scan()
	blobs := make([]gitstore.Hash, len(tree.uncommitted))
	for i := 0; i < len(blobs) && err == nil; i++ {
		blobs[i], err = fl.blobAt(tree.head, tree.uncommitted[i])
	}
	return blobs, err
}

// blobAt names a file's content in a commit. It is "" if the commit lacks the file, or the clone the commit.
func (fl *Follower) blobAt(commit gitstore.Hash, path string) (gitstore.Hash, error) {
	blob, err := fl.trees.BlobAt(commit, path)
	if errors.Is(err, gitstore.ErrNotFound) {
		return "", nil
	}
	return blob, err
}
