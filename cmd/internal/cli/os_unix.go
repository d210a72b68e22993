//go:build unix

package cli

import (
	"errors"
	"os"
	"os/signal"
	"syscall"
)

const programSuffix = ""

// becomeProgram replaces this process. It returns only if it cannot.
func becomeProgram(path string, args []string) error {
	err := syscall.Exec(path, append([]string{path}, args...), os.Environ())
	return &os.PathError{Op: "run", Path: path, Err: err}
}

// surviveClosedPipe makes a write to a closed stdout an error, where it would end the process.
func surviveClosedPipe() { signal.Ignore(syscall.SIGPIPE) }

func isClosedPipe(err error) bool { return errors.Is(err, syscall.EPIPE) }

// detached keeps a child alive when its parent's process group is ended.
func detached() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }
