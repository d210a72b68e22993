//go:build unix

package gitstore

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"syscall"
)

// Each script waits for the end of its input. Then it ends its own process group, or the process that the input named.
const (
	endGroup = `read -r _; kill -TERM 0`
	endNamed = `read -r pid || exit; read -r _; kill -TERM "$pid"`
)

// startTiedToParent starts a git that gets SIGTERM when this process ends, however
// that happens. Git then removes its own locks. A shell sends the signal: it
// reads from a pipe that only this process holds open.
//
// Git stays in our process group only if there is a terminal, where it may have to
// ask for a password. Otherwise it joins the shell's, out of reach of a SIGKILL for ours.
func startTiedToParent(git *exec.Cmd) (release func(), _ error) {
	watcher, ownGroup := exec.Command("/bin/sh", "-c", endNamed), !hasTerminal()
	if ownGroup {
		watcher = exec.Command("/bin/sh", "-c", endGroup)
		detach(watcher)
	}
	pipe, err := watcher.StdinPipe()
	if err == nil {
		err = watcher.Start()
	}
	if err != nil {
		return nil, err
	}
	release = func() { _ = errors.Join(watcher.Process.Kill(), watcher.Wait()) } // The errors only say that it has ended.
	if ownGroup {
		git.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: watcher.Process.Pid}
	}
	if err := git.Start(); err != nil {
		release()
		return nil, err
	}
	if !ownGroup {
		_, _ = fmt.Fprintln(pipe, git.Process.Pid) // This fails only if Ctrl-C has ended the shell.
	}
	return release, nil
}

func hasTerminal() bool {
	terminal, err := os.Open("/dev/tty")
	return err == nil && terminal.Close() == nil
}
