package main_test

import (
	"bufio"
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"git-ws/gitstore/gittest"
)

func TestLogFollowPrintsEachCommitOnceAndInOrder(t *testing.T) {
	repo := gittest.New(t)
	repo.Write("README", "text\n")
	repo.Commit("Start")
	repo.Git("ws", "raise", "Old")
	repo.Git("ws", "raise", "Last")
	teammate := repo.Clone()
	teammate.Git("ws", "pull")

	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	follow := exec.CommandContext(ctx, "git-ws", "log", "--follow", "--json", "-n", "1")
	follow.Dir, follow.Stderr = repo.Dir, os.Stderr
	out, err := follow.StdoutPipe()
	if err == nil {
		err = follow.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	lines := bufio.NewScanner(out)
	expect := func(words ...string) {
		t.Helper()
		for _, want := range words {
			var commit struct{ Text string }
			if !lines.Scan() || json.Unmarshal(lines.Bytes(), &commit) != nil || !strings.Contains(commit.Text, want) {
				t.Errorf("got %q, want %q", lines.Text(), want)
			}
		}
	}
	expect("Last")
	repo.Git("ws", "raise", "One")
	repo.Git("ws", "raise", "Two")
	expect("One", "Two")

	// The teammate's merge has the commit that was printed last as its second parent.
	teammate.Git("ws", "raise", "Theirs")
	teammate.Git("ws", "sync")
	expect("Theirs", "merged")

	if err := follow.Process.Signal(os.Interrupt); err != nil {
		t.Error(err)
	}
	if lines.Scan() {
		t.Errorf("it went on with %s", lines.Text())
	}
	if err := follow.Wait(); err != nil {
		t.Error(err)
	}
}
