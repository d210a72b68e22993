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
	"strings"
	"time"

	"git-ws/gitstore"
	"git-ws/review"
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

// Tree is the working tree of a repository.
type Tree struct {
	Git *gitstore.Repo
	// Dotfiles allows changes to files and directories whose names start with a dot.
	Dotfiles bool
	// Denied, if set, says which files the author may not read. A fault in a change to one would quote it.
	Denied func(path string) bool
	// Workspace is the one that actions on fields are played on, as of Now.
	Workspace *review.Workspace
	Now       time.Time
}

// FaultError is a change that cannot be made, for reasons that its author can mend. No file was touched.
type FaultError struct{ Faults []string }

func (e *FaultError) Error() string { return strings.Join(e.Faults, "\n") }

func faultf(format string, args ...any) error {
	return &FaultError{[]string{fmt.Sprintf(format, args...)}}
}

func isFault(err error) bool {
	_, is := errors.AsType[*FaultError](err)
	return is
}

// The modes that git gives a regular file.
const (
	regularMode    fs.FileMode = 0o100644
	executableMode fs.FileMode = 0o100755
)

func gitMode(executable bool) fs.FileMode {
	if executable {
		return executableMode
	}
	return regularMode
}

// blob is a file as git stores it. The zero value is no file.
type blob struct {
	mode fs.FileMode
	data []byte
}

func (b blob) exists() bool { return b.mode != 0 }

func (b blob) equals(other blob) bool { return b.mode == other.mode && bytes.Equal(b.data, other.data) }

// hash names a blob as a patch's index line does.
func (t Tree) hash(b blob) string {
	if b.exists() {
		return string(t.Git.HashBlob(b.data))
	}
	return strings.Repeat("0", len(t.Git.EmptyTree()))
}

func tooLarge(name string) error { return faultf("%q is over the limit of 16 MiB.", name) }

func checkContent(name string, data []byte) error {
	if len(data) > MaxFileSize {
		return tooLarge(name)
	}
	if bytes.IndexByte(data[:min(len(data), binaryProbe)], 0) >= 0 {
		return faultf("%q is binary, and a proposal changes only text.", name)
	}
	return nil
}
