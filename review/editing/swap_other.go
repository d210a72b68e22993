//go:build !linux && !darwin

package editing

import (
	"errors"
	"os"
)

func exchange(_, _ string) error { return errors.ErrUnsupported }

// isClosed cannot tell here.
func isClosed(*os.File) (bool, error) { return false, nil }
