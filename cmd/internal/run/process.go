package run

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"git-ws/cmd/internal/run/guard"
	"git-ws/review"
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

// tail keeps the end of what is written to it.
type tail struct {
	mutex sync.Mutex
	kept  []byte
}

func (t *tail) Write(data []byte) (int, error) {
	const size = 4 << 10
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.kept = append(t.kept, data[max(0, len(data)-size):]...)
	t.kept = slices.Delete(t.kept, 0, max(0, len(t.kept)-size))
	return len(data), nil
}

// lastWords gives the last few lines as one.
func (t *tail) lastWords() string {
	const mostLines, longestLine = 3, 160
	t.mutex.Lock()
	defer t.mutex.Unlock()
	var lines []string
	for line := range strings.Lines(strings.ToValidUTF8(string(t.kept), "")) {
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, review.Shorten(line, longestLine))
		}
	}
	return strings.Join(lines[max(0, len(lines)-mostLines):], " | ")
}
