//go:build e2e

// Package helix_test drives the real Helix, set up as the manual says, against git ws lsp.
package helix_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"git-ws/cmd/internal/agenttest"
	"git-ws/cmd/internal/mcp/mcpclient"
	"git-ws/cmd/internal/tui/tuitest"
	"git-ws/gitstore/gittest"
	"git-ws/review/prompt"
)

func TestMain(m *testing.M) { agenttest.Main(m) }

const source = `package login

import "errors"

const maxAttempts = 5

func check(attempts int) error {
	if attempts > maxAttempts {
		return errors.New("too many attempts")
	}
	return nil
}
`

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// helix is the editor on a terminal.
type helix struct {
	t *testing.T
	*tuitest.Terminal
}

func start(t *testing.T, repo *gittest.Repo, file string) helix {
	t.Helper()
	if _, err := exec.LookPath("hx"); err != nil {
		t.Skip("hx is not on the PATH")
	}
	_, section, _ := strings.Cut(string(must(os.ReadFile("../../../../docs/editors.md"))), "### Helix")
	blocks := regexp.MustCompile("(?s)```toml\n(.*?)```").FindAllStringSubmatch(section, 2)
	home := t.TempDir()
	must(0, os.Mkdir(filepath.Join(home, "helix"), 0o700))
	for i, name := range []string{"languages.toml", "config.toml"} {
		must(0, os.WriteFile(filepath.Join(home, "helix", name), []byte(blocks[i][1]), 0o600))
	}
	command := exec.Command("hx", file)
	command.Dir, command.Env = repo.Dir, append(tuitest.Environ(), "XDG_CONFIG_HOME="+home, "XDG_CACHE_HOME="+home, "COLORTERM=truecolor")
	h := helix{t, must(tuitest.Start(command, tuitest.Size{Width: 110, Height: 30}))}
	t.Cleanup(func() { must(0, h.Close()) })
	return h
}

func (h helix) until(what string, met func(tuitest.Screen) bool) tuitest.Screen {
	h.t.Helper()
	screen, err := h.Until(what, met)
	if err != nil {
		h.t.Fatal(err)
	}
	return screen
}

func (h helix) see(texts ...string) tuitest.Screen {
	h.t.Helper()
	return h.until(strings.Join(texts, " and "), func(screen tuitest.Screen) bool { return screen.Has(texts...) })
}

func (h helix) keys(keys string) { must(0, h.Type(keys)) }

// insert waits for normal mode, since a key right behind an escape would be read as one with Alt.
func (h helix) insert(key, text string) {
	h.t.Helper()
	h.keys(key + text)
	h.see("INS")
	must(0, h.Press("esc"))
	h.see("NOR")
}

// act picks a code action from the menu that opens at the cursor.
func (h helix) act(title string) {
	h.t.Helper()
	h.keys(" a")
	screen := h.see(title)
	first := screen.Find("Raise a subject on")
	if thread := screen.Find("Read the thread"); thread >= 0 && (first < 0 || thread < first) {
		first = thread
	}
	for range screen.Find(title) - first {
		must(0, h.Press("down"))
	}
	must(0, h.Press("enter"))
}

func (h helix) send(text string) {
	h.t.Helper()
	h.see("Saving this file sends it")
	h.insert("i", text)
	h.keys(":wbc\r")
}

func TestE2EHelix(t *testing.T) {
	repo := gittest.New(t)
	repo.Write("login.go", source)
	repo.Commit("Start")
	repo.Git("config", "ws.reactionTime", "0")
	writer := must(mcpclient.Start(t.Context(), mcpclient.Options{Dir: repo.Dir, Flags: []string{"-w", "login", "--as", "bot"}}))
	defer func() { must(0, writer.Close()) }()
	write := func(tool string, args mcpclient.Args) mcpclient.Result {
		return must(writer.Do(t.Context(), tool, args))
	}
	h := start(t, repo, "login.go")
	h.see("const maxAttempts")

	id := string(write(prompt.QuestionTool, mcpclient.Args{
		"label": "Is five enough?", "note": []string{"why :: a phone makes typos likely"}, "file": "login.go", "line": 5,
	}).ID())
	h.see(" 5 ", "const maxAttempts", "Asked: Is five enough?")
	h.insert("ggO", "// Not saved.")
	h.see(" 6 ", "const maxAttempts", "Asked: Is five enough?")

	h.keys("]w")
	h.see("1 of 1")
	h.see("NOR", "6:1")
	h.keys(" k")
	h.see("a phone makes typos likely")
	must(0, h.Press("esc"))
	h.until("no hover", func(screen tuitest.Screen) bool { return !screen.Has("typos") })
	h.act("Reply…")
	h.send("Make it ten")
	h.see("const maxAttempts", "Queued: Is five enough?")

	h.keys("ggxx")
	h.act("Raise a subject on lines 1-2")
	h.send("Say what the package does")
	h.see("// Not saved.", "Queued: Say what the package does")
	if shown := repo.Git("ws", "show"); !strings.Contains(shown, "Make it ten") || !strings.Contains(shown, "// Not saved.") || repo.Read("login.go") != source {
		t.Errorf("want the answer and the unsaved line in:\n%s", shown)
	}

	write(prompt.ListTool, nil)
	write(prompt.StateTool, mcpclient.Args{"id": id, "act": "work"})
	must(writer.Call(t.Context(), prompt.StateTool, mcpclient.Args{"id": id, "act": "close"})) // It is asked whether it is sure.
	write(prompt.StateTool, mcpclient.Args{"id": id, "act": "close-for-sure", "result": "It is ten now"})
	h.see("const maxAttempts", "Finished: Is five enough?")
	h.keys("]w")
	h.see("NOR", "6:1")
	h.act("Yes, it is done")
	h.until("no question", func(screen tuitest.Screen) bool {
		return screen.Has("maxAttempts = 5") && !screen.Has("maxAttempts = 5", "Finished")
	})
	if settled := repo.Git("ws", "list", "--state", "DONE"); !strings.Contains(settled, "Is five enough?") {
		t.Errorf("what is settled is %q", settled)
	}

	h.keys(":q!\r")
	must(h.Wait())
}
