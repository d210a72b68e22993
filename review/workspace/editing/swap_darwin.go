package editing

import (
	"os"

	"golang.org/x/sys/unix"
)

// exchange swaps two files in one step.
func exchange(one, other string) error {
	return os.NewSyscallError("replace "+other, unix.RenamexNp(one, other, unix.RENAME_SWAP))
}

// isBeingWritten cannot tell here.
func isBeingWritten(*os.File) bool { return false }
