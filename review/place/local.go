package place

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/google/renameio/v2/maybe"

	"git-ws/review"
)

// The directories of local state, whose files are named by their blob.
const (
	originalsDir = "originals"
	picturesDir  = "pictures"
)

// Keep saves what the places need and the workspace must not hold: the files
// that were uncommitted, and the private pictures. Call it once the act is accepted.
func (f *Finder) Keep(pinned Pinned) error {
	for name, data := range pinned.local {
		copied := filepath.Join(f.stateDir, name)
		if info, err := os.Stat(copied); err == nil && info.Size() == int64(len(data)) {
			continue
		}
		if err := os.MkdirAll(filepath.Dir(copied), 0o700); err != nil {
			return err
		}
		if err := maybe.WriteFile(copied, data, 0o600); err != nil {
			return err
		}
	}
	return nil
}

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

// keptOriginal returns the local copy of a blob, or errMissing if there is none that is whole.
func (f *Finder) keptOriginal(blob review.Hash) ([]byte, error) {
	data, err := os.ReadFile(filepath.Join(f.stateDir, originalsDir, string(blob)))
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
