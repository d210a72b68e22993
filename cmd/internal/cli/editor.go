package cli

import (
	"errors"
	"fmt"
	"os"
	"os/signal"
	"time"

	"git-ws/cmd/internal/opener"
	"git-ws/review/workspace"
)

// runEditor opens git's editor on a file of a workspace's, and waits for it.
func (a *app) runEditor(ws *workspace.Workspace, path string) (err error) {
	release, err := ws.HoldFiles()
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, release()) }()
	line, err := opener.EditorOf(ws.Repo())
	if err != nil {
		return err
	}
	editor := line.Command(path, 0)
	editor.Dir, editor.Stdin, editor.Stdout, editor.Stderr = a.dir, os.Stdin, os.Stdout, os.Stderr
	if !isTerminal(os.Stdout) {
		editor.Stdout = os.Stderr
	}
	// Ctrl-C is the editor's while it runs.
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt)
	defer signal.Stop(interrupts)
	before, err := os.Stat(path)
	if err != nil {
		return err
	}
	began := time.Now()
	if err := editor.Run(); err != nil {
		return fmt.Errorf("the editor %q failed (%w); nothing was written", line, err)
	}
	const tooQuickForAPerson = time.Second
	if time.Since(began) < tooQuickForAPerson && isTerminal(os.Stderr) {
		// A file that is gone is the caller's to report.
		if after, err := os.Stat(path); err == nil && after.ModTime().Equal(before.ModTime()) && after.Size() == before.Size() {
			warn("the editor returned at once. If its window is still open, what you save there is not read;\n" +
				"have it wait, as in `git config --global core.editor \"code --wait\"`.")
		}
	}
	return nil
}
