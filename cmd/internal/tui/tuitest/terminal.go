// Package tuitest runs a real program in a pseudo-terminal and reads its screen
// through a terminal emulator. The tests, the benchmarks and the manual's pictures use it.
package tuitest

import (
	"bytes"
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

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
	"golang.org/x/term"
)

// Patience bounds every wait. Only a failure takes that long.
const Patience = 90 * time.Second

// Size is a terminal's size in cells.
type Size struct{ Width, Height uint16 }

// Terminal is a running program and the terminal that it has to itself.
type Terminal struct {
	command *exec.Cmd
	pty     *os.File
	// cooked is the line discipline as the program found it.
	cooked term.State
	// ended is closed when the program has gone and all its output is read. Failure is set by then.
	ended   chan struct{}
	failure error

	mutex    sync.Mutex
	emulator *vt.Emulator
	output   bytes.Buffer
	modes    map[ansi.Mode]bool
	// drawn is closed, and replaced, whenever output arrives.
	drawn chan struct{}
}

// Environ is this process's environment as a plain terminal of 256 colours would have it.
func Environ() []string {
	inherited := slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains([]string{"NO_COLOR", "COLORTERM", "COLUMNS", "LINES", "TMUX", "TERM_PROGRAM"}, name)
	})
	return append(inherited, "TERM=xterm-256color")
}

// Offline is a command that has no network, where the system can take that away.
func Offline(program string, args ...string) *exec.Cmd {
	if flags := unshareFlags(); flags != "" {
		return exec.Command("unshare", append([]string{flags, program}, args...)...)
	}
	return exec.Command(program, args...)
}

var unshareFlags = sync.OnceValue(func() string {
	for _, flags := range []string{"-n", "-rn"} {
		if exec.Command("unshare", flags, "true").Run() == nil {
			return flags
		}
	}
	return ""
})

// Start starts a command on a new terminal.
func Start(command *exec.Cmd, size Size) (*Terminal, error) {
	t := &Terminal{
		command:  command,
		ended:    make(chan struct{}),
		emulator: vt.NewEmulator(int(size.Width), int(size.Height)),
		modes:    map[ansi.Mode]bool{},
		drawn:    make(chan struct{}),
	}
	t.emulator.SetCallbacks(vt.Callbacks{
		EnableMode:  func(mode ansi.Mode) { t.modes[mode] = true },
		DisableMode: func(mode ansi.Mode) { t.modes[mode] = false },
	})
	// A frame that was drawn before the terminal shrank may scroll rows that are gone. The emulator would panic.
	t.emulator.RegisterCsiHandler('r', func(margins ansi.Params) bool {
		bottom, _, _ := margins.Param(1, 0)
		return bottom > t.emulator.Height()
	})
	var err error
	if t.cooked, err = freshDiscipline(); err != nil {
		return nil, err
	}
	if t.pty, err = pty.StartWithSize(command, &pty.Winsize{Cols: size.Width, Rows: size.Height}); err != nil {
		return nil, fmt.Errorf("start %s: %w", command, err)
	}
	go t.answerQueries()
	go t.follow()
	return t, nil
}

// freshDiscipline is the line discipline that every new terminal has.
func freshDiscipline() (state term.State, err error) {
	outer, inner, err := pty.Open()
	if err != nil {
		return state, err
	}
	state, err = discipline(outer)
	return state, errors.Join(err, inner.Close(), outer.Close())
}

func discipline(terminal *os.File) (term.State, error) {
	state, err := term.GetState(int(terminal.Fd()))
	if err != nil {
		return term.State{}, fmt.Errorf("read the terminal's settings: %w", err)
	}
	return *state, nil
}

// answerQueries passes on what the emulator replies. It must go on reading when
// the program has gone, since the emulator blocks until a reply is taken.
func (t *Terminal) answerQueries() {
	if _, err := io.Copy(t.pty, t.emulator); err != nil {
		t.answerQueries()
	}
}

func (t *Terminal) follow() {
	defer close(t.ended)
	_, err := io.Copy(display{t}, t.pty)
	if !errors.Is(err, syscall.EIO) { // how Linux says that the other end is closed
		t.failure = err
	}
	if err := t.command.Wait(); t.command.ProcessState == nil {
		t.failure = errors.Join(t.failure, err)
	}
}

// display takes the program's output.
type display struct{ *Terminal }

func (d display) Write(data []byte) (int, error) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	d.output.Write(data)
	close(d.drawn)
	d.drawn = make(chan struct{})
	return d.emulator.Write(data)
}

// Output is every byte that the program has written.
func (t *Terminal) Output() string {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return t.output.String()
}

// Pid is the id of the program's process.
func (t *Terminal) Pid() int { return t.command.Process.Pid }

// Signal sends the program a signal.
func (t *Terminal) Signal(signal os.Signal) error { return t.command.Process.Signal(signal) }

// Wait waits for the program to end.
func (t *Terminal) Wait() (*os.ProcessState, error) {
	select {
	case <-t.ended:
		return t.command.ProcessState, t.failure
	case <-time.After(Patience):
		return nil, fmt.Errorf("the program has not ended:\n%s", t.Screen())
	}
}

// Close kills the program if it still runs, and frees the terminal.
func (t *Terminal) Close() error {
	if err := t.command.Process.Kill(); err != nil && !errors.Is(err, os.ErrProcessDone) {
		return err
	}
	_, err := t.Wait()
	// Closing the emulator itself would race with the reading of its replies.
	if replies, ok := t.emulator.InputPipe().(io.Closer); ok {
		err = errors.Join(err, replies.Close())
	}
	return errors.Join(err, t.pty.Close())
}

// Unrestored lists how the terminal differs from one that a shell could use.
func (t *Terminal) Unrestored() ([]string, error) {
	now, err := discipline(t.pty)
	t.mutex.Lock()
	defer t.mutex.Unlock()
	var left []string
	for fault, found := range map[string]bool{
		"raw mode":             now != t.cooked,
		"the alternate screen": t.emulator.IsAltScreen(),
		"a hidden cursor":      t.emulator.CursorHidden(),
		"bracketed paste":      t.modes[ansi.ModeBracketedPaste],
		"focus reports":        t.modes[ansi.ModeFocusEvent],
		"mouse reports":        t.modes[ansi.ModeMouseNormal] || t.modes[ansi.ModeMouseButtonEvent] || t.modes[ansi.ModeMouseAnyEvent],
	} {
		if found {
			left = append(left, fault)
		}
	}
	slices.Sort(left)
	return left, err
}
