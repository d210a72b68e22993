//go:build unix

package main_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"git-ws/cmd/internal/run/runtest"
	"git-ws/gitstore/gittest"
)

// The headings that the pages' examples name, as k3v, c2m and r5t.
const walkthroughHeadings = `* REFINE Lock the account after five failures?
:PROPERTIES:
:ID: k3v9aaaa
:END:
* REFINE Count them per address?
:PROPERTIES:
:ID: c2m4aaaa
:END:
* Counters are kept in memory
:PROPERTIES:
:ID: r5t6aaaa
:END:
`

// reader follows a page in a repository with the branch login.
type reader struct {
	runScene
	// before holds what the page takes for granted, by the start of the example that needs it.
	before map[string]func()
}

func newReader(t *testing.T) reader {
	repo := gittest.New(t)
	repo.Write("auth/login.go", loginBefore)
	repo.Commit("Start")
	repo.Git("switch", "--quiet", "--create", "login")
	repo.Write("auth/login.go", loginAfter+strings.Repeat("\n// More.\n", 50))
	repo.Commit("Lock the account")
	return reader{runScene{repo, t}, map[string]func(){}}
}

// follow runs a page's examples in order, each of which must succeed. It passes
// over those that do not run git, such as `make install` or starting an agent's client,
// and `git ws finish`, which asks on a terminal and would end the review that the next ones need.
func (r reader) follow(page string) {
	r.t.Helper()
	onlyOnPath(r.t, "git", "git-ws", "sh", "cat")
	for _, example := range examplesOf(r.t, page) {
		if !strings.HasPrefix(example.text, "git ") || strings.HasPrefix(example.text, "git clone") || strings.HasPrefix(example.text, "git ws finish") {
			continue
		}
		for start, prepare := range r.before {
			if strings.HasPrefix(example.text, start) {
				prepare()
			}
		}
		shell := exec.Command("sh", "-c", regexp.MustCompile(`\bID\b`).ReplaceAllString(example.text, "k3v"))
		shell.Dir = r.Dir
		if output, err := shell.CombinedOutput(); err != nil {
			r.t.Fatalf("%s: %s\n%v\n%s\nIf the example is right, set up what it takes for granted in %s.",
				example.where, example.text, err, output, r.t.Name())
		}
	}
}

// addHeadings does what a writer would have done by now.
func (r reader) addHeadings(workspace string) {
	file := filepath.Join(r.t.TempDir(), "headings.org")
	r.check(os.WriteFile(file, []byte(walkthroughHeadings), 0o600))
	r.Git("ws", "new", workspace, "--from", file)
}

func TestWalkthroughOfTheReadme(t *testing.T) {
	r := newReader(t)
	r.addHeadings("login")
	agent := runtest.Writer(t, r.Repo, "claude")
	r.follow("README.md")
	agent.Await(runtest.Prompted, "Cover the lockout")
}

func TestWalkthroughOfTheGuide(t *testing.T) {
	r := newReader(t)
	r.addHeadings("login")
	origin := r.Clone("--bare")
	r.Git("remote", "add", "origin", origin.Dir)
	r.before["git ws check"] = func() {
		r.check(os.WriteFile(filepath.Join(os.Getenv("PATH"), "make"), []byte("#!/bin/sh\n"), 0o700))
	}
	r.follow("docs/guide.md")
	r.matches(r.Git("ws", "log"), "answered k3v")
	r.matches(origin.Git("show", "workspaces/login:workspace.org"), "Lock the account")
}

func TestWalkthroughOfTeams(t *testing.T) {
	sender := newReader(t)
	origin := sender.Clone("--bare")
	sender.addHeadings("login")
	sender.Git("remote", "add", "origin", origin.Dir)
	sender.Git("ws", "push")

	r := reader{runScene{origin.Clone("--depth", "1"), t}, map[string]func(){}}
	r.before["git ws push"] = func() { r.Git("ws", "answer", "k3v", "ten would do") }
	r.follow("docs/team.md")
	r.matches(origin.Git("show", "workspaces/login:workspace.org"), "ten would do")
}

func TestWalkthroughOfRules(t *testing.T) {
	r := newReader(t)
	r.addHeadings("login")
	r.follow("docs/rules.md")
	r.matches(r.Git("ws", "rule"), `deny.*git push`)
}

func TestWalkthroughOfRunning(t *testing.T) {
	r := newReader(t)
	agent := runtest.Writer(t, r.Repo, "claude")
	r.before["git ws run --stop"] = func() { agent.Await(runtest.Ended, "") }
	r.before["git ws permit"] = func() {
		r.Git("ws", "run", "--stop")
		r.Git("ws", "raise", "--for", "claude", "permit make deploy")
		r.Git("ws", "run", "claude", "--detach")
		r.awaitRequest()
	}
	r.before["git config ws.writer.tester.agent"] = func() {
		r.Git("ws", "run", "--stop")
		r.addHeadings("later")
	}
	r.follow("docs/run.md")
	r.matches(r.Git("ws", "-w", "login", "show", "--org"), "Done by claude")
}

func (r reader) awaitRequest() {
	for limit := time.Now().Add(time.Minute); time.Now().Before(limit); time.Sleep(10 * time.Millisecond) {
		if shown, err := r.Try("ws", "permit", "--show"); err == nil && strings.Contains(shown, "make deploy") {
			return
		}
	}
	r.t.Fatal("the writer has not asked for a permission")
}
