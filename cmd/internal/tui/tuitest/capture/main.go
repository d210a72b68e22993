// Capture runs a command in a terminal, plays some steps, and prints the screen as an SVG.
//
//	capture [FLAGS] [STEP...] -- COMMAND [ARGUMENT...]
//
// A step is a key such as y or ctrl+g, type:TEXT, or see:TEXT, which waits for that text.
package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/pflag"

	"git-ws/cmd/internal/tui/tuitest"
)

// pause is how long the screen must be still before a step, and before the picture.
const pause = 200 * time.Millisecond

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "capture:", err)
		os.Exit(1)
	}
}

func run() (err error) {
	var size tuitest.Size
	pflag.Uint16Var(&size.Width, "width", 100, "columns")
	pflag.Uint16Var(&size.Height, "height", 30, "rows")
	light := pflag.Bool("light", false, "use a light theme")
	text := pflag.Bool("text", false, "print text, not an SVG")
	pflag.Parse()
	dash := pflag.CommandLine.ArgsLenAtDash()
	if dash < 0 || dash == pflag.NArg() {
		return errors.New("give the command after --")
	}

	command := exec.Command(pflag.Arg(dash), pflag.Args()[dash+1:]...)
	command.Env = tuitest.Environ()
	terminal, err := tuitest.Start(command, size)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, terminal.Close()) }()
	screen, err := play(terminal, pflag.Args()[:dash])
	if err != nil {
		return err
	}
	switch {
	case *text:
		fmt.Println(screen)
	case *light:
		fmt.Print(screen.SVG(tuitest.Light))
	default:
		fmt.Print(screen.SVG(tuitest.Dark))
	}

	// Unlike a kill, this lets the command clear up after itself.
	if err := terminal.Signal(syscall.SIGTERM); err != nil && !errors.Is(err, os.ErrProcessDone) {
		return err
	}
	_, err = terminal.Wait()
	return err
}

func play(terminal *tuitest.Terminal, steps []string) (tuitest.Screen, error) {
	_, err := terminal.Until("the first screen", func(screen tuitest.Screen) bool { return strings.TrimSpace(screen.String()) != "" })
	if err != nil {
		return nil, err
	}
	for _, step := range steps {
		terminal.Still(pause)
		switch verb, text, _ := strings.Cut(step, ":"); verb {
		case "see":
			_, err = terminal.See(text)
		case "type":
			err = terminal.Type(text)
		default:
			err = terminal.Press(step)
		}
		if err != nil {
			return nil, err
		}
	}
	return terminal.Still(pause), nil
}
