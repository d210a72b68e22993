//go:build unix

package main_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/creack/pty"
	"github.com/rivo/uniseg"

	"git-ws/gitstore/gittest"
)

// terminal runs git ws on a pseudo-terminal.
type terminal struct {
	repo  *gittest.Repo
	env   []string
	width uint16
	// typed is what the user has typed ahead.
	typed string
}

func (term terminal) run(t *testing.T, args ...string) (screen string, code int) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	command := exec.CommandContext(ctx, "git", append([]string{"ws"}, args...)...)
	command.Dir = term.repo.Dir
	inherited := slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains([]string{"LESS", "COLUMNS", "NO_COLOR"}, name)
	})
	command.Env = slices.Concat(inherited, []string{"TERM=xterm", "PAGER=cat"}, term.env)
	tty, err := pty.StartWithSize(command, &pty.Winsize{Rows: 24, Cols: term.width})
	if err != nil {
		t.Fatal(err)
	}
	_, typeErr := tty.WriteString(term.typed)
	output, err := io.ReadAll(tty)
	if errors.Is(err, syscall.EIO) { // how Linux says that the other end is closed
		err = nil
	}
	if waitErr := command.Wait(); command.ProcessState == nil || ctx.Err() != nil {
		t.Fatalf("%v\n%s", waitErr, output)
	}
	if err := errors.Join(typeErr, err, tty.Close()); err != nil {
		t.Fatal(err)
	}
	return string(bytes.ReplaceAll(output, []byte("\r\n"), []byte("\n"))), command.ProcessState.ExitCode()
}

func (term terminal) expect(t *testing.T, wantCode int, want string, args ...string) {
	t.Helper()
	if screen, code := term.run(t, args...); code != wantCode || !strings.Contains(screen, want) {
		t.Errorf("git ws %q exited with %d and showed\n%q\nwant %d and %q", args, code, screen, wantCode, want)
	}
}

func TestPagerAndColorFollowGit(t *testing.T) {
	const pager = `sed "s/^/paged $LESS: /"`
	const bare, colored = "login\n", "\x1b[1mlogin\x1b[m\n"
	for name, test := range map[string]struct {
		config, env, args []string
		first             string
	}{
		"by default":         {first: colored},
		"core.pager":         {config: []string{"core.pager", pager}, first: "paged FRX: " + colored},
		"the user's LESS":    {env: []string{"GIT_PAGER=" + pager, "LESS=S"}, first: "paged S: " + colored},
		"pager.ws, a pager":  {config: []string{"pager.ws", pager}, first: "paged FRX: " + colored},
		"pager.ws=false":     {config: []string{"pager.ws", "false"}, env: []string{"PAGER=" + pager}, first: colored},
		"--no-pager":         {env: []string{"GIT_PAGER=" + pager}, args: []string{"--no-pager"}, first: colored},
		"color.pager=false":  {config: []string{"color.pager", "false"}, env: []string{"PAGER=" + pager}, first: "paged FRX: " + bare},
		"color.ui=false":     {config: []string{"color.ui", "false"}, first: bare},
		"color.ws=never":     {config: []string{"color.ws", "never"}, first: bare},
		"NO_COLOR":           {env: []string{"NO_COLOR=1"}, first: bare},
		"a dumb terminal":    {env: []string{"TERM=dumb"}, first: bare},
		"--color over those": {env: []string{"NO_COLOR=1"}, args: []string{"--color"}, first: colored},
	} {
		t.Run(name, func(t *testing.T) {
			repo := newWorkspace(t)
			if test.config != nil {
				repo.Git(append([]string{"config"}, test.config...)...)
			}
			screen, code := terminal{repo: repo, env: test.env}.run(t, append(test.args, "list")...)
			if code != 0 || !strings.HasPrefix(screen, test.first) {
				t.Errorf("exit %d, screen %q, want it to start with %q", code, screen, test.first)
			}
		})
	}
}

func TestAReaderThatLeavesEarlyIsNoError(t *testing.T) {
	repo := newWorkspace(t)
	repo.Pipe("Long"+strings.Repeat("\na line of text", 30_000), "ws", "raise", "-")
	if screen, code := (terminal{repo: repo, env: []string{"GIT_PAGER=true"}}).run(t, "show"); code != 0 || screen != "" {
		t.Errorf("after the pager quit: exit %d, screen %q", code, screen)
	}
	if got := repo.Git("-c", "alias.try=!exec 3>&1; { git ws show 2>&3; echo $? >&3; } | true", "try"); got != "0" {
		t.Errorf("after the pipe closed: %q", got)
	}
	terminal{repo: repo, env: []string{"GIT_PAGER=no-such-pager"}}.expect(t, 1, "--no-pager", "show")
}

func TestNothingOverflowsTheScreen(t *testing.T) {
	repo := newWorkspace(t)
	raise(repo, strings.Repeat("é界🙂x", 20))
	for width := uint16(20); width <= 100; width++ {
		screen, _ := terminal{repo: repo, width: width}.run(t, "--no-pager", "--color=never", []string{"list", "show"}[width%2])
		if !utf8.ValidString(screen) || strings.Count(screen, "🙂") != 20 {
			t.Fatalf("at width %d the title is not whole:\n%s", width, screen)
		}
		for line := range strings.SplitSeq(screen, "\n") {
			if uniseg.StringWidth(line) > int(width) {
				t.Fatalf("at width %d this overflows: %q", width, line)
			}
		}
	}
}

