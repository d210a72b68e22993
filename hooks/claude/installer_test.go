//go:build unix

package claude

import (
	"fmt"
	"os/exec"
	"testing"

	"git-ws/gitstore/gittest"
	"git-ws/hooks"
	"git-ws/hooks/install"
	"git-ws/hooks/toolcall"
	"git-ws/hooks/wire"
)

func TestOnlyAWakeUpExitsWithTwo(t *testing.T) {
	for code, want := range map[int]struct{ decide, wait int }{
		0: {0, 0}, 1: {1, 0}, 2: {1, 0}, wakeCode: {1, 2}, 127: {1, 0},
	} {
		group := hooksFor(wire.Stop, install.Command{"sh", "-c", fmt.Sprint("exit ", code)})
		for i, want := range []int{want.decide, want.wait} {
			cmd := exec.Command("sh", "-c", group.Hooks[i].Command)
			if err := cmd.Run(); cmd.ProcessState.ExitCode() != want {
				t.Errorf("%s: got %v, want exit status %d", group.Hooks[i].Command, err, want)
			}
		}
	}
}

func TestWorktreesShareAProject(t *testing.T) {
	repo := gittest.New(t)
	repo.Commit("Begin")
	for _, top := range []string{repo.Dir, repo.Worktree("side").Dir} {
		if got, err := projectOf(top); got != repo.Dir || err != nil {
			t.Errorf("from %s: got %s, %v", top, got, err)
		}
	}
}

func TestConfigDirectoryMovesTheUsersFiles(t *testing.T) {
	at, err := locate(install.User, install.Target{Home: "/home/ada", Getenv: func(string) string { return "/config" }})
	if at.settings != "/config/settings.json" || at.servers != "/config/.claude.json" || err != nil {
		t.Errorf("got %+v, %v", at, err)
	}
}

func TestShellPayloadDecodes(t *testing.T) {
	data, err := Installer{}.ShellPayload("session", "/src", "ls")
	if err != nil {
		t.Fatal(err)
	}
	event, err := Adapter{}.Decode(data)
	if event.Kind != hooks.BeforeTool || event.Call.Tool != toolcall.Bash || event.Call.Argument != "ls" || err != nil {
		t.Errorf("got %+v, %v", event, err)
	}
}
