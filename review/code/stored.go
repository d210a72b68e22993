package code

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"git-ws/gitstore"
	"git-ws/review"
	"git-ws/review/workspace"
)

// storedChange is a change as a heading or the front matter records it, with what it takes to resolve it in this worktree.
type storedChange struct {
	review.Change
	repo *workspace.Repo
	// head is the commit that was checked out then, if that is known.
	head review.Hash
	// isOwn means that the working tree which it speaks of is this user's.
	isOwn bool
}

// storedIn returns a heading's change. It infers the owner and the branch if they are not recorded, and can be known for sure.
func storedIn(repo *workspace.Repo, heading review.Heading) (storedChange, error) {
	if heading.Change() == (review.Change{}) {
		heading = heading.Top()
	}
	kept := storedChange{Change: heading.Change(), repo: repo, head: heading.Origin(review.Place{})}
	email, err := repo.Email()
	if err != nil {
		return kept, err
	}
	switch {
	case kept.Owner != "":
		kept.isOwn = strings.EqualFold(kept.Owner, email)
	case heading.Writer() == "" && heading.By() != "":
		kept.isOwn = strings.HasSuffix(strings.ToLower(heading.By()), "<"+strings.ToLower(email)+">")
	case kept.EndsInWorktree():
		kept.isOwn, err = isWrittenHere(repo, heading)
	}
	if err != nil || kept.Branch != "" || kept.head == "" || !usesHead(kept.Revspec) && !kept.EndsInWorktree() {
		return kept, err
	}
	branches, err := repo.Git().BranchesWith(gitstore.Hash(kept.head))
	if err != nil || len(branches) != 1 {
		return kept, unlessMissing(err)
	}
	// Any branch may have been merged into the default one, and deleted.
	usual, err := repo.Git().DefaultBranch()
	if branches[0] != usual {
		kept.Branch = branches[0]
	}
	return kept, unlessMissing(err)
}

// isWrittenHere reports whether a heading that names no person is sure to have been written in this clone.
func isWrittenHere(repo *workspace.Repo, heading review.Heading) (bool, error) {
	if slices.ContainsFunc(heading.Body().Places, repo.Places().HasOriginal) {
		return true, nil
	}
	pulled, err := repo.HasPulled()
	return !pulled, err
}

func isMissing(err error) bool {
	return slices.ContainsFunc([]error{gitstore.ErrNotFound, gitstore.ErrBadRevspec, gitstore.ErrNoWorktree, gitstore.ErrNoDefaultBranch, errUnknownBranch},
		func(target error) bool { return errors.Is(err, target) })
}

func unlessMissing(err error) error {
	if isMissing(err) {
		return nil
	}
	return err
}

// errUnknownBranch is the start of what is said of a change whose branch is not to be found.
var errUnknownBranch = errors.New("this clone does not know the branch")

// orAsAsked is today's change, unless there is nothing in it and there was then.
func (k storedChange) orAsAsked() (Live, error) { return k.todayOr(k.asAsked) }

// todayOr is today's change, unless that is empty or missing and an older one is not.
func (k storedChange) todayOr(older func() (Live, error)) (Live, error) {
	today, todayErr := k.today()
	why := "Today's " + k.Revspec + " is empty"
	if todayErr == nil {
		if empty, err := today.isEmpty(k.repo); err != nil || !empty {
			return today, err
		}
	} else if why = fmt.Sprintf("Today's %s cannot be shown (%v)", k.Revspec, todayErr); !isMissing(todayErr) {
		return Live{}, todayErr
	}
	old, err := older()
	if err != nil {
		return Live{}, err
	}
	empty, err := old.isEmpty(k.repo)
	switch {
	case err != nil || empty && todayErr == nil:
		return today, err
	case empty:
		return Live{}, &unavailableError{todayErr}
	}
	if errors.Is(todayErr, errUnknownBranch) && old.IsLast {
		why = "The branch " + k.Branch + " is not here"
	}
	old.Note = why + ", so this is " + old.Label() + "."
	return old, nil
}