func TestConfirmations(t *testing.T) {
	repo := newWorkspace(t)
	repo.Git("ws", "settle", raise(repo, "Old business"))
	terminal{repo: repo, typed: "\n"}.expect(t, 1, "This will drop 1 settled question. Go ahead?", "clean")
	terminal{repo: repo, typed: "y\n"}.expect(t, 0, "Old business", "clean")
	if left := headings(t, repo); len(left) != 0 {
		t.Errorf("clean left %v", left)
	}
	terminal{repo: repo, typed: "no\n"}.expect(t, 1, "nothing was changed", "delete", "login")
	terminal{repo: repo, typed: "Yes\n"}.expect(t, 0, "deleted workspace login", "delete", "login")
}

// typing returns a terminal whose editor puts text, with printf's escapes, at the top of its file, and then runs last.
func typing(repo *gittest.Repo, text, last string) terminal {
	return terminal{repo: repo, env: []string{
		`GIT_EDITOR=edit() { old=$(cat "$1"; echo .); printf '` + text + `%s' "${old%.}" >"$1"; ` + last + `; }; edit`,
	}}
}

func TestEditor(t *testing.T) {
	repo := newWorkspace(t)
	id := raise(repo, "Pick a name")

	typing(repo, "", "true").expect(t, 1, "the text is empty", "answer", id)
	typing(repo, "", "false").expect(t, 1, "nothing was written", "answer", id)
	typing(repo, "", "echo opened").expect(t, 1, "No heading has the id", "answer", "nothing")
	typing(repo, `\357\273\277Call it Gate\r\n# not a comment\r\n`, `cat "$1"`).expect(t, 0, "# Pick a name", "answer", id)
	if answer := headings(t, repo)[0].Thread[0]; answer.Text != "Call it Gate" || !slices.Equal(answer.Body, []string{"# not a comment"}) {
		t.Errorf("the answer is %+v", answer)
	}

	typing(repo, "Please: ", "true").expect(t, 0, "reworded", "reword", id)
	if title := headings(t, repo)[0].Title; title != "Please: Pick a name" {
		t.Errorf("the title is %q", title)
	}
}

func TestTextFromTheEditorIsNotLost(t *testing.T) {
	repo := newWorkspace(t)
	typing(repo, "Refused at first", "true").expect(t, 1, "Your text is kept in", "raise", "--at", "missing.go:1")
	typing(repo, "", "true").expect(t, 0, ": Refused at first", "raise")

	if screen, code := typing(repo, "Cut off", "kill -HUP $PPID").run(t, "raise"); code == 0 {
		t.Errorf("a hang-up did not end it:\n%s", screen)
	}
	typing(repo, "", "true").expect(t, 0, ": Cut off", "raise")
	typing(repo, "", "true").expect(t, 1, "the text is empty", "raise")
}

func TestAnAnswerNamesWhatComesNext(t *testing.T) {
	repo := newWorkspace(t)
	first, second := ask(repo, "First?"), ask(repo, "Second?")
	terminal{repo: repo}.expect(t, 0, "next of 1: "+second+"  Second?\n", "--color=never", "yes", first)
	if piped := repo.Git("ws", "no", first); strings.Contains(piped, second) {
		t.Errorf("a program is told what comes next:\n%s", piped)
	}
}

func TestASwitchWhileTheEditorIsOpenDoesNotRedirectTheText(t *testing.T) {
	repo := newWorkspace(t)
	editor := `GIT_EDITOR=git ws new other && echo "Add a test" >`
	terminal{repo: repo, env: []string{editor}}.expect(t, 0, "Add a test", "raise")
	wantIn(t, repo.Git("ws", "-w", "login", "list"), "Add a test")
}

func TestAListOnATerminalHasTodaysLines(t *testing.T) {
	const code = "func one() {}\nfunc two() {}\nfunc three() {}\n"
	repo := withFiles(newWorkspace(t), tree{"a.go": code, "b.go": "package b\n"})
	repo.Git("ws", "raise", "Moves", "--at", "a.go:2")
	repo.Git("ws", "raise", "Goes", "--at", "b.go:1")
	repo.Write("a.go", "package a\n\n"+code)
	repo.Git("rm", "b.go")
	terminal{repo: repo}.expect(t, 0, "Moves · a.go:4\n", "--color=never", "list")
	terminal{repo: repo}.expect(t, 0, "Goes · b.go:1 (gone)\n", "--color=never", "list")
}

func TestADiffOnATerminalShowsChangedLineEnds(t *testing.T) {
	repo := gittest.New(t)
	repo.Write("a.txt", "kept\nedited\n")
	repo.Commit("Add a file")
	repo.Write("a.txt", "kept\nedited\r\n")
	terminal{repo: repo, width: 80}.expect(t, 0, " kept\n-edited\n+edited ‹CRLF›", "diff", "--color=never", "HEAD")
}

func TestTextBelowTheScissorsIsNotLost(t *testing.T) {
	typing(newWorkspace(t), "", `echo "At the bottom" >>"$1"`).expect(t, 0, ": At the bottom", "raise")
}
