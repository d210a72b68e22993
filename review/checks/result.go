package checks

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"git-ws/gitstore"
	"git-ws/review"
	"git-ws/review/code"
	"git-ws/review/view"
	"git-ws/review/workspace"
)

// State is how a check stands.
type State string

// How a check can stand. One that was killed has failed.
const (
	Passed  State = "passed"
	Failed  State = "failed"
	Stale   State = "stale"
	Running State = "running"
)

// Result is the latest run of a check. Its JSON keys are a public interface.
type Result struct {
	Name    string `json:"name"`
	Command string `json:"command"`
	// Status is the exit status. It is nil if the command has not run to its end.
	Status *int `json:"status"`
	// Current means that the code is as it was from the command's start to its end.
	Current bool  `json:"current"`
	State   State `json:"state"`
	// Why is what else there is to know of that, if anything.
	Why  string      `json:"why,omitempty"`
	Tree review.Hash `json:"tree"`
	At   time.Time   `json:"at"`
	By   string      `json:"by"`
	// Here means that this clone ran it. Any other is only what the file says.
	Here bool      `json:"here"`
	Run  review.ID `json:"run"`

	shared review.Check
	// where names the code that it is current for, if that is not this working tree.
	where string
}

// Brief says how it stands in a few words, for a header.
func (r Result) Brief() string {
	const longest = 30
	brief := review.Shorten(r.Name, longest) + " " + string(r.State) + r.where
	if !r.Here {
		return brief + " (says " + r.reporter() + ")"
	}
	return brief
}

func (r Result) reporter() string { return cmp.Or(r.shared.By.Short(), "the file") }

// Notes are what follows its name and its state where there is room.
func (r Result) Notes() (notes []string) {
	if !r.Here {
		notes = append(notes, "reported by "+r.reporter()+", not run here")
	}
	if r.Why != "" {
		notes = append(notes, r.Why)
	}
	if r.Command != r.Name {
		notes = append(notes, r.Command)
	}
	if !r.At.IsZero() {
		notes = append(notes, r.At.Local().Format("2006-01-02 15:04"))
	}
	return notes
}

// Detail is [Result.Notes] on one line.
func (r Result) Detail() string { return strings.Join(r.Notes(), " · ") }

// Exported returns the results as they may leave the clone.
func Exported(ws *workspace.Workspace, snapshot *workspace.Snapshot) ([]Result, error) {
	results, err := Results(ws, snapshot)
	for i, result := range results {
		results[i].Name, results[i].Command = result.shared.Name, result.shared.Command
	}
	return results, err
}

// Any reports whether a workspace may have checks, without a look at the code.
func Any(ws *workspace.Workspace, snapshot *workspace.Snapshot) bool {
	records, err := load(ws)
	return err != nil || len(records)+len(snapshot.Checks()) > 0
}

// Results returns the checks that were run here and then those that the file reports, each by name.
// With none it does not look at the code. Code that cannot be read makes them stale, and is no error.
func Results(ws *workspace.Workspace, snapshot *workspace.Snapshot) ([]Result, error) {
	records, err := load(ws)
	if err != nil {
		return nil, err
	}
	judge, results := newJudge(ws.Repo(), snapshot), []Result{}
	for _, record := range records {
		result := judge.result(record.Shared, record.Top)
		result.Name, result.Command, result.Here = record.Name, record.Command, true
		if record.Signal != "" {
			result.State, result.Why = Failed, "it was stopped by "+record.Signal
		} else if !record.Ended {
			if runs, err := isRunning(ws, result.Run); err != nil {
				return nil, err
			} else if result.Why = "it was killed before it ended"; runs {
				result.State, result.Why = Running, ""
			}
		}
		results = append(results, result)
	}
	for _, check := range snapshot.Checks() {
		if indexOf(records, check.Run) < 0 {
			results = append(results, judge.result(check, ""))
		}
	}
	byName := func(a, b Result) int { return cmp.Or(strings.Compare(a.Name, b.Name), strings.Compare(a.By, b.By)) }
	slices.SortStableFunc(results[:len(records)], byName)
	slices.SortStableFunc(results[len(records):], byName)
	return results, nil
}

