//go:build unix

package tui_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"git-ws/cmd/internal/tui/tuitest"
)

// What lists or compares the working tree is what a crowded one slows down. BenchmarkCrowdedWorktree has the times.
func TestAHookAndTheFirstScreenDoNotSearchTheWorkingTree(t *testing.T) {
	s := newScene(t)
	s.ask(1)
	for i := range 2000 {
		s.Write(fmt.Sprintf("crowd/%d", i), "untracked\n")
	}
	s.Write("long.txt", strings.Repeat("a line\n", 700_000))
	trace := filepath.Join(t.TempDir(), "trace")
	s.check(os.WriteFile(trace, nil, 0o600))
	t.Setenv("GIT_TRACE2", trace)
	s.env = append(s.env, "GIT_TRACE2="+trace)
	search := regexp.MustCompile(`cmd_name (ls-files|status|diff\S*)`)
	searches := func() string {
		traced, err := os.ReadFile(trace)
		s.check(err)
		return string(search.Find(traced))
	}

	s.contains(s.bash("git ws settle abc"), "deny")
	s.open()
	s.see("step10(changed)")
	if found := searches(); found != "" {
		t.Errorf("git was run: %s", found)
	}

	s.press("ctrl+g")
	s.until("a diff of the working tree to show in the trace", func(tuitest.Screen) bool { return searches() != "" })
}
