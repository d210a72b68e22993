package cli

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"git-ws/review"
	"git-ws/review/code"
	"git-ws/review/view"
	"git-ws/review/workspace"
)

// The exit codes.
const (
	exitDone   = 0
	exitFailed = 1
	exitUsage  = 2
)

// usageError is a command that was not typed as it must be.
type usageError struct{ error }

func wrongUsage(format string, args ...any) error { return &usageError{fmt.Errorf(format, args...)} }

// exitError is the exit code of a command that has said all that it has to.
type exitError int

func (e exitError) Error() string { return fmt.Sprint("exit ", int(e)) }

// hintedError is an error with a way out that only the failing command knows.
type hintedError struct {
	error
	hint string
}

func (e *hintedError) Unwrap() error { return e.error }

// withHint adds a way out to an error. With no error it returns nil.
func withHint(err error, format string, args ...any) error {
	if err == nil {
		return nil
	}
	return &hintedError{err, fmt.Sprintf(format, args...)}
}

// report says what went wrong and how to fix it, and returns the exit code.
func report(to io.Writer, cmd *cobra.Command, err error) int {
	if err == nil {
		return exitDone
	}
	if exit, isExit := errors.AsType[exitError](err); isExit {
		return int(exit)
	}
	fmt.Fprintln(to, "error:", safeLines(err.Error()))
	if _, isUsage := errors.AsType[*usageError](err); isUsage {
		topic := strings.TrimPrefix(cmd.CommandPath(), cmd.Root().CommandPath())
		if !cmd.HasParent() {
			topic = " --all"
		}
		fmt.Fprintf(to, "usage: %s\nhint: `git ws help%s` says more.\n", usageLine(cmd), topic)
		return exitUsage
	}
	var hints []string
	for hinted, found := errors.AsType[*hintedError](err); found; hinted, found = errors.AsType[*hintedError](hinted.error) {
		hints = slices.Insert(hints, 0, hinted.hint)
	}
	hints = slices.Insert(hints, 0, wayOut(err))
	for _, hint := range hints {
		if hint != "" {
			fmt.Fprintln(to, "hint:", view.Safe(hint))
		}
	}
	return exitFailed
}

func safeLines(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = view.Safe(line)
	}
	return strings.Join(lines, "\n")
}

const waysToStart = "Start one with `git ws review` or `git ws new`, fetch a teammate's with `git ws pull`, or try `git ws demo`."

// wayOut names the command that fixes an error, unless the error does so itself.
func wayOut(err error) string {
	if hint := remoteWayOut(err); hint != "" {
		return hint
	}
	refusal, refused := errors.AsType[*review.Refusal](err)
	if _, unreadable := errors.AsType[*workspace.UnreadableError](err); unreadable && !workspace.IsLaterFormat(err) {
		return "It is left as it is. `git ws doctor --repair` goes back to its last good commit."
	}
	if refused {
		return refusalWayOut(refusal)
	}
	if unknown, found := errors.AsType[*workspace.UnknownError](err); found {
		if len(unknown.Others) == 0 {
			return fmt.Sprintf("Make it with `git ws new %s`.", unknown.Name)
		}
		return fmt.Sprintf("Use one of %s, or make it with `git ws new %s`.", review.Join(unknown.Others, ", "), unknown.Name)
	}
	if unchosen, found := errors.AsType[*workspace.UnchosenError](err); found {
		return fmt.Sprintf("Choose one of %s with `git ws switch NAME`, or pass -w NAME.", review.Join(unchosen.Names, ", "))
	}
	if _, found := errors.AsType[*workspace.NoneOnBranchError](err); found {
		return "Start one with `git ws new` or `git ws review`, or use another with `git ws switch NAME`; `git ws status` lists them."
	}
	switch {
	case errors.Is(err, workspace.ErrNoWorkspace):
		return waysToStart
	case errors.Is(err, workspace.ErrExists):
		return "Use that one with `git ws switch NAME`, or free its name with `git ws rename NAME NEW`."
	case errors.Is(err, code.ErrNoChange):
		return "Name the change, as in `git ws diff main...HEAD`."
	}
	return ""
}

func refusalWayOut(refusal *review.Refusal) string {
	switch id := refusal.About; refusal.Reason {
	case review.UnknownID:
		return "`git ws list` shows the ids."
	case review.UnknownField:
		return "`git ws field add NAME TYPE` declares one."
	case review.FieldExists:
		return "To declare it anew, run `git ws field rm NAME --force` and add it again; its values stay."
	case review.FieldInUse:
		return "Clear it with `git ws set ID NAME=`, or pass --force, which leaves the values in the file."
	case review.OptionInUse:
		return "Give them another with `git ws set ID NAME=OPTION` first."
	case review.AmbiguousID:
		return "Give more of the id."
	case review.WrongKind:
		return "`git ws list` shows which are questions and which are facts."
	case review.Damaged:
		return "Give an Org file, saved as UTF-8."
	case review.AsksNothing:
		return fmt.Sprintf("Mark it as read with `git ws read %[1]s`, or give the writer a task about it with `git ws answer %[1]s TEXT`.", id)
	case review.LaterFormat:
		return "Upgrade git-ws."
	case review.TooLarge:
		return "Make room with `git ws clean`, or start another workspace with `git ws new NAME`."
	case review.NeedsApply:
		return fmt.Sprintf("Read it with `git ws diff %[1]s`, then run `git ws apply %[1]s` or `git ws reject %[1]s`.", id)
	case review.CannotUndo:
		return "Say what you want now with `git ws answer`, or undo the later commits first; `git ws log` lists them."
	case review.UsersMove:
		return "When the work is done, run `git ws act ID close`; to leave it to the user, `git ws act ID refine`."
	case review.TooLong:
		return "Choose what the user needs and drop the rest, rather than abbreviate. --at and --url cost nothing."
	case review.NeedsBullet:
		return "Give `git ws ask` a --note such as 'why :: ...', and --id if the question has one."
	case review.NotYours:
		return "`git ws list --state queued` shows what waits for a writer."
	case review.HoldsAnother:
		return fmt.Sprintf("First run `git ws act %s` with close, refine or put-down.", id)
	case review.HigherPriority:
		return fmt.Sprintf("Run `git ws act %s work`.", id)
	case review.GoesToUser:
		return "Leave out --act. The question is the writer's once the user answers."
	case review.AskedIfSure:
		return fmt.Sprintf("If so, run `git ws act %[1]s refine`. If not, `git ws act %[1]s close-for-sure --result TEXT`.", id)
	case review.CloseFirst:
		return fmt.Sprintf("Run `git ws act %s close` first.", id)
	case review.UnseenAnswer:
		return "Take it into account, then run the command again."
	case review.Pinned:
		return "Leave out --id to write a new fact."
	default:
		return ""
	}
}
