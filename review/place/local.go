package place

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"git-ws/review"
)

// The directories of local state, whose files are named by their blob.
const (
	originalsDir    = "originals"
	picturesDir     = "pictures"
	fingerprintsDir = "fingerprints"
)

// Keep saves what the places need and the workspace must not hold: the files
// that were uncommitted, the private pictures, and the fingerprints of withheld
// files. Call it once the act is accepted. It leaves [Finder.PathsOf] them for the caller to sync.
func (f *Finder) Keep(pinned Pinned) error {
	for name, data := range pinned.local {
		copied := filepath.Join(f.stateDir, name)
		if kept, err := os.ReadFile(copied); err == nil && bytes.Equal(kept, data) {
			continue
		}
		if err := os.MkdirAll(filepath.Dir(copied), 0o700); err != nil {
			return err
		}
		if err := os.WriteFile(copied, data, 0o600); err != nil {
			return err
		}
	}
	return nil
}

// PathsOf lists the files that [Finder.Keep] saves.
func (f *Finder) PathsOf(pinned Pinned) (paths []string) {
	for name := range pinned.local {
		paths = append(paths, filepath.Join(f.stateDir, name))
	}
	return paths
}

// OriginalsDir has the private copies of files, each under the name of its blob.
func (f *Finder) OriginalsDir() string { return filepath.Join(f.stateDir, originalsDir) }

// HasCopies reports whether [Finder.Keep] has anything to save.
func (p Pinned) HasCopies() bool { return len(p.local) > 0 }

// Copy is a file that [Finder.Keep] saved, by its path in local state.
type Copy string

// Blob is what a place that needs the copy has for its blob.
func (c Copy) Blob() review.Hash {
	return review.Hash(strings.TrimSuffix(path.Base(string(c)), pictureExtension(string(c))))
}

// Copies lists what has been saved.
func (f *Finder) Copies() ([]Copy, error) {
	var copies []Copy
	for _, dir := range []string{originalsDir, picturesDir, fingerprintsDir} {
		entries, err := os.ReadDir(filepath.Join(f.stateDir, dir))
		if err != nil && !isAbsent(err) {
			return nil, err
		}
		for _, entry := range entries {
			if kept := Copy(path.Join(dir, entry.Name())); entry.Type().IsRegular() && isHash(kept.Blob()) {
				copies = append(copies, kept)
			}
		}
	}
	return copies, nil
}

// Discard removes one of [Finder.Copies].
func (f *Finder) Discard(kept Copy) error { return os.Remove(filepath.Join(f.stateDir, string(kept))) }

// PrivatePicture returns the local copy of an ignored or outside picture, if this clone has it.
func (f *Finder) PrivatePicture(p review.Place) (path string, ok bool) {
	if !isPrivatePicture(p) || !isHash(p.Blob) {
		return "", false
	}
	path = filepath.Join(f.stateDir, picturesDir, string(p.Blob)+pictureExtension(p.Path))
	if !onDisk(path) {
		return "", false
	}
	return path, true
}

func isPrivatePicture(p review.Place) bool {
	return p.Excerpt.Kind == review.PictureExcerpt && p.Excerpt.Picture == ""
}

// keptCopy returns the local copy of a blob, or errMissing if there is none that is whole.
func (f *Finder) keptCopy(dir string, blob review.Hash) ([]byte, error) {
	data, err := os.ReadFile(filepath.Join(f.stateDir, dir, string(blob)))
	if errors.Is(err, fs.ErrNotExist) || err == nil && review.Hash(f.repo.HashBlob(data)) != blob {
		return nil, errMissing
	}
	return data, err
}

// pictureExtension is a picture's extension in lower case, or "" for any other file.
func pictureExtension(name string) string {
	switch extension := strings.ToLower(path.Ext(name)); extension {
	case ".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg":
		return extension
	}
	return ""
}

// isHash reports whether a hash, which anyone may have written, is safe as a file's name and as git's argument.
func isHash(hash review.Hash) bool {
	const sha1Length, sha256Length = 40, 64
	return (len(hash) == sha1Length || len(hash) == sha256Length) && strings.Trim(string(hash), "0123456789abcdef") == ""
}
