// Package checks records the commands that git ws check has run, and says how each result stands to the code as it is now.
//
// Local state has all of a run, and is the only proof that it was made here. The workspace's
// file has the little of it that may be pushed: no output, and only the start of the command.
package checks

import (
	"errors"
	"maps"
	"os"
	"slices"

	"git-ws/gitstore"
	"git-ws/review"
	"git-ws/review/internal/local"
	"git-ws/review/workspace"
)

// mostKept bounds the checks that a clone keeps for a workspace. The one that was run longest ago goes first.
const mostKept = 30

// record is a run that was made here.
type record struct {
	Shared review.Check `json:"shared"`
	// Name and Command are whole, and Top is that of the working tree.
	Name    string `json:"name"`
	Command string `json:"command"`
	Top     string `json:"top"`
	// Ended is false while it runs, and for good if git-ws is killed.
	Ended bool `json:"ended,omitempty"`
	// Signal names the one that stopped it.
	Signal string `json:"signal,omitempty"`
}

func recordsFile(ws *workspace.Workspace) string { return ws.OwnDir("checks") + ".json" }

func outputFile(ws *workspace.Workspace, run review.ID) string {
	return ws.OwnDir("checks") + "/" + string(run)
}

// runLock is held for as long as git-ws is running the command.
func runLock(run review.ID) string { return "check-" + string(run) }

func load(ws *workspace.Workspace) ([]record, error) {
	return local.Load[[]record](ws.Repo().State(), recordsFile(ws))
}

// update changes the records, which only this user may read, and removes what belongs to those that go.
func update(ws *workspace.Workspace, change func([]record) ([]record, error)) error {
	state := ws.Repo().State()
	return state.Locked("checks", func() error {
		before, err := load(ws)
		if err != nil {
			return err
		}
		after, err := change(slices.Clone(before))
		if err != nil {
			return err
		}
		if err := local.SavePrivate(state, recordsFile(ws), after); err != nil {
			return err
		}
		for _, old := range before {
			if run := old.Shared.Run; indexOf(after, run) < 0 {
				for _, path := range []string{state.Path(outputFile(ws, run)), state.LockPath(runLock(run))} {
					err = errors.Join(err, local.UnlessMissing(os.Remove(path)))
				}
			}
		}
		return err
	})
}

func indexOf(records []record, run review.ID) int {
	return slices.IndexFunc(records, func(r record) bool { return r.Shared.Run == run })
}

// contentOf reads a working tree. A large file is read once for as long as it stays the same.
func contentOf(repo *workspace.Repo) (gitstore.Content, error) {
	file := repo.State().Own("cache/large-files") + ".json"
	known, err := local.Load[map[string]gitstore.Hash](repo.State(), file)
	if err != nil {
		return gitstore.Content{}, err
	}
	content, err := repo.Git().Content(known)
	if err == nil && len(content.Large) > 0 && !maps.Equal(known, content.Large) {
		_ = local.SavePrivate(repo.State(), file, content.Large) // A repository that may only be read does without the cache.
	}
	return content, err
}

// Forget removes the runs that were made here, with their output. The file's lines are for [review.ForgetCheck].
func Forget(ws *workspace.Workspace, runs []review.ID) error {
	return update(ws, func(records []record) ([]record, error) {
		return slices.DeleteFunc(records, func(r record) bool { return slices.Contains(runs, r.Shared.Run) }), nil
	})
}
