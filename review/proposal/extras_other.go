//go:build !linux && !darwin

package proposal

import (
	"io/fs"
	"os"
)

// Here the extras cannot be read, and a file keeps them by being written in place.

func extrasOf(*os.File) (*extras, error) { return nil, nil }

func (*extras) giveTo(*os.File) error { return nil }

func hasOtherNames(fs.FileInfo) bool { return false }
