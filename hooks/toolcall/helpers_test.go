package toolcall_test

import (
	"os"
	"path/filepath"
	"testing"

	"git-ws/hooks/toolcall"
)

// newSite makes a project that has a workspaces/ and a ws/ of its own. Its parent is HOME.
func newSite(t testing.TB) toolcall.Site {
	t.Helper()
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("XDG_STATE_HOME", filepath.Join(home, "elsewhere"))
	top := filepath.Join(home, "project")
	for _, dir := range []string{".git/ws", "workspaces/api", "ws", "auth"} {
		if err := os.MkdirAll(filepath.Join(top, dir), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	return toolcall.Site{Dir: top, Top: top, CommonDir: filepath.Join(top, ".git")}
}

func bash(line string) toolcall.Call { return toolcall.Call{Tool: toolcall.Bash, Argument: line} }

func on(tool toolcall.Tool, paths ...string) toolcall.Call {
	return toolcall.Call{Tool: tool, Paths: paths}
}

func lines(lines ...string) (calls []toolcall.Call) {
	for _, line := range lines {
		calls = append(calls, bash(line))
	}
	return calls
}
