package main_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"git-ws/cmd/internal/bintest"
	"git-ws/gitstore/gittest"
	"git-ws/hooks/vscode"
)

func TestMain(m *testing.M) { bintest.Main(m) }

// TestScripts runs testdata/script. Each script starts in a directory of its
// own, with a git identity and these commands beside testscript's:
//
//	project            makes a repository here, on the branch login, with the files of the script
//	capture NAME RE    sets $NAME to the first group of RE in the last stdout
//	fails CODE ARG...  runs git ws, which must exit with CODE and write nothing
//	fill FILE N TEXT   writes TEXT, with Go's escapes, N times to FILE
func TestScripts(t *testing.T) {
	config, err := os.ReadFile(filepath.Join(gittest.Isolate(t), ".gitconfig"))
	if err != nil {
		t.Fatal(err)
	}
	standIns := shadowEditors(t)
	testscript.Run(t, testscript.Params{
		Dir:                 "../../testdata/script",
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			home := env.T().(testing.TB).TempDir()
			env.Setenv("HOME", home)
			env.Setenv("GIT_CONFIG_NOSYSTEM", "1")
			env.Setenv("GIT_CEILING_DIRECTORIES", filepath.Dir(env.WorkDir))
			env.Setenv("PATH", standIns+string(os.PathListSeparator)+env.Getenv("PATH"))
			env.Setenv("TZ", "UTC")
			return os.WriteFile(filepath.Join(home, ".gitconfig"), config, 0o600)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"project": project, "capture": capture, "fails": fails, "fill": fill,
		},
	})
}

// shadowEditors makes a directory of programs that do nothing, which keeps setup from a VS Code that is really installed.
func shadowEditors(t *testing.T) string {
	dir := t.TempDir()
	for _, program := range (vscode.Installer{}).Client().OnPath() {
		if err := os.WriteFile(filepath.Join(dir, program), []byte("#!/bin/sh\n"), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

const (
	loginBefore = "package auth\n\nfunc Login(user string) error {\n\treturn check(user)\n}\n"
	loginAfter  = "package auth\n\nfunc Login(user string) error {\n\tif failures[user] >= 5 {\n\t\treturn ErrLocked\n\t}\n\treturn check(user)\n}\n"
)

func project(ts *testscript.TestScript, _ bool, _ []string) {
	commit := func(login string) {
		ts.Check(os.WriteFile(ts.MkAbs("auth/login.go"), []byte(login), 0o600))
		ts.Check(ts.Exec("git", "add", "."))
		ts.Check(ts.Exec("git", "commit", "-m", "Work on the login"))
	}
	ts.Check(os.MkdirAll(ts.MkAbs("auth"), 0o700))
	ts.Check(ts.Exec("git", "init"))
	commit(loginBefore)
	ts.Check(ts.Exec("git", "switch", "-c", "login"))
	commit(loginAfter)
}

func capture(ts *testscript.TestScript, _ bool, args []string) {
	match := regexp.MustCompile("(?m)" + args[1]).FindStringSubmatch(ts.ReadFile("stdout"))
	if len(match) < 2 {
		ts.Fatalf("no match for %q in stdout", args[1])
	}
	ts.Setenv(args[0], match[1])
}

func fails(ts *testscript.TestScript, _ bool, args []string) {
	before := stored(ts)
	exit, exited := errors.AsType[*exec.ExitError](ts.Exec("git", append([]string{"ws"}, args[1:]...)...))
	if !exited || strconv.Itoa(exit.ExitCode()) != args[0] {
		ts.Fatalf("exit status is %v, want %s", exit, args[0])
	}
	if after := stored(ts); after != before {
		ts.Fatalf("it wrote to the repository:\n%s\nbecame\n%s", before, after)
	}
}

// stored describes the refs and the objects of the repository here, if there is one.
func stored(ts *testscript.TestScript) string {
	command := exec.Command("sh", "-c", "test ! -e .git || { git for-each-ref && git count-objects; }")
	command.Dir = ts.MkAbs(".")
	output, err := command.Output()
	ts.Check(err)
	return string(output)
}

func fill(ts *testscript.TestScript, _ bool, args []string) {
	count, err := strconv.Atoi(args[1])
	ts.Check(err)
	text, err := strconv.Unquote(`"` + args[2] + `"`)
	ts.Check(err)
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.Repeat(text, count)), 0o600))
}
