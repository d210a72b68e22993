//go:build unix

// Package emacs_test plays a user in a real Emacs, on a terminal, against the real binaries.
package emacs_test

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"git-ws/cmd/internal/bintest"
	"git-ws/cmd/internal/tui/tuitest"
	"git-ws/gitstore/gittest"
	"git-ws/review/view"
)

func TestMain(m *testing.M) { bintest.MainIsolated(m) }

const login = `package auth

func Login(user, password string) bool {
	hash := lookUp(user)
	return hash == digest(password)
}
`

// project has a file, and no workspace yet.
func project(t *testing.T) *gittest.Repo {
	t.Helper()
	if _, err := exec.LookPath("emacs"); err != nil && os.Getenv("CI") == "" {
		t.Skip("emacs is not on the PATH")
	}
	t.Parallel()
	repo := gittest.New(t)
	repo.Write("login.txt", login)
	repo.Commit("Log in")
	return repo
}

func workspace(t *testing.T) *gittest.Repo {
	t.Helper()
	repo := project(t)
	repo.Git("ws", "new", "login")
	return repo
}

func headings(t *testing.T, repo *gittest.Repo) []view.Heading {
	t.Helper()
	var shown view.Workspace
	check(t, json.Unmarshal([]byte(repo.Git("ws", "show", "--json")), &shown))
	return shown.Headings
}

func ask(t *testing.T, repo *gittest.Repo, title string, flags ...string) string {
	t.Helper()
	var written struct{ ID string }
	check(t, json.Unmarshal([]byte(repo.Git(append([]string{"ws", "ask", "--json", title}, flags...)...)), &written))
	return written.ID
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func eventually(t *testing.T, what string, met func() bool) {
	t.Helper()
	for deadline := time.Now().Add(tuitest.Patience); !met(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("waited in vain for", what)
		}
	}
}

type editor struct {
	*tuitest.Terminal
	t *testing.T
}

// settings has keys count at once, and keeps Emacs from writing or compiling anything on the side.
const settings = `(setq git-ws-reaction-time 0 make-backup-files nil create-lockfiles nil auto-save-default nil
	native-comp-deferred-compilation nil native-comp-jit-compilation nil comp-enable-subr-trampolines nil
	suggest-key-bindings nil split-width-threshold nil split-height-threshold 20 confirm-kill-processes nil
	xterm-extra-capabilities nil inhibit-startup-screen t)`

// start runs Emacs in a directory with an empty home and, where Linux allows it, with no network.
func start(t *testing.T, dir string, args ...string) editor {
	t.Helper()
	sources, err := filepath.Abs("../../../../editors/emacs")
	check(t, err)
	_, err = os.ReadDir(sources) // So that go test's cache knows that they count.
	check(t, err)
	command := tuitest.Offline("emacs", append([]string{"-Q", "-nw", "-L", sources, "--eval", settings, "-l", "git-ws"}, args...)...)
	// With this terminal Emacs asks no questions of it, whose answers would come in among the keys.
	command.Dir, command.Env = dir, append(tuitest.Environ(), "TERM=vt220", "LC_ALL=C.UTF-8")
	terminal, err := tuitest.Start(command, tuitest.Size{Width: 120, Height: 50})
	check(t, err)
	t.Cleanup(func() { check(t, terminal.Close()) })
	return editor{terminal, t}
}

// press takes keys with spaces between them.
func (e editor) press(keys string) {
	e.t.Helper()
	check(e.t, e.Press(strings.Fields(keys)...))
}

func (e editor) write(text string) {
	e.t.Helper()
	check(e.t, e.Type(text))
}

// send types a text in the compose buffer that is about to open, and sends it.
func (e editor) send(text string) {
	e.t.Helper()
	e.write(text)
	e.press("ctrl+c ctrl+c")
}

// search puts point after the next occurrence of some text.
func (e editor) search(text string) {
	e.t.Helper()
	e.write("\x13" + text + "\r")
}

func (e editor) eval(lisp string) {
	e.t.Helper()
	e.write("\x1b:" + lisp + "\r")
}

func (e editor) see(texts ...string) tuitest.Screen {
	e.t.Helper()
	screen, err := e.See(texts...)
	check(e.t, err)
	return screen
}

func (e editor) seeNo(text string) {
	e.t.Helper()
	_, err := e.Until(fmt.Sprintf("%q to go", text), func(s tuitest.Screen) bool { return !s.Has(text) })
	check(e.t, err)
}

func (e editor) seeUnder(above, below string) {
	e.t.Helper()
	_, err := e.Until(fmt.Sprintf("%q under %q", below, above), func(s tuitest.Screen) bool {
		row := s.Find(above)
		return row >= 0 && row+1 < len(s) && strings.Contains(s[row+1].String(), below)
	})
	check(e.t, err)
}
