package gitstore

import (
	"errors"
	"io/fs"
	"os/exec"
	"syscall"
)

// On Windows git finds the repository and moves the refs.

const renamesOpenFiles = false

func detach(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}

func startTethered(git *exec.Cmd) (release func(), _ error) { return func() {}, git.Start() }

func isMine(fs.FileInfo) bool { return false }

func sameDevice(_, _ fs.FileInfo) bool { return true }

func syncDir(string) error { return nil }

// statFile cannot vouch for a file here.
func statFile(string) (fileState, error) { return fileState{}, errors.ErrUnsupported }
