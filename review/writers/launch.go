package writers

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
	"git-ws/review/process"
	"git-ws/review/workspace"
)

const (
	autoRunKey = "ws.autoRun"
	// ReadyFlag has git ws run close its stderr once its agent's program runs.
	ReadyFlag = "signal-ready"
	// stopLimit is how long a runner may take to end its agent.
	stopLimit = 20 * time.Second
)

// Start starts git ws run in the background, with any flags, and returns once the writer is running.
// With no name, the command chooses one.
func Start(ws *workspace.Workspace, name review.WriterName, flags ...string) error {
	if ws.Repo().Binary() == "" {
		return errors.New("git-ws was not found to start the writer with; run `git ws run` yourself")
	}
	args := append([]string{"run", "--workspace=" + string(ws.Name()), "--" + ReadyFlag}, flags...)
	if name != "" {
		args = append(args, "--", string(name))
	}
	runner := exec.Command(ws.Repo().Binary(), args...)
	runner.Dir, runner.SysProcAttr = cmp.Or(ws.Repo().Top(), ws.Repo().Dir()), process.Detached()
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
func AutoRun(ws *workspace.Workspace, name review.WriterName, flags ...string) (started bool, err error) {
	config, err := ws.Repo().Config()
	if err != nil {
		return false, err
	}
	if wanted, err := config.Bool(autoRunKey, false); !wanted {
		return false, err
	}
	if err = Start(ws, name, flags...); err != nil {
		// Another of the user's acts may have been quicker.
		if deliveries, lookErr := Deliveries(ws, name); lookErr != nil || deliveries[0].Status == NotRunning {
			return false, errors.Join(err, lookErr)
		}
	}
	return true, nil
}

// startDelegate is AutoRun for a part that has been written already, so a failure is only noted for the user.
func startDelegate(ws *workspace.Workspace, name review.WriterName) error {
	running, err := runningIn(ws)
	if err != nil || slices.Contains(running, name) {
		return err
	}
	if _, err := AutoRun(ws, name); err != nil {
		profile, loadErr := LoadProfile(ws.Repo(), name)
		return errors.Join(loadErr, Named(ws, name).updateStats(func(stats *RunStats) { stats.Trouble, stats.WasSetUp = err.Error(), profile.isSetUp }))
	}
	return nil
}

// Stop has a writer's runner end, or with no name every runner here, and
// names those that did. When it returns, their agents are gone too.
func Stop(ws *workspace.Workspace, name review.WriterName) (stopped []review.WriterName, err error) {
	var ids []SessionID
	err = updateRoster(ws.Repo(), func(table *roster) error {
		ids = table.runners(ws.Name(), name)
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
		go func() { ended <- ws.Repo().State().AwaitRelease(id.serverLock()) }()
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
