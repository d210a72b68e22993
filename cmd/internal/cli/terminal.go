package cli

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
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

// confirm asks before something is removed, unless --yes was given. What completes "This would".
func (a *app) confirm(what string) error {
	if a.yes {
		return nil
	}
	if !isTerminal(os.Stdin) {
		return withHint(fmt.Errorf("this would %s, and there is no terminal to ask on", what), "Pass --yes to go ahead.")
	}
	reply, err := a.prompt(fmt.Sprintf("This will %s. Go ahead? [y/N]", what))
	if err == nil && !strings.EqualFold(reply, "y") && !strings.EqualFold(reply, "yes") {
		return errStopped
	}
	return err
}

var errStopped = errors.New("stopped; nothing was changed")

// which asks which of several is meant. With no terminal to ask on, the problem and the choices are the error.
func which[T any](a *app, problem string, among []T, describe func(T) string) (none T, _ error) {
	choices := make([]string, len(among))
	for i, each := range among {
		choices[i] = describe(each)
	}
	if !isTerminal(os.Stdin) || len(choices) == 0 {
		return none, errors.New(strings.Join(append([]string{problem}, choices...), "\n  "))
	}
	fmt.Fprintln(os.Stderr, view.Safe(problem)+":")
	for i, choice := range choices {
		fmt.Fprintf(os.Stderr, "  %d. %s\n", i+1, view.Safe(choice))
	}
	reply, err := a.prompt(fmt.Sprintf("Which one? [1-%d]", len(choices)))
	if number, notNumber := strconv.Atoi(reply); notNumber == nil && number >= 1 && number <= len(choices) {
		return among[number-1], err
	}
	return none, cmp.Or(err, errStopped)
}

// prompt reads one line from the terminal.
func (a *app) prompt(question string) (string, error) {
	if err := a.out.Flush(); err != nil {
		return "", err
	}
	fmt.Fprint(os.Stderr, view.Safe(question)+" ")
	reply, err := bufio.NewReader(os.Stdin).ReadString('\n')
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return strings.TrimSpace(reply), err
}
