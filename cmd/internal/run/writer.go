package run

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"git-ws/hooks"
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

// writer looks the writer up anew, since the user may have stopped it, bound it elsewhere or renamed its workspace.
func (r *runner) writer() (*writers.Writer, error) {
	writer, err := r.run.WriterAfterMove()
	if err == nil && writer.Workspace.Name() != r.Workspace.Name() {
		err = errors.Join(r.putDown(), r.run.ClaimStats())
	}
	if err != nil {
		return nil, err
	}
	r.Workspace, r.Writer = writer.Workspace, writer.Name()
	if writer.StopRequested() {
		return nil, errDone
	}
	return writer, nil
}

// lastSeenWriter is the writer in the workspace where [runner.writer] last found it.
func (r *runner) lastSeenWriter() *writers.Writer { return writers.Named(r.Workspace, r.Writer) }

// isWorkspaceMoved reports whether an error may come of a rename or a deletion, which takes the ref and the local state away.
func isWorkspaceMoved(err error) bool {
	_, unknown := errors.AsType[*workspace.UnknownError](err)
	_, unsaved := errors.AsType[*os.LinkError](err)
	return unknown || unsaved && errors.Is(err, fs.ErrNotExist)
}

// letGo frees the held question of a writer whose agent is gone.
func (r *runner) letGo() error {
	if _, err := r.writer(); err != nil && !isStop(err) {
		return err
	}
	return errors.Join(r.run.WithdrawPermission(), r.putDown())
}

// putDown frees the held question in the workspace that the writer was last seen in, if that is still there.
func (r *runner) putDown() error {
	if err := r.lastSeenWriter().PutDownHeld(); !isWorkspaceMoved(err) {
		return err
	}
	return nil
}

// steer puts the writer under the policy, once more if its workspace was moved meanwhile.
func (r *runner) steer(do func(hooks.Steering) error) error {
	for again := true; ; again = false {
		writer, err := r.writer()
		if err == nil {
			err = do(r.steering(writer))
		}
		if !again || !isWorkspaceMoved(err) {
			return err
		}
	}
}

func (r *runner) steering(writer *writers.Writer) hooks.Steering {
	const patience = 3
	traits := hooks.Traits{Name: r.run.Profile.Agent, UnlimitedText: true, HoldsPermission: true, MaxStopsWithoutProgress: patience}
	return hooks.Steering{Writer: writer, Traits: traits, Dir: r.run.Dir, Top: r.run.Dir}
}

func (r *runner) decide(event hooks.Event) (decision hooks.Decision, err error) {
	err = r.steer(func(steering hooks.Steering) (err error) {
		decision, _, err = steering.Decide(event)
		return err
	})
	return decision, err
}

// report says what the writer is doing. Trouble also goes into the log.
func (r *runner) report(activity writers.Activity, trouble string) error {
	if trouble != "" {
		if err := r.remark("%s", trouble); err != nil {
			return err
		}
	}
	return r.run.Report(activity, cmp.Or(trouble, r.alarm))
}

func (r *runner) remark(format string, args ...any) error {
	return r.log(writers.Output{Kind: writers.Remarked, Text: fmt.Sprintf(format, args...)})
}

func (r *runner) log(entry writers.Output) error {
	return r.lastSeenWriter().Log(entry)
}
