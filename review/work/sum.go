package work

import (
	"maps"
	"slices"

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
	// Rewritten means that those are copies, which a rebase or an amend has made.
	Rewritten bool
	// Elsewhere are the files that were changed in another clone, and are in no commit that this one has.
	// Unread are those that are too large, or whose content is lost.
	Elsewhere, Unread []string
	// Failures say why some of it is unknown.
	Failures []string
}

// Sum adds up a question's holds, of which the ended ones are in the directory dir.
func (l Log) Sum(dir string, question review.Heading) (Sum, error) {
	sum, store := Sum{WorkDone: question.Work()}, delta.NewStore(l.git, l.copies)
	holds, err := l.ended(dir, question.ID())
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
	theirs, rewritten, err := worktree{l.git, store}.committedElsewhere(sum.WorkDone, here)
	if err != nil {
		return Sum{}, err
	}
	changes, err := addUp(store, append(theirs, holds...))
	if err != nil {
		return Sum{}, err
	}
	sum.WorkDone, sum.FromCommits, sum.Rewritten = sum.Plus(here), len(theirs) > 0, rewritten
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

func (l Log) ended(dir string, id review.ID) ([]Hold, error) {
	return local.Load[[]Hold](l.state, dir+"/"+fileOf(id))
}

// Written returns the lines that a question's ended holds wrote in this clone, in those files that are wanted.
func (l Log) Written(dir string, id review.ID, isWanted func(path string) bool) (places []review.Place, _ error) {
	holds, err := l.ended(dir, id)
	if err != nil {
		return nil, err
	}
	for i := range holds {
		holds[i].Files = slices.DeleteFunc(holds[i].Files, func(file delta.File) bool { return !isWanted(string(file.Path)) })
	}
	store := delta.NewStore(l.git.Offline(), l.copies)
	changes, err := addUp(store, holds)
	if err != nil {
		return nil, err
	}
	for _, file := range changes {
		runs, err := store.Written(file)
		if err != nil {
			return nil, err
		}
		for _, run := range runs {
			places = append(places, review.Place{Path: string(file.Path), Line: run.First, EndLine: run.Last, Blob: review.Hash(file.New.Blob)})
		}
	}
	return places, nil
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
