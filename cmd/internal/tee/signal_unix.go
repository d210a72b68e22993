//go:build unix

package tee

import (
	"errors"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

var passedOn = []os.Signal{syscall.SIGHUP, syscall.SIGINT, syscall.SIGQUIT, syscall.SIGTERM, syscall.SIGUSR1, syscall.SIGUSR2}

// pass hands a signal on, and names it if it asks the command to stop.
func pass(received os.Signal, to *os.Process) (stops string) {
	// A key at the terminal has reached the command already, and many take a second one as an order not to clear up.
	if isKey := received == syscall.SIGINT || received == syscall.SIGQUIT; !isKey || !isInForeground() {
		_ = to.Signal(received) // It fails only for a command that has ended.
	}
	if number, isNumbered := received.(syscall.Signal); isNumbered && number != syscall.SIGUSR1 && number != syscall.SIGUSR2 {
		return nameOf(number)
	}
	return ""
}

func isInForeground() bool {
	for _, fd := range []int{unix.Stdin, unix.Stdout, unix.Stderr} {
		if group, err := unix.IoctlGetInt(fd, unix.TIOCGPGRP); err == nil {
			return group == syscall.Getpgrp()
		}
	}
	return false
}

func nameOf(signal syscall.Signal) string {
	if name := unix.SignalName(signal); name != "" {
		return name
	}
	return signal.String()
}

func statusOf(state *os.ProcessState) (status int, killedBy string) {
	const signalled = 128
	if wait, isWait := state.Sys().(syscall.WaitStatus); isWait && wait.Signaled() {
		return signalled + int(wait.Signal()), nameOf(wait.Signal())
	}
	return state.ExitCode(), ""
}

func isClosedPipe(err error) bool { return errors.Is(err, syscall.EPIPE) }
