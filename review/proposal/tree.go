// Package proposal builds a change to files without touching them, and later
// applies and reverts it, all or nothing.
//
// A change is a git patch whose index lines name the exact content that it was
// made for. Files are reached only through an [os.Root].
package proposal

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"strings"
	"syscall"
)

const (
	// MaxFileSize is the size of the largest file that a proposal may change, before or after.
	MaxFileSize = 16 << 20
	// MaxPatchSize is that of the longest patch.
	MaxPatchSize = 32 << 20
	// MaxFiles is the most files in one proposal.
	MaxFiles = 40

	binaryProbe = 4096
)

// Tree is a working tree, with what git knows of it.
type Tree struct {
	// Top and GitDir are absolute, and free of symbolic links.
	Top, GitDir string
	// Ignored says which of some paths git ignores.
	Ignored func(paths ...string) (map[string]bool, error)
	// Hash names some content as a blob. It is called from several goroutines.
	Hash func([]byte) string
	// Dotfiles allows changes to files and directories whose names start with a dot.
	Dotfiles bool
}

// FaultError is a change that cannot be made, for reasons that its author can mend. No file was touched.
type FaultError struct{ Faults []string }

func (e *FaultError) Error() string { return strings.Join(e.Faults, "\n") }

func faultf(format string, args ...any) error {
	return &FaultError{[]string{fmt.Sprintf(format, args...)}}
}

// version is a file at one moment. The zero value is no file.
type version struct {
	Exists bool
	Mode   fs.FileMode // its permissions; 0 for those of a new file
	Data   []byte
}

func (v version) isExecutable() bool { return v.Mode&0o100 != 0 }

func (v version) equals(other version) bool {
	return v.Exists == other.Exists && v.isExecutable() == other.isExecutable() && bytes.Equal(v.Data, other.Data)
}

// withExecutable sets the execute bits wherever reading is allowed, or clears them.
func (v version) withExecutable(executable bool) version {
	switch {
	case executable == v.isExecutable():
	case !executable:
		v.Mode &^= 0o111
	case v.Mode == 0:
		v.Mode = 0o755
	default:
		v.Mode |= v.Mode&0o444>>2 | 0o100
	}
	return v
}

func checkContent(name string, data []byte) error {
	if len(data) > MaxFileSize {
		return faultf("%q is over the limit of 16 MiB.", name)
	}
	if bytes.IndexByte(data[:min(len(data), binaryProbe)], 0) >= 0 {
		return faultf("%q is binary, and a proposal changes only text.", name)
	}
	return nil
}

// inRoot runs do on a directory that no path can lead out of.
func inRoot(dir string, do func(*os.Root) error) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	err = do(root)
	if closeErr := root.Close(); closeErr != nil {
		return errors.Join(err, closeErr)
	}
	return err
}

// read returns a regular file that no symbolic link leads to.
func read(root *os.Root, name string) (version, error) {
	var info fs.FileInfo
	for _, part := range lineage(name) {
		var err error
		switch info, err = root.Lstat(part); {
		case errors.Is(err, fs.ErrNotExist):
			return version{}, nil
		case errors.Is(err, syscall.ENAMETOOLONG):
			return version{}, faultf("%q is too long a name.", name)
		case err != nil:
			return version{}, err
		case info.Mode()&fs.ModeSymlink != 0:
			return version{}, faultf("%q is a symbolic link, and a proposal never goes through one.", part)
		case part != name && !info.IsDir():
			return version{}, faultf("%q is a file, so there can be no %q.", part, name)
		}
	}
	switch {
	case !info.Mode().IsRegular():
		return version{}, faultf("%q is not a regular file.", name)
	case info.Size() > MaxFileSize:
		return version{}, faultf("%q is over the limit of 16 MiB.", name)
	}
	data, err := root.ReadFile(name)
	return version{Exists: true, Mode: info.Mode().Perm(), Data: data}, err
}

// lineage returns the directories that lead to a file, outermost first, and then the file.
func lineage(name string) []string {
	if dir := path.Dir(name); dir != "." {
		return append(lineage(dir), name)
	}
	return []string{name}
}
