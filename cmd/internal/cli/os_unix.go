//go:build unix

package cli

import (
	"errors"
	"os"
	"os/signal"
	"sync"
	"syscall"

	"golang.org/x/sys/unix"
)

const programSuffix = ""

// becomeProgram replaces this process. It returns only if it cannot.
func becomeProgram(path string, args []string) error {
	err := syscall.Exec(path, append([]string{path}, args...), os.Environ())
	return &os.PathError{Op: "run", Path: path, Err: err}
}

// surviveClosedPipe makes a write to a closed stdout an error, where it would end the process.
// The signal is caught, since an agent or an editor would inherit ignoring it.
func surviveClosedPipe() {
	catchingPipe.Do(func() { signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) })
}

var catchingPipe sync.Once

func isClosedPipe(err error) bool { return errors.Is(err, syscall.EPIPE) }

// releaseStderr closes stderr for whoever reads it, and keeps its descriptor from being given to another file.
func releaseStderr() error {
	null, err := os.OpenFile(os.DevNull, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return errors.Join(unix.Dup2(int(null.Fd()), unix.Stderr), null.Close())
}
