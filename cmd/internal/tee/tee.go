// Package tee runs a command in this process's stead, with its input, output and signals, and keeps a copy of what it prints.
package tee

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"sync/atomic"
	"time"
)

// Cmd is a command that is yet to be run.
type Cmd struct{ cmd *exec.Cmd }

// Command prepares a program and its arguments, to run in a directory.
func Command(dir string, words []string) Cmd {
	cmd := exec.Command(words[0], words[1:]...)
	if cmd.Stdin = os.Stdin; dir != "." {
		cmd.Dir = dir
	}
	return Cmd{cmd}
}

// Lack says why the program cannot be run, if that is plain, with the status that a shell would give.
func (c Cmd) Lack() (status int, err error) {
	if err = c.cmd.Err; err == nil && (c.cmd.Dir == "" || filepath.IsAbs(c.cmd.Path)) {
		_, err = exec.LookPath(c.cmd.Path)
	}
	return statusOfUnstarted(err), err
}

func statusOfUnstarted(err error) int {
	const cannotRun, notFound = 126, 127
	if errors.Is(err, exec.ErrNotFound) || errors.Is(err, fs.ErrNotExist) {
		return notFound
	}
	return cannotRun
}

// Ended is how a command ended.
type Ended struct {
	// Status is as a shell gives it.
	Status int
	// Signal names the one that killed the command, or that asked it to stop.
	Signal    string
	Unstarted bool
}

// Run returns once the command has ended. The copy must be safe for concurrent use.
func (c Cmd) Run(copied io.Writer) (ended Ended, err error) {
	streams, err := c.connect(copied)
	signals := make(chan os.Signal, len(passedOn))
	for _, each := range passedOn {
		if !signal.Ignored(each) { // Listening would undo nohup.
			signal.Notify(signals, each)
		}
	}
	defer signal.Stop(signals)
	if err == nil {
		err = c.cmd.Start()
	}
	for _, stream := range streams {
		err = errors.Join(err, stream.in.Close())
	}
	if c.cmd.Process == nil {
		ended = Ended{Status: statusOfUnstarted(err), Unstarted: true}
	} else {
		var waitErr error
		ended, waitErr = c.wait(signals)
		err = errors.Join(err, waitErr)
	}
	signal.Stop(signals) // From here on, a signal is for this process.
	for _, stream := range streams {
		err = errors.Join(err, stream.finish())
	}
	return ended, err
}

func (c Cmd) wait(signals <-chan os.Signal) (ended Ended, _ error) {
	exited := make(chan error, 1)
	go func() { exited <- c.cmd.Wait() }()
	for {
		select {
		case received := <-signals:
			if name := pass(received, c.cmd.Process); name != "" {
				ended.Signal = name
			}
		case err := <-exited:
			if c.cmd.ProcessState == nil {
				return Ended{Status: 1}, err
			}
			if len(signals) > 0 { // Ctrl-C reaches both processes at once.
				exited <- err
				continue
			}
			status, killedBy := statusOf(c.cmd.ProcessState)
			if ended.Status = status; ended.Signal == "" {
				ended.Signal = killedBy
			}
			return ended, nil
		}
	}
}

// connect gives the command one pipe if both of our streams go to one place, which keeps their order, and otherwise two.
func (c Cmd) connect(copied io.Writer) ([]*stream, error) {
	out, err := newStream(os.Stdout, copied)
	if err != nil {
		return nil, err
	}
	c.cmd.Stdout, c.cmd.Stderr = out.in, out.in
	outInfo, outErr := os.Stdout.Stat()
	if errInfo, err := os.Stderr.Stat(); err == nil && outErr == nil && os.SameFile(outInfo, errInfo) {
		return []*stream{out}, nil
	}
	second, err := newStream(os.Stderr, copied)
	if err != nil {
		return []*stream{out}, err
	}
	c.cmd.Stderr = second.in
	return []*stream{out, second}, nil
}

// stream is a pipe from the command, which is emptied as it fills.
type stream struct {
	in, out *os.File
	exited  atomic.Bool
	done    chan error
}

// linger is how long to listen to the processes that a command leaves running. The time
// that our own reader takes does not count, so that a pager loses nothing.
const linger = time.Second

func newStream(to, copied io.Writer) (*stream, error) {
	out, in, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	s := &stream{in: in, out: out, done: make(chan error, 1)}
	go func() {
		_, err := io.Copy(io.MultiWriter(copied, to), &lingering{s, linger})
		if errors.Is(err, os.ErrDeadlineExceeded) || isClosedPipe(err) { // The command then finds its own pipe closed.
			err = nil
		}
		s.done <- errors.Join(err, out.Close())
	}()
	return s, nil
}

// lingering reads a stream, and counts the waits once the command has exited.
type lingering struct {
	stream *stream
	left   time.Duration
}

func (l *lingering) Read(data []byte) (int, error) {
	if l.stream.exited.Load() {
		began := time.Now()
		l.stream.waitUntil(began.Add(l.left))
		defer func() { l.left -= time.Since(began) }()
	}
	return l.stream.out.Read(data)
}

func (s *stream) waitUntil(deadline time.Time) {
	_ = s.out.SetReadDeadline(deadline) // It fails for a pipe that has ended, and on Windows, where the wait is then for its end.
}

func (s *stream) finish() error {
	s.exited.Store(true)
	s.waitUntil(time.Now().Add(linger))
	return <-s.done
}
