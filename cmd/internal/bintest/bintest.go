// Package bintest builds the real binaries for a package's tests, and puts them on the PATH.
package bintest

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"testing"

	"git-ws/gitstore/gittest"
)

// builtVariable tells the workers of a fuzz test that their parent has built the
// binaries. Building them again would use up the time that is meant for fuzzing.
const builtVariable = "BINTEST_BUILT"

// Main builds the binaries, and runs a package's tests with them first on the PATH.
// Call it last in TestMain, which then exits with the tests' status.
func Main(m *testing.M) { withBinaries(func() { m.Run() }) }

// MainIsolated is [Main] and [gittest.Main] in one, for tests that run in parallel.
func MainIsolated(m *testing.M) { withBinaries(func() { gittest.Main(m) }) }

func withBinaries(tests func()) {
	if err := run(tests); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(tests func()) (err error) {
	if os.Getenv(builtVariable) != "" {
		tests()
		return nil
	}
	dir, err := os.MkdirTemp("", "git-ws-bin-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()

	if err := build(dir, "git-ws/cmd/git-ws", "git-ws/cmd/git-ws--serve"); err != nil {
		return err
	}
	search := dir + string(filepath.ListSeparator) + os.Getenv("PATH")
	if err := errors.Join(os.Setenv("PATH", search), os.Setenv(builtVariable, dir)); err != nil {
		return err
	}
	tests()
	return nil
}

// Build builds one more program beside the binaries, and returns its path.
func Build(importPath string) (string, error) {
	dir := os.Getenv(builtVariable)
	if dir == "" {
		return "", errors.New("call bintest.Main from TestMain")
	}
	return filepath.Join(dir, path.Base(importPath)), build(dir, importPath)
}

// build measures coverage in the binaries if the tests measure their own.
// The binaries write it to GOCOVERDIR, which go test sets.
func build(dir string, importPaths ...string) error {
	args := []string{"build", "-buildvcs=false", "-ldflags=-s -w", "-o", dir + string(filepath.Separator)}
	if mode := testing.CoverMode(); mode != "" {
		args = append(args, "-covermode="+mode, "-coverpkg=git-ws/...")
	}
	build := exec.Command("go", append(args, importPaths...)...)
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if output, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("build the binaries: %w\n%s", err, output)
	}
	return nil
}
