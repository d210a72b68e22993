//go:build !linux && !darwin

package workspace

import (
	"errors"
	"os"
)

func exchange(_, _ string) error { return errors.ErrUnsupported }

// isBeingWritten cannot tell here.
func isBeingWritten(*os.File) bool { return false }
