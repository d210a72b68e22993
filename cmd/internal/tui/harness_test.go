//go:build unix

package tui_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"git-ws/cmd/internal/bintest"
	"git-ws/cmd/internal/mcp/mcpclient"
	"git-ws/cmd/internal/tui/tuitest"
	"git-ws/gitstore/gittest"
	"git-ws/review"
	"git-ws/review/prompt"
	"git-ws/review/view"
)

func TestMain(m *testing.M) { bintest.Main(m) }

type args = mcpclient.Args

// cursor marks the row that the cursor is on.
const cursor = "▌"

// scene is a repository with the workspace login, its writer and, once opened, the UI.
// The branch changes every tenth line of login.go's 90.
type scene struct {
	*gittest.Repo
	// size is the terminal's at the start, if it is not the usual one.
	size     tuitest.Size
	t        *testing.T
	writer   *mcpclient.Client
	terminal *tuitest.Terminal
	env      []string
	// reaction is how long something must have been on screen before a key counts.
	reaction time.Duration
}

func newScene(t *testing.T) *scene {
	t.Helper()
	s := &scene{Repo: gittest.New(t), t: t}
	var code strings.Builder
	for line := 1; line <= 90; line++ {
		fmt.Fprintf(&code, "step%d()\n", line)
	}
	s.Write("login.go", code.String())
	s.Commit("Start")
	s.Git("switch", "--create", "login")
	s.Write("login.go", strings.ReplaceAll(code.String(), "0()", "0(changed)"))
	s.Commit("Change the login")
	s.writer = s.connect("login")
	return s
}

// reviewing opens the UI on some questions, numbered from 1. The ids are too: the first is unused.
func reviewing(t *testing.T, questions int) (*scene, []string) {
	t.Helper()
	return reviewingAt(t, questions, 0)
}

// slowly is a reaction time after which no key ever counts on what has just come.
const slowly = time.Hour

func reviewingAt(t *testing.T, questions int, reaction time.Duration) (*scene, []string) {
	t.Helper()
	s, ids := newScene(t), []string{""}
	s.reaction = reaction
	for n := 1; n <= questions; n++ {
		ids = append(ids, s.ask(n))
	}
	s.open()
	s.isOn(1)
	return s, ids
}

