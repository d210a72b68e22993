package gitstore

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Our packs are named as git's are, since other tools read no others. An empty
// file of the same name, in the packing directory, marks one as ours.
const packPrefix = "pack-"

type ownPack struct {
	stem    string
	objects []Hash
}

func (r *Repo) claimPack(stem string) error {
	if err := r.createEmpty(r.localPath(packingDir, stem)); !errors.Is(err, os.ErrExist) {
		return err
	}
	return nil
}

// removePack takes the index first, as git does, which hides the pack from readers.
func (r *Repo) removePack(stem string) error {
	for _, extension := range []string{".idx", ".pack", ".rev"} {
		if err := removeIfPresent(filepath.Join(r.packs.dir, stem+extension)); err != nil {
			return err
		}
	}
	return removeIfPresent(r.localPath(packingDir, stem))
}

// packsToAbsorb picks the packs to merge with a number of new objects. Each one
// that stays is over twice the size of the next, so they are few, and seldom rewritten.
func (r *Repo) packsToAbsorb(objects int) ([]ownPack, error) {
	packs, err := r.ownPacks()
	slices.SortFunc(packs, func(a, b ownPack) int { return len(a.objects) - len(b.objects) })
	for i, p := range packs {
		if len(p.objects) > 2*objects {
			return packs[:i], err
		}
		objects += len(p.objects)
	}
	return packs, err
}

// ownPacks returns the packs that we made, and that git has neither replaced nor come to rely on.
func (r *Repo) ownPacks() (packs []ownPack, _ error) {
	stems, err := namesIn(r.localPath(packingDir), packPrefix)
	if err != nil {
		return nil, err
	}
	indexed, err := r.multiPackNames()
	if err != nil {
		return nil, err
	}
	for _, stem := range stems {
		path := filepath.Join(r.packs.dir, stem)
		if exists(path+".keep") || bytes.Contains(indexed, []byte(stem)) {
			continue
		}
		index, err := openPackIndex(path+".idx", r.format.size)
		if isAbsent(err) {
			if err := r.removePack(stem); err != nil {
				return nil, err
			}
			continue
		}
		if err != nil {
			return nil, err
		}
		objects, err := index.names()
		if err := errors.Join(err, index.file.Close()); err != nil {
			return nil, err
		}
		packs = append(packs, ownPack{stem, objects})
	}
	return packs, nil
}

// multiPackNames returns the start of each multi-pack index, where it names its packs.
func (r *Repo) multiPackNames() (names []byte, _ error) {
	const name, enough = "multi-pack-index", 1 << 20
	layers, err := namesIn(filepath.Join(r.packs.dir, name+".d"), name)
	if err != nil {
		return nil, err
	}
	paths := []string{name}
	for _, layer := range layers {
		paths = append(paths, filepath.Join(name+".d", layer))
	}
	for _, path := range paths {
		file, err := os.Open(filepath.Join(r.packs.dir, path))
		if isAbsent(err) {
			continue
		}
		if err != nil {
			return nil, err
		}
		start, err := io.ReadAll(io.LimitReader(file, enough))
		if err := errors.Join(err, file.Close()); err != nil {
			return nil, err
		}
		names = append(names, start...)
	}
	return names, nil
}

// namesIn lists the names with a prefix in a directory, which may be absent.
func namesIn(dir, prefix string) (names []string, _ error) {
	entries, err := os.ReadDir(dir)
	if isAbsent(err) {
		return nil, nil
	}
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), prefix) {
			names = append(names, entry.Name())
		}
	}
	return names, err
}
