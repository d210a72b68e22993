// Package run drives an agent over the Agent Client Protocol, with no chat window.
//
// It is one more adapter on the steering policy: it tells package hooks what the
// agent does, and carries out what that decides.
package run

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strconv"
	"sync"
	"time"

	"git-ws/cmd/internal/run/agents"
	"git-ws/cmd/internal/service"
	"git-ws/review"
	"git-ws/review/writers"
)

const (
	silenceKey     = "ws.silence"
	defaultSilence = 10 * time.Minute
	// mostCrashes in a row end the run.
	mostCrashes  = 5
	firstRestart = 500 * time.Millisecond
	// startGrace is how long an agent that has neither spoken nor ended keeps whoever started the run waiting.
	startGrace = 5 * time.Second
)

// errDone ends a run that nothing went wrong with.
var errDone = errors.New("done")

// isStop reports whether a run ends by the user's wish, or for lack of work.
func isStop(err error) bool { return errors.Is(err, errDone) || errors.Is(err, writers.ErrUnbound) }

// crashError is a failure of the agent that starting it again may cure.
type crashError struct{ error }

func (e crashError) Unwrap() error { return e.error }

// runner is one run, through every start of its agent.
type runner struct {
	service.Run
	run   *writers.Run
	agent agents.Agent
	// gate is that of the agent's latest start.
	gate agents.Gate
	// silence is how long the agent may say nothing when it has no call running.
	silence time.Duration
	// changed says that the workspace or the local state may have changed.
	changed writers.Signal

	// started tells whoever started the run, once, that the agent's program runs.
	started func() error

	budget  budget
	crashes int
	// resumeFailed means that the last start of the agent failed on taking up its conversation.
	resumeFailed bool
	// triedFor has the parts for which a delegate was to be started, and why that failed, if it did.
	triedFor map[review.ID]error
	// alarm is a forbidden call that the agent has made. It shows until the user gives the writer more to do.
	alarm string
}

// Run keeps a writer at work until it is stopped, or cannot go on.
func Run(stopped context.Context, opts service.Run) error {
	r := &runner{Run: opts, changed: writers.NewSignal(), budget: budget{most: opts.MaxTurns}, triedFor: map[review.ID]error{}}
	r.started = func() error { return nil }
	if err := r.plan(); err != nil {
		return err
	}
	if err := writers.MakeAwayDir(); err != nil {
		return err
	}
	if err := writers.BeginRun(r.Workspace, r.run); err != nil {
		return err
	}
	ctx, fail := context.WithCancelCause(stopped)
	defer fail(nil)
	go func() { fail(r.run.Observe(ctx, r.changed.Raise)) }()

	err := r.supervise(ctx)
	if isStop(err) || stopped.Err() != nil {
		err = nil
	} else if logErr := r.remark("stopped: %v", err); logErr != nil {
		err = errors.Join(err, logErr)
	}
	return errors.Join(err, r.run.End(err))
}

// plan finds out all that can be wrong before anything is started.
func (r *runner) plan() (err error) {
	if r.Writer == "" {
		if r.Writer, err = choose(r.Workspace); err != nil {
			return err
		}
	}
	if r.run, err = writers.PlanRun(r.Workspace, r.Writer); err != nil {
		return err
	}
	if r.Fresh {
		r.run.Previous = ""
	}
	r.Model = cmp.Or(r.Model, r.run.Profile.Model)
	r.agent = agents.Named(r.run.Profile.Agent)
	if r.run.Command != "" {
		r.agent.Command = []string{"sh", "-c", r.run.Command}
	} else if _, err := exec.LookPath(r.agent.Command[0]); err != nil {
		return fmt.Errorf("%s is not installed for git ws run: %s is not on the PATH; install it with `%s`",
			r.run.Profile.Agent, r.agent.Command[0], r.agent.Install)
	}
	config, err := r.Workspace.Repo().Config()
	if err != nil {
		return err
	}
	r.silence = defaultSilence
	if text := config.Get(silenceKey); text != "" {
		seconds, err := strconv.ParseUint(text, 10, 31)
		if err != nil || seconds == 0 {
			return fmt.Errorf("the git setting %s is %q; set it to a number of seconds", silenceKey, text)
		}
		r.silence = time.Duration(seconds) * time.Second
	}
	return nil
}

// supervise starts the agent, and starts it again when it crashes.
func (r *runner) supervise(ctx context.Context) error {
	writer, err := r.writer()
	if err != nil {
		return err
	}
	if err := r.Ready(writer.Name()); err != nil {
		return err
	}
	if writerView, err := writer.Peek(); err != nil {
		return err
	} else if r.Once && len(writerView.Work()) == 0 {
		return cmp.Or(r.remark("nothing to do"), errDone)
	}
	if r.Started != nil {
		r.started = sync.OnceValue(r.Started)
		grace := time.AfterFunc(startGrace, func() { _ = r.started() }) // Its next call returns the error.
		defer grace.Stop()
	}
	for {
		err := r.runAgent(ctx)
		if letGoErr := r.letGo(); letGoErr != nil {
			return letGoErr
		}
		if isWorkspaceMoved(err) {
			err = crashError{err} // By the next start, the session has followed a rename or been unbound.
		}
		crash, crashed := errors.AsType[crashError](err)
		if !crashed {
			return err
		}
		if err := r.started(); err != nil {
			return err
		}
		r.crashes++
		if r.crashes >= mostCrashes {
			return fmt.Errorf("the agent failed %d times in a row: %w", r.crashes, crash.error)
		}
		delay := firstRestart << (r.crashes - 1)
		if err := r.report(writers.Starting, fmt.Sprintf("%v; starting it again in %s", crash, delay)); err != nil {
			return err
		}
		if err := r.pause(ctx, delay); err != nil {
			return err
		}
	}
}

// pause waits, unless the user stops the run.
func (r *runner) pause(ctx context.Context, delay time.Duration) error {
	over := time.After(delay)
	for {
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-over:
			return nil
		case <-r.changed:
			if _, err := r.writer(); err != nil {
				return err
			}
		}
	}
}
