package tee

import (
	"errors"
	"os"
	"syscall"
)

var passedOn = []os.Signal{os.Interrupt}

// pass has nothing to hand on: the console gives Ctrl-C to every process.
func pass(os.Signal, *os.Process) (stops string) { return "Ctrl-C" }

func statusOf(state *os.ProcessState) (status int, killedBy string) { return state.ExitCode(), "" }

func isClosedPipe(err error) bool { return errors.Is(err, syscall.ERROR_BROKEN_PIPE) }
