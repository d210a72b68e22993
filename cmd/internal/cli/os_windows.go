package cli

import (
	"errors"
	"os"
	"os/exec"
	"syscall"
)

const programSuffix = ".exe"

// becomeProgram runs a program and exits as it did. It returns only if it cannot.
func becomeProgram(path string, args []string) error {
	program := exec.Command(path, args...)
	program.Stdin, program.Stdout, program.Stderr = os.Stdin, os.Stdout, os.Stderr
	err := program.Run()
	if _, ran := errors.AsType[*exec.ExitError](err); ran || err == nil {
		os.Exit(program.ProcessState.ExitCode())
	}
	return err
}

// surviveClosedPipe has nothing to do: a write to a closed pipe is already an error.
func surviveClosedPipe() {}

func isClosedPipe(err error) bool {
	const pipeIsClosing = syscall.Errno(232)
	return errors.Is(err, syscall.ERROR_BROKEN_PIPE) || errors.Is(err, pipeIsClosing)
}

// releaseStderr closes stderr for whoever reads it.
func releaseStderr() error { return os.Stderr.Close() }
