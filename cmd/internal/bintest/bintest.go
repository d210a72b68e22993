// Package bintest builds the real binaries for a package's tests, and puts them on the PATH.
package bintest

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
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

	build := exec.Command("go", "build", "-o", dir+string(filepath.Separator), "git-ws/cmd/git-ws", "git-ws/cmd/git-ws--serve")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if output, err := build.CombinedOutput(); err != nil {
		return 0, fmt.Errorf("build the binaries: %w\n%s", err, output)
	}
	path := dir + string(filepath.ListSeparator) + os.Getenv("PATH")
	if err := errors.Join(os.Setenv("PATH", path), os.Setenv(builtVariable, dir)); err != nil {
		return 0, err
	}
	return m.Run(), nil
}
