//go:build linux || darwin

package guard

import (
	"errors"
	"os"
	"os/exec"
	"os/signal"
	"syscall"
)

const lifelineDescriptor = 3 // the first of exec.Cmd.ExtraFiles

// Keep runs a program on this process's streams until it ends or the lifeline
// says to end it. It returns once nothing that the program started is left.
func Keep(args []string) (Outcome, error) {
	if err := adoptOrphans(); err != nil {
		return Outcome{}, err
	}
	return keep(args)
}

func keep(args []string) (Outcome, error) {
	syscall.CloseOnExec(lifelineDescriptor)
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGTERM, syscall.SIGINT, syscall.SIGHUP)
	program := exec.Command(args[0], args[1:]...)
	program.Stdin, program.Stdout, program.Stderr = os.Stdin, os.Stdout, os.Stderr
	program.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := program.Start(); err != nil {
		return Outcome{Status: NotFound}, err
	}
	ended, childless := reap(program.Process.Pid)

	dismissed, orphaned := make(chan struct{}), false
	go func() {
		said, _ := os.NewFile(lifelineDescriptor, "lifeline").Read(make([]byte, 1)) // With no word it has ended, whatever the error.
		orphaned = said == 0
		close(dismissed)
	}()
	var outcome Outcome
	select {
	case outcome.Status = <-ended:
	case <-dismissed:
	case <-signals:
	}
	err := endAll(program.Process.Pid, childless)
	select {
	case outcome.Status = <-ended:
	default:
	}
	// An agent may see its input close, and end, just before the lifeline does. So the runner is left to speak first.
	err = errors.Join(err, os.Stdout.Close())
	<-dismissed
	outcome.Orphaned = orphaned
	return outcome, err
}

// reap collects every child. It gives the status of one, and says when none is left.
func reap(pid int) (ended <-chan int, childless <-chan struct{}) {
	const bySignal = 128
	status, none := make(chan int, 1), make(chan struct{})
	go func() {
		defer close(none)
		for {
			var how syscall.WaitStatus
			switch child, err := syscall.Wait4(-1, &how, 0, nil); {
			case errors.Is(err, syscall.EINTR):
			case err != nil:
				return
			case child == pid && how.Signaled():
				status <- bySignal + int(how.Signal())
			case child == pid:
				status <- how.ExitStatus()
			}
		}
	}()
	return status, none
}