func (k storedChange) today() (Live, error) {
	against, _ := review.CutStaged(k.Revspec)
	tip, isHere, err := k.branchTip()
	if err != nil && (usesHead(against) || k.EndsInWorktree()) {
		return Live{}, err
	}
	sides, err := resolveOn(k.repo, against, k.Branch, tip, isHere)
	if err != nil {
		return Live{}, err
	}
	live := Live{Change: k.Change, Head: review.Hash(cmp.Or(sides.Tip, tip))}
	live.Change.Base, live.Change.Tip = review.Hash(sides.Base), review.Hash(sides.Tip)
	switch {
	case sides.Tip != "" && k.Tip != review.Worktree:
	case k.Owner == "" && !k.EndsInWorktree(): // It was chosen where there is no working tree.
		live.Change.Tip = live.Head
	case isHere && k.isOwn:
		live.Change.Tip, live.Head = review.Worktree, review.Hash(tip)
	default:
		live.Change.Tip, live.Note = cmp.Or(live.Head, live.Change.Base), "This covers only what is committed, because "+k.whyNotHere()+"."
	}
	return live, nil
}

func (k storedChange) whyNotHere() string {
	if !k.isOwn {
		return "any uncommitted edits are in the clone of " + cmp.Or(k.Owner, "its author")
	}
	return cmp.Or(k.Branch, "its branch") + " is not checked out here"
}

// branchTip finds the commit that HEAD stands for today, and says whether that is checked out here.
func (k storedChange) branchTip() (tip gitstore.Hash, isHere bool, _ error) {
	git := k.repo.Git()
	branch, branchErr := git.Branch()
	head, headErr := git.Head()
	if err := cmp.Or(branchErr, headErr); err != nil {
		return "", false, err
	}
	isAnothers := k.Owner != "" && !k.isOwn
	switch {
	case k.Branch == "" && k.Base != "":
		return "", false, fmt.Errorf("%w that it was written on", errUnknownBranch)
	case k.Branch == "" || k.Branch == branch && (!isAnothers || head == ""): // With neither a branch nor a base it was written by hand.
		return head, git.Top() != "", nil
	case len(k.Branch) == len(git.EmptyTree()) && strings.Trim(k.Branch, "0123456789abcdef") == "": // HEAD was detached.
		tip = gitstore.Hash(k.Branch)
		if _, err := git.ReadCommit(tip); err != nil || branch != "" {
			return tip, false, err
		}
		if reached, err := git.Reached([]gitstore.Hash{tip}, []gitstore.Hash{head}); err != nil || len(reached) == 0 {
			return tip, false, err
		}
		return head, git.Top() != "", nil
	}
	tips, err := git.BranchTips(k.Branch)
	if err != nil || len(tips) == 0 {
		return "", false, cmp.Or(err, fmt.Errorf("%w %s; run `git fetch`, once its author has pushed it", errUnknownBranch, k.Branch))
	}
	if !isAnothers || len(tips) == 1 {
		return tips[0], false, nil
	}
	// A copy of a teammate's branch may be behind what they have pushed, or from before their rebase.
	reached, err := git.Reached(tips[1:2], tips[:1])
	if len(reached) == 0 {
		return tips[1], false, err
	}
	return tips[0], false, err
}

// asAsked is the change between the commits that were written down. Uncommitted work
// was never stored, so it is taken from the same working tree, or else from the branch.
func (k storedChange) asAsked() (Live, error) {
	if k.Base == "" {
		return Live{}, &unavailableError{fmt.Errorf("nothing says which commits %s meant", k.Revspec)}
	}
	live := Live{Change: k.Change, Head: k.Tip, AsAsked: true}
	if k.EndsInWorktree() {
		tip, isHere, err := k.branchTip()
		if unlessMissing(err) != nil {
			return Live{}, err
		}
		if k.isOwn && k.repo.Top() != "" && (isHere || k.Branch == "") {
			head, err := k.repo.Git().Head()
			if err != nil {
				return Live{}, err
			}
			live.Head = review.Hash(head)
		} else {
			live.Head = cmp.Or(review.Hash(tip), k.head, k.Base)
			live.Change.Tip = live.Head
		}
	}
	same, err := k.repo.Git().SameFiles(gitstore.Hash(k.Base), gitstore.Hash(cmp.Or(live.Head, k.Base)))
	switch {
	case isMissing(err):
		return Live{}, &unavailableError{err}
	case err == nil && same && k.EndsInWorktree() && !live.Change.EndsInWorktree():
		return Live{}, &unavailableError{errors.New("the change was not committed, and " + k.whyNotHere())}
	}
	return live, err
}

// unavailableError is a change that this clone cannot show, neither today's nor as it was.
type unavailableError struct{ Cause error }

func (e *unavailableError) Error() string { return e.Cause.Error() }
func (e *unavailableError) Unwrap() error { return e.Cause }
