package work

import (
	"crypto/rand"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"git-ws/gitstore"
	"git-ws/review"
	"git-ws/review/delta"
	"git-ws/review/internal/local"
)

// Hold is the work that was done during one hold, or by one apply or revert of a proposal.
type Hold struct {
	Files   []delta.File `json:"files,omitempty"`
	Commits []Commit     `json:"made,omitempty"`
	Mixed   bool         `json:"mixed,omitempty"`
	// Failure says why the work is unknown.
	Failure string `json:"failure,omitempty"`
}

// Commit is one that was made during a hold.
type Commit struct {
	Hash gitstore.Hash      `json:"hash"`
	Key  gitstore.CommitKey `json:"key"`
}

// Names is the part of a hold that travels with its question.
func (h Hold) Names() review.WorkDone {
	names := review.WorkDone{Recorded: true, Mixed: h.Mixed && len(h.Files) > 0, Unknown: h.Failure != "", Keys: map[review.Hash]string{}}
	for _, file := range h.Files {
		names.Files = append(names.Files, string(file.Path))
	}
	for _, commit := range h.Commits {
		hash := review.Hash(commit.Hash)
		names.Commits, names.Keys[hash] = append(names.Commits, hash), string(commit.Key)
	}
	return names
}

// Open is a hold that has not ended.
type Open struct {
	// Key tells it from every other hold.
	Key string `json:"key"`
	// Workspace is the name that the question's workspace had when the hold began.
	Workspace string        `json:"workspace"`
	ID        review.ID     `json:"id"`
	Holder    review.Holder `json:"holder"`
	// Top is the worktree that the writer works in.
	Top   string   `json:"top"`
	Start Snapshot `json:"start"`
	// Others are the changes that other questions' proposals have made there since.
	Others  []delta.File `json:"others,omitempty"`
	Mixed   bool         `json:"mixed,omitempty"`
	Failure string       `json:"failure,omitempty"`
}

// Log is one user's record of the holds in a clone.
type Log struct {
	git   *gitstore.Repo
	state local.State
	// copies is the directory of the private copies.
	copies string
}

// NewLog returns the log of a clone, which keeps content in the directory copies.
func NewLog(git *gitstore.Repo, state local.State, copies string) Log { return Log{git, state, copies} }

// OpenFile is the file of local state that has the open holds.
func (l Log) OpenFile() string { return l.state.Own("holds") + ".json" }

// Open lists the holds that have not ended, in every workspace.
func (l Log) Open() ([]Open, error) { return local.Load[[]Open](l.state, l.OpenFile()) }

// changeOpen changes the list of open holds. Each has a ref on the commit that it began at, which
// keeps git gc from taking that after an amend. Nothing that is uncommitted is under those refs.
func (l Log) changeOpen(change func([]Open) []Open) error {
	return l.changeOpenWith(func(ref gitstore.Ref, at gitstore.Hash) error { return l.git.SwapScratchRef(ref, "", at) }, change)
}

// RefMaker makes the ref of a hold.
type RefMaker func(gitstore.Ref, gitstore.Hash) error

func (l Log) changeOpenWith(makeRef RefMaker, change func([]Open) []Open) error {
	return local.Update(l.state, l.OpenFile(), func(open *[]Open) error {
		*open = change(*open)
		prefix := l.state.Own("refs/workspace-held") + "/"
		refs, err := l.git.Refs(prefix)
		for _, hold := range *open {
			ref := gitstore.Ref(prefix + hold.Key)
			if refs[ref] == "" && hold.Start.Head != "" {
				err = errors.Join(err, makeRef(ref, hold.Start.Head))
			}
			delete(refs, ref)
		}
		for ref, commit := range refs {
			err = errors.Join(err, l.git.SwapScratchRef(ref, commit, ""))
		}
		return err
	})
}

// Forget drops open holds, and records nothing of them.
func (l Log) Forget(drop func(Open) bool) error {
	return l.changeOpen(func(open []Open) []Open { return slices.DeleteFunc(open, drop) })
}

// in runs do in the worktree at top, with nothing fetched.
func (l Log) in(top string, do func(worktree) error) (err error) {
	git := l.git
	if top == "" {
		return gitstore.ErrNoWorktree
	} else if top != git.Top() {
		if git, err = gitstore.Open(top); err != nil {
			return fmt.Errorf("the worktree %s: %w", top, err)
		}
		defer func() { err = errors.Join(err, git.Close()) }()
		if git.Top() != top {
			return fmt.Errorf("%s is no longer a worktree", top)
		}
	}
	offline := git.Offline()
	return do(worktree{offline, delta.NewStore(offline, l.copies)})
}