// isRunning also holds for a run that has ended, or been replaced, since it was found unended.
func isRunning(ws *workspace.Workspace, run review.ID) (bool, error) {
	if held, err := ws.Repo().State().IsHeld(runLock(run)); err != nil || held {
		return held, err
	}
	records, err := load(ws)
	i := indexOf(records, run)
	return i < 0 || records[i].Ended, err
}

// Named returns the results that have a name, or the one with a run's id.
func Named(results []Result, name string) ([]Result, error) {
	var named []Result
	var names []string
	for _, result := range results {
		if names = append(names, fmt.Sprintf("%q", result.Name)); result.Name == strings.TrimSpace(name) || string(result.Run) == name {
			named = append(named, result)
		}
	}
	if len(named) == 0 {
		return nil, fmt.Errorf("there is no check %q; the workspace has %s", name, cmp.Or(view.Listed(slices.Compact(names)...), "none"))
	}
	return named, nil
}

// Summary counts the results that are no pass, as in "1 failed check, 2 stale checks".
func Summary(results []Result) string {
	counts := map[State]int{}
	for _, result := range results {
		counts[result.State]++
	}
	return view.Listed(view.CountedNoun(counts[Failed], "failed check"), view.CountedNoun(counts[Stale], "stale check"), view.CountedNoun(counts[Running], "running check"))
}

// judge compares runs with the code, and reads each working tree at most once.
type judge struct {
	repo     *workspace.Repo
	trees    map[string]func() (review.Hash, error)
	reviewed func() (review.Hash, error)
}

func newJudge(repo *workspace.Repo, snapshot *workspace.Snapshot) judge {
	return judge{repo, map[string]func() (review.Hash, error){}, sync.OnceValues(func() (review.Hash, error) {
		live, err := code.ReviewIn(repo, snapshot)
		if err != nil || live.Change.EndsInWorktree() {
			return "", err
		}
		commit, err := repo.Git().ReadCommit(gitstore.Hash(live.Change.Tip))
		return review.Hash(commit.Tree), err
	})}
}

func (j judge) treeIn(top string) (review.Hash, error) {
	if j.trees[top] == nil {
		j.trees[top] = sync.OnceValues(func() (review.Hash, error) {
			repo, err := j.repo.InWorktree(top)
			if err != nil {
				return "", err
			}
			content, err := contentOf(repo)
			return review.Hash(content.Tree), err
		})
	}
	return j.trees[top]()
}

// result judges a run that was made in a working tree of this clone or, with no top, elsewhere.
func (j judge) result(check review.Check, top string) Result {
	result := Result{Name: check.Name, Command: check.Command, Tree: check.Tree, At: check.At.UTC().Truncate(time.Second), By: check.By.String(), Run: check.Run, shared: check}
	if check.Status == review.NoStatus {
		result.State, result.Why = Failed, "it has not run to its end"
		return result
	}
	result.Status, result.State = &check.Status, Passed
	if check.Status != 0 {
		result.State, result.Why = Failed, fmt.Sprint("exit status ", check.Status)
	}
	where, whyStale := j.compare(check.Tree, top)
	if result.Current, result.where = whyStale == "", where; result.Current {
		result.Why = view.Listed(result.Why, strings.TrimSpace(where))
	} else {
		result.State, result.Why = Stale, "it "+string(result.State)+", but "+whyStale
	}
	return result
}

// compare says where some content is now, or why it is not current.
func (j judge) compare(tree review.Hash, top string) (where, whyStale string) {
	if tree == "" {
		return "", "the code changed while it ran"
	}
	now, err := j.treeIn(j.repo.Top())
	switch {
	case now == tree:
		return "", ""
	case top == "":
		if reviewed, err := j.reviewed(); err == nil && reviewed == tree {
			return " on the last commit under review", ""
		}
		return "", "the code here is not what it ran on"
	case top != j.repo.Top():
		if now, err = j.treeIn(top); now == tree {
			return " in the worktree " + filepath.Base(top), ""
		}
	}
	if err != nil {
		return "", "the code cannot be compared: " + err.Error()
	}
	return "", "the code has changed since"
}
