package checks

import (
	"cmp"
	"errors"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"git-ws/gitstore"
	"git-ws/review"
	"git-ws/review/internal/local"
	"git-ws/review/workspace"
)

// Run is a check whose command is running. Its caller runs that.
type Run struct {
	ws     *workspace.Workspace
	record record
	// replaces are the earlier runs, which the file may still have.
	replaces []review.ID
	lock     *flock.Flock
	before   gitstore.Content
	output   output
}

// Begin takes back the earlier result of a check, and notes the content that the command is about to run on.
// With no name, the command is the name.
func Begin(ws *workspace.Workspace, name string, command []string) (*Run, error) {
	run, repo := &Run{ws: ws}, ws.Repo()
	var reading sync.WaitGroup
	var readErr error
	reading.Go(func() { run.before, readErr = contentOf(repo) })
	err := run.announce(strings.TrimSpace(name), command)
	reading.Wait()
	if err = cmp.Or(readErr, err); err != nil {
		return nil, errors.Join(err, run.release())
	}
	return run, nil
}

func (r *Run) announce(name string, command []string) error {
	repo := r.ws.Repo()
	if repo.Top() == "" {
		return errors.New("a check needs a working tree, and this repository has none")
	}
	user, err := repo.User()
	if err != nil {
		return err
	}
	line := shellLine(command)
	if dir, err := repo.FromTop("."); err == nil && dir != "." {
		line = shellLine([]string{"cd", dir}) + " && " + line
	}
	r.record = record{Name: cmp.Or(name, line), Command: line, Top: repo.Top(), Shared: review.Check{
		Run: workspace.NewID(), Name: cmp.Or(name, startOf(command)), Command: startOf(command), Status: review.NoStatus, At: time.Now(), By: user,
	}}
	if r.lock, err = repo.State().LockNow(runLock(r.record.Shared.Run), errors.New("another check has this one's id; run it again")); err != nil {
		return err
	}
	return update(r.ws, func(records []record) ([]record, error) {
		snapshot, err := r.ws.Read()
		if err != nil {
			return nil, err
		} else if snapshot.IsFinished() {
			return nil, review.ErrFinished
		}
		// If this process is killed, a push must not carry the earlier result as the check's.
		if records = r.replaceIn(records, snapshot.Checks()); len(r.replaces) > 0 {
			return records, r.commit()
		}
		return records, nil
	})
}

// replaceIn puts the run in the place of the check's earlier ones. Each working tree has its own.
func (r *Run) replaceIn(records []record, inFile []review.Check) (kept []record) {
	for _, old := range records {
		if old.Name != r.record.Name || old.Top != r.record.Top && r.ws.Repo().WorktreeAt(old.Top) == old.Top {
			kept = append(kept, old)
		}
	}
	kept = append(kept[max(0, len(kept)+1-mostKept):], r.record)
	for _, check := range inFile {
		isEarlier := check.Name == r.record.Shared.Name && check.By.Is(r.record.Shared.By)
		if indexOf(kept, check.Run) < 0 && (isEarlier || indexOf(records, check.Run) >= 0) {
			r.replaces = append(r.replaces, check.Run)
		}
	}
	return kept
}

func (r *Run) commit() error {
	shared := r.record.Shared
	_, err := r.ws.Commit(workspace.Write{Act: review.RecordCheck{Check: shared, Replaces: r.replaces}, By: review.Actor{Person: shared.By}})
	return err
}

func (r *Run) release() error {
	if r.lock == nil {
		return nil
	}
	return errors.Join(r.lock.Unlock(), local.UnlessMissing(os.Remove(r.lock.Path())))
}

// Output takes what the command prints.
func (r *Run) Output() io.Writer { return &r.output }

// Ending is how a command ended.
type Ending struct {
	Status int
	// Signal names the one that killed it, or that it was sent.
	Signal string
}

// ErrReplaced means that a run has no place to be recorded.
var ErrReplaced = errors.New("the check was started again, or forgotten, while it ran")

// End records the result. If the content has changed meanwhile it says so, with those of the files that it can name.
func (r *Run) End(ending Ending) (moved bool, files []string, err error) {
	defer func() { err = errors.Join(err, r.release()) }()
	after, readErr := contentOf(r.ws.Repo())
	shared, state := &r.record.Shared, r.ws.Repo().State()
	if moved = readErr == nil && after.Tree != r.before.Tree; moved {
		files = differing(r.before.Uncommitted, after.Uncommitted)
	} else if readErr == nil {
		shared.Tree = review.Hash(after.Tree)
	}
	if ending.Status != 0 || ending.Signal == "" { // A command that is told to stop may well exit with 0.
		shared.Status = ending.Status
	}
	r.record.Ended, r.record.Signal = true, ending.Signal
	var commitErr error
	err = update(r.ws, func(records []record) ([]record, error) {
		i := indexOf(records, shared.Run)
		if i < 0 {
			return nil, ErrReplaced
		}
		records[i], commitErr = r.record, r.commit()
		path := state.Path(outputFile(r.ws, shared.Run))
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			return nil, err
		}
		return records, os.WriteFile(path, r.output.kept(), 0o600)
	})
	return moved, files, errors.Join(readErr, commitErr, err)
}

func differing(before, after map[string]gitstore.Entry) []string {
	paths := slices.AppendSeq(slices.Collect(maps.Keys(before)), maps.Keys(after))
	slices.Sort(paths)
	return slices.DeleteFunc(slices.Compact(paths), func(path string) bool {
		was, wasListed := before[path]
		now, isListed := after[path]
		return was == now && wasListed == isListed
	})
}

// IsKnown reports whether a command has been run here as a check.
func IsKnown(ws *workspace.Workspace, command []string) (bool, error) {
	records, err := load(ws)
	// One that was run below the top has "cd DIR && " before it.
	return slices.ContainsFunc(records, func(r record) bool { return strings.HasSuffix(" && "+r.Command, " && "+shellLine(command)) }), err
}
