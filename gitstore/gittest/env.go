package gittest

import (
	"fmt"
	"go/build"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// The identity in the isolated home's git config.
const (
	Name  = "Ada Example"
	Email = "ada@example.org"
)

// homeVariable marks an environment as isolated already.
const homeVariable = "GITTEST_HOME"

const globalConfig = `[user]
	name = ` + Name + `
	email = ` + Email + `
	useConfigOnly = true
[init]
	defaultBranch = main
[protocol "file"]
	allow = always
[gc]
	auto = 0
[maintenance]
	auto = false
`

// Main runs a package's tests in one isolated environment. Call it last in
// TestMain, which then exits with their status, to let tests that use [New] run in parallel.
func Main(m *testing.M) {
	if err := runIsolated(m); err != nil {
		fmt.Fprintln(os.Stderr, "gittest:", err)
		os.Exit(1)
	}
}

func runIsolated(m *testing.M) error {
	home, err := os.MkdirTemp("", "gittest")
	if err != nil {
		return err
	}
	if err := isolate(home, os.Setenv); err != nil {
		return err
	}
	m.Run()
	return os.RemoveAll(home)
}

// Isolate gives one test a home of its own, with a git config that holds an
// identity, and hides the user's git settings from it and from the processes
// that it starts. It returns the home. The test cannot be parallel.
func Isolate(tb testing.TB) string {
	tb.Helper()
	home := TempDir(tb)
	check(tb, isolate(home, func(name, value string) error {
		tb.Setenv(name, value)
		return nil
	}))
	return home
}

func isolate(home string, setenv func(name, value string) error) error {
	for _, variable := range os.Environ() {
		name, _, _ := strings.Cut(variable, "=")
		if !steersGit(name) {
			continue
		}
		// Setting it first lets a test put it back afterwards.
		if err := setenv(name, ""); err != nil {
			return err
		}
		if err := os.Unsetenv(name); err != nil {
			return err
		}
	}
	variables := goLocations()
	variables["HOME"] = home
	variables["GIT_CONFIG_NOSYSTEM"] = "1"
	variables[homeVariable] = home
	for name, value := range variables {
		if err := setenv(name, value); err != nil {
			return err
		}
	}
	return os.WriteFile(filepath.Join(home, ".gitconfig"), []byte(globalConfig), 0o600)
}

func steersGit(name string) bool {
	switch name {
	case "XDG_CONFIG_HOME", "EMAIL", "EDITOR", "VISUAL", "PAGER":
		return true
	}
	return strings.HasPrefix(name, "GIT_") && name != "GIT_WS_STRESS" && name != "GIT_WS_PEERS"
}

// goLocations pins what the go command finds through the home directory, so
// that a test that builds a binary keeps the module and build caches.
func goLocations() map[string]string {
	locations := map[string]string{"GOPATH": build.Default.GOPATH}
	if dir, err := os.UserCacheDir(); err == nil && os.Getenv("GOCACHE") == "" {
		locations["GOCACHE"] = filepath.Join(dir, "go-build")
	}
	if dir, err := os.UserConfigDir(); err == nil && os.Getenv("GOENV") == "" {
		locations["GOENV"] = filepath.Join(dir, "go", "env")
	}
	return locations
}
