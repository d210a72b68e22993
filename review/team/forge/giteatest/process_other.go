//go:build !linux

package giteatest

import (
	"os"
	"os/exec"
)

func confine(*exec.Cmd, ...string) error { return nil }

func stop(gitea *os.Process) error { return gitea.Kill() }
