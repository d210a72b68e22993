package cli

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strconv"
	"strings"

	"golang.org/x/term"

	"git-ws/review/view"
)

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

// gitIsPaging reports whether git has put a pager behind us, as it does for `git -p ws`.
func gitIsPaging() bool { return os.Getenv("GIT_PAGER_IN_USE") == "true" }

// isWatched reports whether a person reads the output, rather than a program.
func isWatched() bool { return gitIsPaging() || isTerminal(os.Stdout) }

// screenWidth is the width to wrap text at, or 0 when it must stay whole.
func screenWidth() int {
	if !isWatched() {
		return 0
	}
	if width, err := strconv.Atoi(os.Getenv("COLUMNS")); err == nil && width > 0 {
		return width
	}
	if width, _, err := term.GetSize(int(os.Stdout.Fd())); err == nil {
		return width
	}
	return 0
}

// shell runs a pager or an editor as git does: the setting is a shell's line, and the arguments stay whole.
func (a *app) shell(line string, args ...string) *exec.Cmd {
	if len(args) > 0 {
		line += ` "$@"`
	}
	command := exec.Command("sh", append([]string{"-c", line, "sh"}, args...)...)
	command.Dir, command.Stdout, command.Stderr = a.dir, os.Stdout, os.Stderr
	return command
}

// confirm asks before something is removed, unless --yes was given. What completes "This would".
func (a *app) confirm(what string) error {
	if a.yes {
		return nil
	}
	if !isTerminal(os.Stdin) {
		return withHint(fmt.Errorf("this would %s, and there is no terminal to ask on", what), "Pass --yes to go ahead.")
	}
	if err := a.out.Flush(); err != nil {
		return err
	}
	fmt.Fprintf(os.Stderr, "This will %s. Go ahead? [y/N] ", view.Safe(what))
	reply, err := bufio.NewReader(os.Stdin).ReadString('\n')
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	if reply = strings.ToLower(strings.TrimSpace(reply)); reply != "y" && reply != "yes" {
		return errors.New("stopped; nothing was changed")
	}
	return nil
}
