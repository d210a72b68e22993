package gitstore

import (
	"errors"
	"io/fs"
	"os/exec"
	"syscall"
)

// On Windows git finds the repository and moves the refs.

const canRenameOpenFiles, canSyncByPath = false, false

func detach(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}

func leaveTerminal(cmd *exec.Cmd) {
	const createNoWindow = 0x08000000
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: createNoWindow}
}

func startTiedToParent(git *exec.Cmd) (release func(), _ error) { return func() {}, git.Start() }

func isMine(fs.FileInfo) bool { return false }

func sameDevice(_, _ fs.FileInfo) bool { return true }

// statFile is not supported here, so no file has a stamp.
func statFile(string) (fileState, error) { return fileState{}, errors.ErrUnsupported }

func readStart(string, []byte) (int, error) { return 0, errors.ErrUnsupported }
