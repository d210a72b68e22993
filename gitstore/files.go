package gitstore

import (
	"errors"
	"io/fs"
	"syscall"
)

// isAbsent reports whether err says that no file has the name.
func isAbsent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) || errors.Is(err, syscall.EISDIR)
}
