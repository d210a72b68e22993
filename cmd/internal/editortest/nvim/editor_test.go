//go:build unix

// Package nvim_test types into a real Neovim that has the plug-in, and reads its screen.
package nvim_test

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

func Login(name string) error {
	user := find(name)
	check(user)
	return open(user)
}
`

// scene is a repository, a home with the plug-in in it, and at most one Neovim.
type scene struct {
	*gittest.Repo
	t        *testing.T
	env      []string
	terminal *tuitest.Terminal
}

func newScene(t *testing.T) *scene {
	t.Helper()
	if _, err := exec.LookPath("nvim"); err != nil && os.Getenv("CI") != "" {
		t.Fatal("CI must have nvim on the PATH")
	} else if err != nil {
		t.Skip("needs nvim on the PATH")
	}
	t.Parallel()
	s := &scene{Repo: gittest.New(t), t: t, env: tuitest.Environ()}
	home := gittest.TempDir(t)
	for _, kind := range []string{"DATA", "STATE", "CACHE"} {
		s.env = append(s.env, "XDG_"+kind+"_HOME="+filepath.Join(home, kind))
	}
	s.Write("login.go", login)
	s.Commit("Log in")
	s.ws("setup", "nvim")
	return s
}

func (s *scene) check(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func (s *scene) try(args ...string) (string, error) {
	command := exec.Command("git-ws", args...)
	command.Dir, command.Env = s.Dir, s.env
	var stderr strings.Builder
	command.Stderr = &stderr
	output, err := command.Output()
	if err != nil {
		err = fmt.Errorf("git ws %s: %w\n%s", strings.Join(args, " "), err, &stderr)
	}
	return string(output), err
}

func (s *scene) ws(args ...string) string {
	s.t.Helper()
	output, err := s.try(args...)
	s.check(err)
	return output
}

// ask puts a writer's question, and returns its id.
func (s *scene) ask(label string, flags ...string) string {
	s.t.Helper()
	var made struct{ ID string }
	output := s.ws(append([]string{"ask", label, "--json", "--as", "claude", "--note", "why :: there is no limit"}, flags...)...)
	s.check(json.Unmarshal([]byte(output), &made))
	return made.ID
}

// heading reads the one whose title has some words.
func (s *scene) heading(words string) (heading view.Heading) {
	s.t.Helper()
	var listed view.Workspace
	s.check(json.Unmarshal([]byte(s.ws("list", "--json", "--grep", words)), &listed))
	if len(listed.Headings) != 1 {
		s.t.Fatalf("%d headings have %q", len(listed.Headings), words)
	}
	s.check(json.Unmarshal([]byte(s.ws("show", "--json", string(listed.Headings[0].ID))), &heading))
	return heading
}

// start opens Neovim. Its status line has the plug-in's part, and every notification goes to the file "said" too.
func (s *scene) start(args ...string) {
	s.t.Helper()
	const setUp = `lua vim.o.number, vim.o.swapfile, vim.o.modeline = true, false, true
		local said = vim.fn.getcwd() .. "/.git/said"
		vim.o.statusline = "%f [%{%v:lua.require'git-ws'.status()%}] %l"
		vim.notify = function(text) vim.fn.writefile(vim.split(text, "\n"), said, "a"); print((text:gsub("\n.*", ""):sub(1, 85))) end`
	command := tuitest.Offline("nvim", append([]string{"-i", "NONE", "--cmd", strings.ReplaceAll(setUp, "\n", " ")}, args...)...)
	command.Dir, command.Env = s.Dir, s.env
	terminal, err := tuitest.Start(command, tuitest.Size{Width: 110, Height: 40})
	s.check(err)
	s.terminal = terminal
	s.t.Cleanup(func() { s.check(terminal.Close()) })
	s.see("] ")
}

// keys types as in a terminal. CTRL-\ CTRL-N, unlike Escape, cannot be taken for the start of another key.
func (s *scene) keys(keys string) {
	s.t.Helper()
	s.check(s.terminal.Type(strings.NewReplacer("<Esc>", "\x1c\x0e", "<CR>", "\r").Replace(keys)))
}

// see waits for a row that has all of the texts.
func (s *scene) see(texts ...string) tuitest.Screen {
	s.t.Helper()
	screen, err := s.terminal.See(texts...)
	s.check(err)
	return screen
}

func (s *scene) seeNo(text string) {
	s.t.Helper()
	_, err := s.terminal.Until("no "+text, func(screen tuitest.Screen) bool { return !screen.Has(text) })
	s.check(err)
}

// seeNoWindow waits until no floating window would take the next keys.
func (s *scene) seeNoWindow() {
	s.t.Helper()
	s.seeNo("╭")
}

// eventually waits for something that is not on the screen.
func (s *scene) eventually(what string, met func() bool) {
	s.t.Helper()
	deadline := time.After(tuitest.Patience)
	for !met() {
		select {
		case <-deadline:
			s.t.Fatalf("waited in vain for %s:\n%s", what, s.terminal.Screen())
		case <-time.After(20 * time.Millisecond):
		}
	}
}
