package editing

import (
	"os"

	"golang.org/x/sys/unix"
)

// exchange swaps two files in one step.
func exchange(one, other string) error {
	return os.NewSyscallError("replace "+other, unix.RenamexNp(one, other, unix.RENAME_SWAP))
}

// isClosed cannot tell here.
func isClosed(*os.File) (bool, error) { return false, nil }
