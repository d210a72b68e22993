//go:build !linux && !darwin

package editing

import (
	"errors"
	"os"
)

func exchange(_, _ string) error { return errors.ErrUnsupported }

// isBeingWritten cannot tell here.
func isBeingWritten(*os.File) bool { return false }
