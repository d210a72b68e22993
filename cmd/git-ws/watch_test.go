//go:build unix

package main_test

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"git-ws/gitstore/gittest"
)

// startWatcher returns once the watcher has named its file.
func startWatcher(t *testing.T, repo *gittest.Repo, stderr *strings.Builder, args ...string) (watcher *exec.Cmd, file string) {
	t.Helper()
	watcher = exec.CommandContext(t.Context(), "git-ws", append([]string{"edit", "--watch"}, args...)...)
	watcher.Dir, watcher.Stderr = repo.Dir, stderr
	out, err := watcher.StdoutPipe()
	if err == nil {
		err = watcher.Start()
	}
	if err == nil {
		file, err = bufio.NewReader(out).ReadString('\n')
	}
	if err != nil {
		t.Fatalf("%v: %v\n%s", err, watcher.Wait(), stderr)
	}
	return watcher, strings.TrimSpace(file)
}

// watching starts a watcher, and returns its file. Stop interrupts it, as Ctrl-C does.
func watching(t *testing.T, repo *gittest.Repo, args ...string) (file string, stop func()) {
	t.Helper()
	var stderr strings.Builder
	watcher, file := startWatcher(t, repo, &stderr, args...)
	return file, func() {
		t.Helper()
		if err := watcher.Process.Signal(os.Interrupt); err != nil {
			t.Fatal(err)
		}
		if err := watcher.Wait(); err != nil || strings.Contains(stderr.String(), "error:") {
			t.Fatalf("%v\n%s", err, &stderr)
		}
	}
}

func TestEmacsAndAWriterLoseNothingOfEachOther(t *testing.T) {
	if _, err := exec.LookPath("emacs"); err != nil && os.Getenv("CI") == "" {
		t.Skip("emacs is not on the PATH, so no real editor saves the watched file")
	}
	const rounds = 7
	repo := newWorkspace(t)
	repo.Git("ws", "ask", "Lock it?", "--note", "why :: guesses")
	first := string(headings(t, repo)[0].ID)
	file, stop := watching(t, repo)

	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	go func() {
		defer cancel()
		emacs := exec.CommandContext(ctx, "emacs", "-Q", "--batch", "-l", "../../testdata/workspaces/typist.el", file, fmt.Sprint(rounds))
		if out, err := emacs.CombinedOutput(); err != nil {
			t.Errorf("emacs: %v\n%s", err, out)
		}
	}()
	var words []string
	for i := 0; ctx.Err() == nil; i++ {
		words = append(words, fmt.Sprintf("question-%d?", i))
		repo.Git("ws", "ask", words[len(words)-1], "--note", "why :: it is new")
		// The question that Emacs answers is rewritten too, unless an answer has just come.
		wording := fmt.Sprintf("wording-%d?", i)
		if strings.Contains(repo.Git("ws", "list", "--state", "TODO"), first) {
			if _, err := repo.Try("ws", "ask", wording, "--id", first, "--note", "why :: it is unclear"); err == nil {
				words = append(words, wording)
			}
		}
	}
	stop()

	if !strings.Contains(strings.Join(words, " "), "wording") {
		t.Error("the writer never rewrote the question")
	}
	for round := range rounds {
		words = append(words, fmt.Sprintf("answer-%d.", round), fmt.Sprintf("subject-%d.", round))
	}
	stored := repo.Git("show", "workspaces/login:workspace.org") + "\n"
	for _, word := range words {
		if count := strings.Count(stored, " "+word+"\n"); count != 1 {
			t.Fatalf("%q is there %d times:\n%s", word, count, stored)
		}
	}
	if text, err := os.ReadFile(file); err != nil || !strings.Contains(string(text), stored+"* COMMENT End") {
		t.Errorf("the file is not the workspace (%v):\n%s", err, text)
	}
	if status := repo.Git("status", "--porcelain"); status != "" {
		t.Errorf("git sees the file: %s", status)
	}
}

func TestWatchingAFileOfOnesOwn(t *testing.T) {
	repo := newWorkspace(t)
	refuses := func(want string, args ...string) {
		t.Helper()
		if _, err := repo.Try(append([]string{"ws", "edit"}, args...)...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v gave %v, want %q", args, err, want)
		}
	}
	repo.Write("notes.org", "* Mine\n")
	refuses("is not a watched copy", "--watch", "notes.org")
	refuses("goes with --watch", "notes.org")
	refuses("not a plain file", "--watch", ".")
	if text := repo.Read("notes.org"); text != "* Mine\n" {
		t.Errorf("it became %q", text)
	}

	file, stop := watching(t, repo, "review.org")
	if err := os.Symlink(file, repo.Path("link.org")); err != nil {
		t.Fatal(err)
	}
	refuses("is watching", "--watch", "link.org")
	stop()
	repo.Git("ws", "new", "other")
	refuses("is not a watched copy of workspace other", "-w", "other", "--watch", "review.org")

	repo.Write("review.org", repo.Read("review.org")+"* Typed while nothing watched\n")
	repo.Git("ws", "-w", "login", "ask", "Asked meanwhile?", "--note", "why :: it is new")
	_, stop = watching(t, repo, "-w", "login", "link.org")
	stop()
	for _, want := range []string{"* TODO Typed while nothing watched", "* REFINE Asked meanwhile?"} {
		if text := repo.Read("review.org"); !strings.Contains(text, want) {
			t.Errorf("%q is not in\n%s", want, text)
		}
	}
}

func TestAWatcherSaysWhyARenameEndsIt(t *testing.T) {
	repo := newWorkspace(t)
	var stderr strings.Builder
	watcher, _ := startWatcher(t, repo, &stderr, "review.org")
	repo.Git("ws", "rename", "login", "lockout")
	if err := watcher.Wait(); err == nil || !strings.Contains(stderr.String(), "login was renamed or deleted") || strings.Contains(stderr.String(), "git ws new") {
		t.Errorf("it ended with %v:\n%s", err, &stderr)
	}
}
