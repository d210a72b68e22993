package work

import (
	"errors"
	"maps"
	"slices"

	"git-ws/gitstore"
	"git-ws/review"
	"git-ws/review/delta"
	"git-ws/review/internal/local"
)

// Sum is all the work that was done for a question, as far as this clone can tell.
type Sum struct {
	review.WorkDone
	// Patch is the work as git prints it.
	Patch []byte
	// Held means that a hold is open, whose work so far is included.
	Held bool
	// FromCommits means that some of it was done in another clone, and is shown by its commits.
	FromCommits bool
	// Elsewhere are the files that were changed in another clone, and are in no commit that this one has.
	// Unread are those that are too large, or whose content is lost.
	Elsewhere, Unread []string
	// Failures say why some of it is unknown.
	Failures []string
}

// Sum adds up a question's holds, of which the ended ones are in the directory dir.
func (l Log) Sum(dir string, question review.Heading) (Sum, error) {
	sum, store := Sum{WorkDone: question.Work()}, delta.NewStore(l.git, l.copies)
	holds, err := local.Load[[]Hold](l.state, dir+"/"+fileOf(question.ID()))
	if err != nil {
		return Sum{}, err
	}
	open, err := l.Open()
	if err != nil {
		return Sum{}, err
	}
	for _, hold := range open {
		if hold.ID == question.ID() {
			sum.Held = sum.Held || question.HeldBy() == hold.Holder
			holds = append(holds, l.measure(hold, func(w worktree, _ Hold) error {
				store.Borrow(w.store)
				return nil
			}))
		}
	}
	var here review.WorkDone
	for _, hold := range holds {
		if here = here.Plus(hold.Names()); hold.Failure != "" {
			sum.Failures = append(sum.Failures, hold.Failure)
		}
	}
	theirs, err := worktree{l.git, store}.committedElsewhere(sum.WorkDone, here)
	if err != nil {
		return Sum{}, err
	}
	changes, err := addUp(store, append(theirs, holds...))
	if err != nil {
		return Sum{}, err
	}
	sum.WorkDone, sum.FromCommits = sum.Plus(here), len(theirs) > 0
	sum.Elsewhere = slices.DeleteFunc(slices.Clone(sum.Files), func(path string) bool {
		return slices.ContainsFunc(changes, func(file delta.File) bool { return string(file.Path) == path })
	})
	var unread []delta.Path
	sum.Patch, unread, err = store.Patch(changes)
	for _, path := range unread {
		sum.Unread = append(sum.Unread, string(path))
	}
	return sum, err
}

// committedElsewhere has a hold for each commit that a question names, that was not made here, and that this clone has.
func (w worktree) committedElsewhere(named, here review.WorkDone) (holds []Hold, _ error) {
	for _, hash := range named.Commits {
		if slices.Contains(here.Commits, hash) {
			continue
		}
		var changes []delta.File
		commit, err := w.git.ReadCommit(gitstore.Hash(hash))
		if err == nil {
			changes, err = w.between(append(commit.Parents, "")[0], commit.Hash)
		}
		if errors.Is(err, gitstore.ErrNotFound) {
			continue
		} else if err != nil {
			return nil, err
		}
		// A commit can have taken in files that were changed for other questions.
		isAnothers := func(file delta.File) bool { return !named.More && !slices.Contains(named.Files, string(file.Path)) }
		holds = append(holds, Hold{Files: slices.DeleteFunc(changes, isAnothers)})
	}
	return holds, nil
}

// addUp joins holds into one change. What happened to a file between two of them is carried into its old version, and so does not show.
func addUp(store *delta.Store, holds []Hold) (changes []delta.File, err error) {
	byPath := map[delta.Path]delta.File{}
	for _, hold := range holds {
		for _, file := range hold.Files {
			if earlier, found := byPath[file.Path]; found {
				if file.Old, err = store.Carry(earlier.Old, earlier.New, file.Old, file.New); err != nil {
					return nil, err
				}
			}
			byPath[file.Path] = file
		}
	}
	for _, path := range slices.Sorted(maps.Keys(byPath)) {
		changes = append(changes, byPath[path])
	}
	return changes, nil
}