// Begin starts a hold in this worktree. Any other there that isLive is mixed with it. A snapshot that fails is recorded as that.
func (l Log) Begin(workspace string, question review.Heading, isLive func(Open) bool, makeRef RefMaker) error {
	hold := Open{Key: rand.Text(), Workspace: workspace, ID: question.ID(), Holder: question.HeldBy(), Top: l.git.Top()}
	err := l.in(hold.Top, func(w worktree) (err error) {
		if hold.Start, err = w.snapshot(Snapshot{}); err != nil {
			return err
		}
		return w.keep(hold.Start)
	})
	if err != nil {
		hold.Start, hold.Failure = Snapshot{}, err.Error()
	}
	return l.changeOpenWith(makeRef, func(open []Open) []Open {
		for i, other := range open {
			if other.Top == hold.Top && isLive(other) {
				open[i].Mixed, hold.Mixed = true, true
			}
		}
		return append(open, hold)
	})
}

// End ends a hold, and adds its work to the question's in the directory dir. It returns the work even beside an error.
func (l Log) End(dir string, hold Open) (Hold, error) {
	done := l.measure(hold, func(w worktree, done Hold) error { return w.keepFiles(done.Files) })
	return done, errors.Join(l.add(dir, hold.ID, done), l.Forget(func(other Open) bool { return other.Key == hold.Key }))
}

// measure returns the work of an open hold so far, after passing it to use while its content can be read.
func (l Log) measure(hold Open, use func(worktree, Hold) error) (done Hold) {
	if hold.Failure != "" {
		return Hold{Failure: hold.Failure}
	}
	err := l.in(hold.Top, func(w worktree) (err error) {
		if done, err = w.since(hold.Start, hold.Others); err != nil {
			return err
		}
		return use(w, done)
	})
	if err != nil {
		return Hold{Failure: err.Error()}
	}
	done.Mixed = done.Mixed || hold.Mixed
	return done
}

func (w worktree) keepFiles(files []delta.File) error {
	for _, file := range files {
		if err := w.store.Keep(file.Old, file.New); err != nil {
			return err
		}
	}
	return nil
}

// QuestionOf is the question whose ended holds a file has. For a file of another name it is "".
func QuestionOf(file string) review.ID {
	if id, err := url.QueryUnescape(strings.TrimSuffix(file, ".json")); err == nil {
		return review.ID(id)
	}
	return ""
}

func fileOf(id review.ID) string { return url.QueryEscape(string(id)) + ".json" }

func (l Log) add(dir string, id review.ID, done Hold) error {
	return local.Update(l.state, dir+"/"+fileOf(id), func(holds *[]Hold) error {
		*holds = append(*holds, done)
		return nil
	})
}

// Watch takes a snapshot of this worktree before a proposal is applied or reverted. The function
// that it returns gives what has since been done to some paths, for [Log.Credit].
func (l Log) Watch() func(paths []string) Hold {
	hold := Open{Top: l.git.Top()}
	var store *delta.Store
	if err := l.in(hold.Top, func(w worktree) (err error) {
		store = w.store
		hold.Start, err = w.snapshot(Snapshot{})
		return err
	}); err != nil {
		return func([]string) Hold { return Hold{Failure: err.Error()} }
	}
	return func(paths []string) Hold {
		w := worktree{l.git.Offline(), store}
		done, err := w.since(hold.Start, nil)
		changed := slices.DeleteFunc(done.Files, func(file delta.File) bool { return !slices.Contains(paths, string(file.Path)) })
		if err := errors.Join(err, w.keepFiles(changed)); err != nil {
			return Hold{Failure: err.Error()}
		}
		return Hold{Files: changed}
	}
}

// Credit gives a question the changes that its proposal made to this worktree, and takes them out of the holds that are open there.
// The id is "" if the question is gone.
func (l Log) Credit(dir string, id review.ID, done Hold) error {
	isCovered := false
	err := l.changeOpen(func(open []Open) []Open {
		for i, hold := range open {
			switch {
			case hold.Top != l.git.Top():
			case hold.ID == id:
				isCovered = true
			default:
				open[i].Others, open[i].Mixed = slices.Concat(hold.Others, done.Files), hold.Mixed || done.Failure != ""
			}
		}
		return open
	})
	if isCovered || id == "" {
		return err
	}
	return errors.Join(err, l.add(dir, id, done))
}
