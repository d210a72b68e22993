package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"git-ws/review"
)

const (
	autoRunKey = "ws.autoRun"
	// ReadyFlag has git ws run close its stderr once its session is on the roster.
	ReadyFlag = "signal-ready"
	// stopLimit is how long a runner may take to end its agent.
	stopLimit = 20 * time.Second
)

// StartWriter starts git ws run in the background, with any flags, and returns once the writer is running.
// With no name, the command chooses one.
func (w *Workspace) StartWriter(name review.WriterName, flags ...string) error {
	if w.repo.binary == "" {
		return errors.New("git-ws was not found to start the writer with; run `git ws run` yourself")
	}
	args := append([]string{"run", "--workspace=" + string(w.name), "--" + ReadyFlag}, flags...)
	if name != "" {
		args = append(args, "--", string(name))
	}
	runner := exec.Command(w.repo.binary, args...)
	runner.Dir, runner.SysProcAttr = cmp.Or(w.repo.Top(), w.repo.Dir()), Detached()
	complaints, stderr, err := os.Pipe()
	if err != nil {
		return err
	}
	runner.Stderr = stderr
	if err := errors.Join(runner.Start(), stderr.Close()); err != nil {
		return errors.Join(err, complaints.Close())
	}
	go runner.Wait() //nolint:errcheck // It only reaps the process. How a runner ended is in its stats.
	complaint, err := io.ReadAll(complaints)
	if text := strings.TrimSpace(string(complaint)); text != "" {
		err = errors.New(strings.TrimPrefix(text, "error: "))
	}
	return errors.Join(err, complaints.Close())
}

// AutoRun starts a writer that has been given work, with any flags, if the user wants that.
func (w *Workspace) AutoRun(name review.WriterName, flags ...string) (started bool, err error) {
	config, err := w.repo.Config()
	if err != nil {
		return false, err
	}
	if wanted, err := config.Bool(autoRunKey, false); !wanted {
		return false, err
	}
	if err = w.StartWriter(name, flags...); err != nil {
		// Another of the user's acts may have been quicker.
		if deliveries, lookErr := w.Deliveries(name); lookErr != nil || deliveries[0].Status == NotRunning {
			return false, errors.Join(err, lookErr)
		}
	}
	return true, nil
}

// startDelegate is AutoRun for a part that has been written already, so a failure is only noted for the user.
func (w *Workspace) startDelegate(name review.WriterName) error {
	running, err := w.running()
	if err != nil || slices.Contains(running, name) {
		return err
	}
	if _, err := w.AutoRun(name); err != nil {
		return w.Writer(name).updateStats(func(stats *RunStats) { stats.Trouble = err.Error() })
	}
	return nil
}

// StopWriters has a writer's runner end, or with no name every runner here, and
// names those that did. When it returns, their agents are gone too.
func (w *Workspace) StopWriters(name review.WriterName) (stopped []review.WriterName, err error) {
	var ids []SessionID
	err = w.repo.updateRoster(func(table *roster) error {
		ids = table.runners(w.name, name)
		for _, id := range ids {
			table.Sessions[id].Run.Stop = true
			stopped = append(stopped, table.Sessions[id].Writer)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	limit := time.After(stopLimit)
	for i, id := range ids {
		ended := make(chan error, 1)
		go func() { ended <- w.repo.state.AwaitRelease(id.serverLock()) }()
		select {
		case err = <-ended:
		case <-limit:
			err = fmt.Errorf("the runner of %s has not ended in %s; is it suspended?", stopped[i], stopLimit)
		}
		if err != nil {
			return stopped[:i], err
		}
	}
	return stopped, nil
}
