package giteatest

import (
	"errors"
	"os"
	"os/exec"
	"syscall"
)

const nobody = 65534

// confine ties Gitea's life to the test's. Gitea refuses to run as root, so root hands its files to nobody.
func confine(cmd *exec.Cmd, files ...string) error {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
	if os.Geteuid() != 0 {
		return nil
	}
	cmd.SysProcAttr.Credential = &syscall.Credential{Uid: nobody, Gid: nobody}
	for _, file := range files {
		if err := os.Chown(file, nobody, nobody); err != nil {
			return err
		}
	}
	return nil
}

// stop lets Gitea end the gits that it has started, each of which has a process group of its own.
func stop(gitea *os.Process) error {
	if err := gitea.Signal(syscall.SIGTERM); !errors.Is(err, os.ErrProcessDone) {
		return err
	}
	return nil
}
