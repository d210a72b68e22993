package gitstore

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"

	"github.com/go-git/go-git/v5/plumbing"
)

// PatchBetween is [Repo.Patch] for two sets of files that are in no commit. Content gives the bytes of each
// entry, which need not have its hash. Nothing is written to the repository.
func (r *Repo) PatchBetween(before, after map[string]Entry, content func(Hash) ([]byte, error)) (patch []byte, err error) {
	scratch, err := emptyScratchIndex()
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, scratch.remove()) }()
	var trees []string
	for _, side := range []map[string]Entry{before, after} {
		tree, err := r.scratchTree(scratch, side, content)
		if err != nil {
			return nil, err
		}
		trees = append(trees, tree)
	}
	diff := scratch.use(r.diffCommand(Range{Hash(trees[0]), Hash(trees[1])}, scratch, []string{"--patch"}, DiffOptions{}))
	diff.limit = MaxPatch
	return diff.output()
}

// scratchTree stores some files among a scratch index's own objects, and names their tree.
func (r *Repo) scratchTree(scratch scratchIndex, files map[string]Entry, content func(Hash) ([]byte, error)) (string, error) {
	entries := []byte{}
	for path, file := range files {
		data, err := content(file.Hash)
		if err != nil {
			return "", err
		}
		blob := r.HashBlob(data)
		var deflated bytes.Buffer
		fanOut := filepath.Join(scratch.dir, string(blob[:2]))
		if err := errors.Join(deflate(&deflated, object{plumbing.BlobObject, data}), os.MkdirAll(fanOut, 0o700)); err != nil {
			return "", err
		}
		if err := os.WriteFile(filepath.Join(fanOut, string(blob[2:])), deflated.Bytes(), 0o600); err != nil {
			return "", err
		}
		entries = appendIndexEntry(entries, Entry{blob, file.Mode}, path)
	}
	if err := removeIfPresent(scratch.path()); err != nil {
		return "", err
	}
	const whole = "core.sparseCheckout=false"
	if err := scratch.use(r.git("update-index", "-z", "--index-info")).withSettings(whole).withInput(entries).run(); err != nil {
		return "", err
	}
	return scratch.use(r.git("write-tree")).withSettings(whole, "core.fsync=none").line()
}
