package demo

import (
	"context"
	"io"
	"os"
	"os/exec"
	"syscall"
	"time"
)

// openUI lets a person play the user in the real UI, until they quit.
func openUI(ctx context.Context, stage *stage, in io.Reader) error {
	ui := exec.CommandContext(ctx, stage.binary)
	ui.Dir, ui.Env, ui.Stdin, ui.Stdout, ui.Stderr = stage.dir, stage.env, in, stage.out, os.Stderr
	ui.Cancel = func() error { return ui.Process.Signal(syscall.SIGTERM) } // so that it restores the terminal
	ui.WaitDelay = 5 * time.Second
	return ui.Run()
}
