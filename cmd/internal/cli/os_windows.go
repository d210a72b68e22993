package cli

import (
	"errors"
	"os"
	"os/exec"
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
