package install

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// spelledAsStored gives a clean, absolute path with each name in the case that its directory lists it in.
// Where a file system ignores case, a path works however it is typed, but a client files a project under this one.
func spelledAsStored(path string) string {
	dir, name := filepath.Dir(path), filepath.Base(path)
	if dir == path {
		return path
	}
	dir = spelledAsStored(dir)
	entries, _ := os.ReadDir(dir) // In a directory that may only be passed through, the name stays as typed.
	if !slices.ContainsFunc(entries, func(entry os.DirEntry) bool { return entry.Name() == name }) {
		if i := slices.IndexFunc(entries, func(entry os.DirEntry) bool { return strings.EqualFold(entry.Name(), name) }); i >= 0 {
			name = entries[i].Name()
		}
	}
	return filepath.Join(dir, name)
}
