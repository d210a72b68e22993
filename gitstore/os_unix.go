//go:build unix

package gitstore

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// canRenameOpenFiles is what [ticket] relies on.
const canRenameOpenFiles = true

// canSyncByPath means that a directory, or a file that is open only for reading, can be synced.
const canSyncByPath = true

func detach(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }

func leaveTerminal(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} }

func isMine(info fs.FileInfo) bool {
	stat, ok := info.Sys().(*syscall.Stat_t)
	return ok && int(stat.Uid) == os.Geteuid()
}

func sameDevice(a, b fs.FileInfo) bool {
	statA, okA := a.Sys().(*syscall.Stat_t)
	statB, okB := b.Sys().(*syscall.Stat_t)
	return okA && okB && statA.Dev == statB.Dev
}

// statFile goes by the time of the last change, which unlike that of the last write cannot be set back.
func statFile(path string) (fileState, error) {
	var stat unix.Stat_t
	if err := unix.Stat(path, &stat); isAbsent(err) || path == os.DevNull {
		return fileState{}, nil
	} else if err != nil {
		return fileState{}, err
	}
	return fileState{inode: stat.Ino, size: stat.Size, changed: time.Unix(stat.Ctim.Unix())}, nil
}

// readStart reads once from the start of a file. That takes three system calls, where [os.ReadFile] takes ten.
func readStart(path string, buffer []byte) (int, error) {
	fd, err := unix.Open(path, unix.O_RDONLY|unix.O_CLOEXEC|unix.O_NOFOLLOW, 0)
	if err != nil {
		return 0, err
	}
	n, err := unix.Read(fd, buffer)
	return max(n, 0), errors.Join(err, unix.Close(fd))
}
