//go:build unix

package pane

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"git-ws/cmd/internal/keys"
	"git-ws/cmd/internal/tui/ui"
	"git-ws/cmd/internal/tui/viewtest"
	"git-ws/gitstore/gittest"
	"git-ws/review/code"
	"git-ws/review/writers"
)

func TestMain(m *testing.M) { gittest.Main(m) }

func open(s *viewtest.Stage) *View {
	pane := New()
	s.Cleanup(func() { s.Check(pane.Close()) })
	s.Open(pane)
	return pane
}

func TestChangesAreLiveOnlyWhileTheyAreShown(t *testing.T) {
	s := viewtest.New(t)
	s.Git.Write("auth/login.go", "package auth\n")
	s.Git.Commit("Start")
	pane := open(s)
	for _, file := range []string{"auth/login.go", "new/deep/a.go", "new/deep/b.go"} {
		s.Git.Write(file, "written to "+file+"\n")
		s.See("written to " + file)
	}

	s.Check(writers.Named(s.State.Workspace, "claude").Log(writers.Output{Kind: writers.ToolCalled, Text: "Grep(limit)"}))
	s.Press(keys.PrevTab)
	s.See("Grep(limit)")
	if pane.watch.IsOn() {
		t.Error("the working tree is watched from the output's tab")
	}
	s.Git.Write("auth/login.go", "written meanwhile\n")
	s.Press(keys.NextTab)
	s.See("written meanwhile")
}

func TestTheWatchIsBoundedAndLeavesOutWhatIsIgnored(t *testing.T) {
	s := viewtest.New(t)
	s.Git.Write(".gitignore", "build/\n")
	for _, file := range []string{"a/deep/file", "b/file", "build/out/file"} {
		s.Git.Write(file, "")
	}
	want := []string{s.Git.Path(".git"), s.Git.Dir, s.Git.Path("a"), s.Git.Path("b"), s.Git.Path("a/deep")}
	for limit := 1; limit <= 4; limit++ {
		dirs, all, err := code.TreeDirs(s.State.Repo, limit)
		if err != nil || !slices.Equal(dirs, want[:1+limit]) || all != (limit == 4) {
			t.Errorf("with a limit of %d: %q, all %v, %v", limit, dirs, all, err)
		}
	}
}

func TestBrowsingAndReading(t *testing.T) {
	s := viewtest.New(t)
	var text strings.Builder
	for n := 1; n <= 3*blockSize; n++ {
		fmt.Fprintf(&text, "step%d()\r\n", n)
	}
	s.Git.Write("api/api.go", "")
	s.Git.Write("auth/login.go", text.String())
	pane := open(s)
	s.Press(keys.NextTab)
	s.See("auth/")
	s.Press(keys.Down, keys.Open)
	s.See("▌ login.go")
	s.Press(keys.Open)
	s.See("step1()")

	s.Press(keys.Search)
	s.Send(s.Request.(ui.Ask).Submit("STEP900("))
	s.Press(keys.Select, keys.Up, keys.Up)
	if got := pane.Focus(s.State); got.Line != "step898()" || got.Code.String() != "auth/login.go:898-900" {
		t.Errorf("the focus is %q, in %s", got.Line, got.Code)
	}
	s.Press(keys.Back, keys.No)
	if got := pane.Focus(s.State).Line; got != "step900()" {
		t.Errorf("n goes to %q", got)
	}

	s.Git.Write("auth/login.go", "shorter()\n")
	s.See("shorter()")
	if got := pane.Focus(s.State).Code; got.String() != "auth/login.go:1" {
		t.Errorf("in a file of one line, the focus is %+v", got)
	}
	s.Press(keys.Back, keys.Back)
	s.See("▌ auth/")
}

func TestFilesThatAreNotShown(t *testing.T) {
	outside := filepath.Join(t.TempDir(), "notes")
	if err := os.WriteFile(outside, []byte("not ours\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	for note, create := range map[string]func(path string) error{
		"A binary file":    func(path string) error { return os.WriteFile(path, []byte{1, 0}, 0o600) },
		"limit of 4 MiB":   func(path string) error { return os.WriteFile(path, make([]byte, maxFileSize+1), 0o600) },
		"escapes":          func(path string) error { return os.Symlink(outside, path) },
		"not a plain file": func(path string) error { return syscall.Mkfifo(path, 0o600) },
	} {
		t.Run(note, func(t *testing.T) {
			s := viewtest.New(t)
			s.Check(create(s.Git.Path("odd")))
			s.Open(&files{dir: "."})
			s.See("▌ odd")
			s.Press(keys.Open)
			s.See(note)
		})
	}
}
