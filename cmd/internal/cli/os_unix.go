//go:build unix

package cli

import (
	"errors"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

const programSuffix = ""

// becomeProgram replaces this process. It returns only if it cannot.
func becomeProgram(path string, args []string) error {
	err := syscall.Exec(path, append([]string{path}, args...), os.Environ())
	return &os.PathError{Op: "run", Path: path, Err: err}
}

// The streams that the process was started with. Losing hold of them would close them.
var givenStdout, givenStderr = os.Stdout, os.Stderr

// surviveClosedPipe makes a write to a closed stdout or stderr an error. Go ends the process only for
// descriptors 1 and 2, so output goes through copies. To catch the signal would start three threads,
// and an agent or an editor would inherit ignoring it.
func surviveClosedPipe() { os.Stdout, os.Stderr = copyOf(givenStdout), copyOf(givenStderr) }

// copyOf returns the stream itself if there is no descriptor to spare.
func copyOf(stream *os.File) *os.File {
	copied, err := unix.FcntlInt(stream.Fd(), unix.F_DUPFD_CLOEXEC, unix.Stderr+1)
	if err != nil {
		return stream
	}
	return os.NewFile(uintptr(copied), stream.Name())
}

func isClosedPipe(err error) bool { return errors.Is(err, syscall.EPIPE) }

// releaseStderr closes stderr for whoever reads it, and keeps its descriptors from being given to other files.
func releaseStderr() error {
	null, err := os.OpenFile(os.DevNull, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	fd, copied := int(null.Fd()), int(os.Stderr.Fd())
	return errors.Join(unix.Dup2(fd, unix.Stderr), unix.Dup2(fd, copied), null.Close())
}
