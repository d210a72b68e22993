package agenttest

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"testing"

	"git-ws/cmd/internal/bintest"
)

// isolatedVariable marks the run of the test binary that is inside the namespaces.
const isolatedVariable = "GIT_WS_E2E_ISOLATED"

// Main runs a package's tests, with the real binaries on the PATH, in Linux
// namespaces of their own: the only network is a private loopback, and no
// process outlives the tests. Call it from TestMain.
func Main(m *testing.M) {
	if !isolated {
		exit(rerunIsolated())
	}
	if err := raiseLoopback(); err != nil {
		exit(fmt.Errorf("bring loopback up: %w", err))
	}
	bintest.Main(m)
}

func rerunIsolated() error {
	args := []string{"--net", "--pid", "--fork", "--kill-child", "--mount-proc"}
	if os.Getuid() != 0 {
		args = append(args, "--map-root-user")
	}
	// The shell stays as process 1 to reap orphans, which would otherwise look alive.
	args = append(args, "sh", "-c", `"$@"; exit`, "sh")
	cmd := exec.Command("unshare", append(args, os.Args...)...)
	cmd.Env = append(os.Environ(), isolatedVariable+"=1")
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	return cmd.Run()
}

func exit(err error) {
	if err == nil {
		os.Exit(0)
	}
	if _, reported := errors.AsType[*exec.ExitError](err); !reported {
		fmt.Fprintln(os.Stderr, "agenttest:", err)
	}
	os.Exit(1)
}
