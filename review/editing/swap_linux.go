package editing

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// exchange swaps two files in one step.
func exchange(one, other string) error {
	err := unix.Renameat2(unix.AT_FDCWD, one, unix.AT_FDCWD, other, unix.RENAME_EXCHANGE)
	if errors.Is(err, unix.EINVAL) {
		return errors.ErrUnsupported
	}
	return os.NewSyscallError("replace "+other, err)
}

// isClosed asks for a lease, which is refused while anyone has the file open for writing. If it is given,
// whoever opens the file to write waits until it is closed. Some file systems give none, and so cannot tell.
func isClosed(file *os.File) (bool, error) {
	_, err := unix.FcntlInt(file.Fd(), unix.F_SETLEASE, unix.F_RDLCK)
	if errors.Is(err, unix.EAGAIN) {
		return false, errBeingWritten
	}
	return err == nil, nil
}
