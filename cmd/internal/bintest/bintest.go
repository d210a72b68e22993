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
)

// builtVariable tells the workers of a fuzz test that their parent has built the
// binaries. Building them again would use up the time that is meant for fuzzing.
const builtVariable = "BINTEST_BUILT"

// Main builds the binaries, runs a package's tests with them first on the PATH,
// and exits. Call it from TestMain.
func Main(m *testing.M) {
	code, err := run(m)
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		code = 1
	}
	os.Exit(code)
}

func run(m *testing.M) (code int, err error) {
	if os.Getenv(builtVariable) != "" {
		return m.Run(), nil
	}
	dir, err := os.MkdirTemp("", "git-ws-bin-")
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()

	if err := build(dir, "git-ws/cmd/git-ws", "git-ws/cmd/git-ws--serve"); err != nil {
		return 0, err
	}
	search := dir + string(filepath.ListSeparator) + os.Getenv("PATH")
	if err := errors.Join(os.Setenv("PATH", search), os.Setenv(builtVariable, dir)); err != nil {
		return 0, err
	}
	return m.Run(), nil
}

// Build builds one more program beside the binaries, and returns its path.
func Build(importPath string) (string, error) {
	dir := os.Getenv(builtVariable)
	if dir == "" {
		return "", errors.New("call bintest.Main from TestMain")
	}
	return filepath.Join(dir, path.Base(importPath)), build(dir, importPath)
}

func build(dir string, importPaths ...string) error {
	build := exec.Command("go", append([]string{"build", "-o", dir + string(filepath.Separator)}, importPaths...)...)
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if output, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("build the binaries: %w\n%s", err, output)
	}
	return nil
}
