//go:build unix

package cli

import (
	"os"
	"syscall"
)

const programSuffix = ""

// becomeProgram replaces this process. It returns only if it cannot.
func becomeProgram(path string, args []string) error {
	err := syscall.Exec(path, append([]string{path}, args...), os.Environ())
	return &os.PathError{Op: "run", Path: path, Err: err}
}
