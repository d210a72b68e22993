package run

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"syscall"
	"time"

	"git-ws/cmd/internal/run/guard"
	"git-ws/review/process"
)

// agentProcess is a running agent, under its guard.
type agentProcess struct {
	guard    *exec.Cmd
	input    io.WriteCloser
	output   io.Reader
	lifeline *os.File
	stderr   tail
}

func (r *runner) startProcess() (*agentProcess, error) {
	p := &agentProcess{guard: exec.Command(r.Binary, slices.Concat([]string{guard.Command, "--"}, r.agent.Command, r.gate.Args)...)}
	name, value := r.run.Environment()
	p.guard.Dir = r.run.Dir
	p.guard.Env = slices.Concat(p.guard.Environ(), r.gate.Env, []string{name + "=" + value})
	p.guard.SysProcAttr, p.guard.Stderr, p.guard.WaitDelay = process.Detached(), &p.stderr, time.Second

	farEnd, lifeline, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	p.guard.ExtraFiles, p.lifeline = []*os.File{farEnd}, lifeline
	var inputErr, outputErr error
	p.input, inputErr = p.guard.StdinPipe()
	p.output, outputErr = p.guard.StdoutPipe()
	if err = errors.Join(inputErr, outputErr); err == nil {
		err = p.guard.Start()
	}
	if err = errors.Join(err, farEnd.Close()); err != nil {
		return nil, errors.Join(fmt.Errorf("start the agent: %w", err), lifeline.Close())
	}
	return p, nil
}

// stop ends the agent and all that it has started, and returns its exit status.
func (p *agentProcess) stop() (status int, err error) {
	if _, err = p.lifeline.Write([]byte{0}); errors.Is(err, syscall.EPIPE) {
		err = nil // It has ended by itself.
	}
	waitErr := p.guard.Wait()
	if _, exited := errors.AsType[*exec.ExitError](waitErr); exited || errors.Is(waitErr, exec.ErrWaitDelay) {
		waitErr = nil
	}
	return p.guard.ProcessState.ExitCode(), errors.Join(err, waitErr, p.lifeline.Close())
}