func (s *scene) check(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

// The writer's side.

func (s *scene) connect(name string) *mcpclient.Client {
	s.t.Helper()
	client, err := mcpclient.Start(s.t.Context(), mcpclient.Options{Dir: s.Dir, Name: "claude-code"})
	s.check(err)
	s.t.Cleanup(func() { s.check(client.Close()) })
	s.callOn(client, prompt.SetWorkspaceTool, args{"name": name})
	return client
}

func (s *scene) callOn(writer *mcpclient.Client, tool string, arguments args) mcpclient.Result {
	s.t.Helper()
	result, err := writer.Call(s.t.Context(), tool, arguments)
	s.check(err)
	if result.IsError {
		s.t.Fatalf("%s was refused:\n%s", tool, result.Text)
	}
	return result
}

// write makes a call that must succeed, and returns the id of what it wrote.
func (s *scene) write(tool string, arguments args) string {
	s.t.Helper()
	return string(s.callOn(s.writer, tool, arguments).ID())
}

func title(n int) string  { return fmt.Sprintf("Keep change %d?", n) }
func reason(n int) string { return fmt.Sprintf("the reason for %d.", n) }

// ask asks about the nth changed line.
func (s *scene) ask(n int) string {
	s.t.Helper()
	return s.write(prompt.QuestionTool, args{
		"label": title(n), "note": "why :: " + reason(n), "file": "login.go", "line": 10 * n, "revspec": "main...HEAD",
	})
}

func (s *scene) rewrite(id, label string) {
	s.t.Helper()
	s.write(prompt.QuestionTool, args{"id": id, "label": label, "note": "why :: it was unclear"})
}

func (s *scene) tell(label, about string) string {
	s.t.Helper()
	return s.write(prompt.FactTool, args{"label": label, "note": "what :: more on " + label, "about": about})
}

// hears waits until the writer is woken with all of the texts.
func (s *scene) hears(texts ...string) {
	s.t.Helper()
	s.contains(s.callOn(s.writer, prompt.WaitTool, args{"seconds": tuitest.Patience.Seconds()}).Text, texts...)
}

func (s *scene) work(id string) {
	s.t.Helper()
	s.write(prompt.StateTool, args{"id": id, "act": "work"})
}

// tryToClose returns the refusal that every first try gets.
func (s *scene) tryToClose(id string) string {
	s.t.Helper()
	result, err := s.writer.Call(s.t.Context(), prompt.StateTool, args{"id": id, "act": "close"})
	s.check(err)
	return result.Text
}

func (s *scene) finish(id, result string) {
	s.t.Helper()
	s.tryToClose(id)
	s.write(prompt.StateTool, args{"id": id, "act": "close-for-sure", "result": result})
}

// The user's side.

func (s *scene) run(name string, arguments ...string) {
	s.t.Helper()
	s.Git("config", "--global", "ws.reactionTime", fmt.Sprint(s.reaction.Milliseconds()))
	command := exec.Command(name, arguments...)
	command.Dir, command.Env = s.Dir, append(tuitest.Environ(), s.env...)
	terminal, err := tuitest.Start(command, cmp.Or(s.size, tuitest.Size{Width: 100, Height: 36}))
	s.check(err)
	s.t.Cleanup(func() { s.check(terminal.Close()) })
	s.terminal = terminal
}

// open starts the UI, and waits until it takes keys.
func (s *scene) open() {
	s.t.Helper()
	s.run("git-ws")
	s.see("login")
}

// useEditor makes a shell script the user's editor.
func (s *scene) useEditor(script string) {
	s.t.Helper()
	editor := filepath.Join(s.t.TempDir(), "vi")
	s.check(os.WriteFile(editor, []byte("#!/bin/sh\n"+script+"\n"), 0o700))
	s.env = append(s.env, "GIT_EDITOR="+editor)
}

func (s *scene) press(keys ...string) {
	s.t.Helper()
	s.check(s.terminal.Press(keys...))
}

// enter presses a key that opens a prompt, types, and sends.
func (s *scene) enter(key, text string) {
	s.t.Helper()
	s.press(key)
	s.check(s.terminal.Type(text))
	s.press("enter")
}

// draft presses a key that opens a prompt, and types without sending.
func (s *scene) draft(key, text string) {
	s.t.Helper()
	s.press(key)
	s.check(s.terminal.Type(text))
	s.see(text)
}

// see waits for a row with all of the texts.
func (s *scene) see(texts ...string) tuitest.Screen {
	s.t.Helper()
	screen, err := s.terminal.See(texts...)
	s.check(err)
	return screen
}

func (s *scene) until(what string, met func(tuitest.Screen) bool) {
	s.t.Helper()
	_, err := s.terminal.Until(what, met)
	s.check(err)
}

// lose waits until no row has all of the texts.
func (s *scene) lose(texts ...string) {
	s.t.Helper()
	s.until(fmt.Sprintf("%q to go", texts), func(screen tuitest.Screen) bool { return !screen.Has(texts...) })
}

// isOn waits until the nth question is the open one.
func (s *scene) isOn(n int) {
	s.t.Helper()
	s.see(reason(n))
}

// calls waits for a notification with a text, and returns all that the terminal has had.
func (s *scene) calls(text string) (all []string) {
	s.t.Helper()
	s.until("a notification of "+text, func(tuitest.Screen) bool {
		all = strings.Split(s.terminal.Output(), "\x1b]9;")[1:]
		for i, rest := range all {
			all[i], _, _ = strings.Cut(rest, "\a")
		}
		return strings.Contains(strings.Join(all, "\n"), text)
	})
	return all
}

// ends waits for the program to end, and checks that it has left the terminal fit for a shell.
func (s *scene) ends() *os.ProcessState {
	s.t.Helper()
	state, err := s.terminal.Wait()
	s.check(err)
	s.isRestored()
	return state
}

func (s *scene) isRestored() {
	s.t.Helper()
	left, err := s.terminal.Unrestored()
	s.check(err)
	if len(left) > 0 {
		s.t.Fatalf("the terminal is left with %s", strings.Join(left, ", "))
	}
}

// What is stored.

func (s *scene) ws(command ...string) string {
	s.t.Helper()
	return s.Git(append([]string{"ws"}, command...)...)
}

func (s *scene) stored() (workspace view.Workspace) {
	s.t.Helper()
	s.check(json.Unmarshal([]byte(s.ws("list", "--json", "-w", "login")), &workspace))
	return workspace
}

// awaitStored waits until the workspace meets a condition, and returns it.
func (s *scene) awaitStored(what string, met func(view.Workspace) bool) view.Workspace {
	s.t.Helper()
	for deadline := time.Now().Add(tuitest.Patience); ; time.Sleep(5 * time.Millisecond) {
		workspace := s.stored()
		if met(workspace) {
			return workspace
		}
		if time.Now().After(deadline) {
			s.t.Fatalf("waited in vain for %s:\n%s\n%s", what, s.Git("show", "workspaces/login:workspace.org"), s.terminal.Screen())
		}
	}
}

// await waits until some heading meets a condition, and returns it.
func (s *scene) await(what string, met func(view.Heading) bool) view.Heading {
	s.t.Helper()
	headings := s.awaitStored(what, func(workspace view.Workspace) bool { return slices.ContainsFunc(workspace.Headings, met) }).Headings
	return headings[slices.IndexFunc(headings, met)]
}

func (s *scene) titled(title string) view.Heading {
	s.t.Helper()
	return s.await(title, func(h view.Heading) bool { return h.Title == title })
}

func (s *scene) hasState(id string, state review.State) {
	s.t.Helper()
	s.await(fmt.Sprint(id, " to be ", state), func(h view.Heading) bool { return string(h.ID) == id && h.State == state })
}

// hasAnswers waits until the user's answers to a question are exactly these.
func (s *scene) hasAnswers(id string, want ...string) {
	s.t.Helper()
	s.await(fmt.Sprintf("%s to have the answers %q", id, want), func(h view.Heading) bool {
		return string(h.ID) == id && slices.Equal(answers(h), want)
	})
}

func answers(heading view.Heading) (texts []string) {
	for _, entry := range heading.Thread {
		if entry.Role == "user" {
			texts = append(texts, strings.Join(append([]string{entry.Text}, entry.Body...), "\n"))
		}
	}
	return texts
}

// holds waits until the workspace has exactly these headings, in this order.
func (s *scene) holds(ids ...string) {
	s.t.Helper()
	s.awaitStored(fmt.Sprint("the headings ", ids), func(workspace view.Workspace) bool {
		return slices.EqualFunc(workspace.Headings, ids, func(h view.Heading, id string) bool { return string(h.ID) == id })
	})
}

func (s *scene) contains(text string, parts ...string) {
	s.t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			s.t.Fatalf("want %q in:\n%s", part, text)
		}
	}
}
