package code

import (
	"cmp"
	"fmt"

	"git-ws/gitstore"
	"git-ws/review"
	"git-ws/review/workspace"
)

// Live is a change with its two sides resolved in this clone: as its revspec means today, unless AsAsked is set.
type Live struct {
	// Change has the two sides.
	Change review.Change
	// Head is its last commit: its tip, or the one under the working tree. It is "" before the first commit.
	Head review.Hash
	// AsAsked means that it is not today's, but what the revspec meant when it was written.
	AsAsked bool
	// IsLast means that it is instead the change under review as it last stood, before it was merged.
	IsLast bool
	// Note says why it is not what was asked for, or what it leaves out.
	Note string
}

// Label names the change. Only today's goes by its revspec alone.
func (l Live) Label() string {
	switch {
	case !l.AsAsked:
		return l.Change.Revspec
	case l.IsLast:
		return fmt.Sprintf("%s as it last stood, at %.12s", l.Change.Revspec, l.Change.Tip)
	case l.Change.EndsInWorktree():
		return fmt.Sprintf("%s as asked, from %.12s to the working tree", l.Change.Revspec, l.Change.Base)
	}
	return fmt.Sprintf("%s as asked, at %.12s", l.Change.Revspec, l.Change.Tip)
}

// Caption is what to say above a diff that is not simply what its revspec means here and now, or else "".
func (l Live) Caption() string {
	if l.AsAsked && l.Note == "" {
		return "This is " + l.Label() + "."
	}
	return l.Note
}

// LiveOf returns what a revspec means here and now.
func LiveOf(repo *workspace.Repo, revspec string) (Live, error) {
	against, staged := review.CutStaged(revspec)
	change, err := repo.Places().Change(against)
	if err != nil {
		return Live{}, err
	}
	if staged && !change.EndsInWorktree() {
		return Live{}, fmt.Errorf("%w: what is staged is compared with one commit, and %s names two", workspace.ErrBadRevspec, against)
	}
	change.Revspec = revspec
	if change, err = onThisBranch(repo, change); err != nil || !change.EndsInWorktree() {
		return Live{Change: change, Head: change.Tip}, err
	}
	head, err := repo.Git().Head()
	return Live{Change: change, Head: review.Hash(head)}, err
}

// onThisBranch records what HEAD and the working tree mean in a change that was resolved just now.
func onThisBranch(repo *workspace.Repo, change review.Change) (_ review.Change, err error) {
	if change.Tip == review.Worktree {
		if change.Owner, err = repo.Email(); err != nil {
			return change, err
		}
	} else if !usesHead(change.Revspec) {
		return change, nil
	}
	if change.Branch, err = repo.Git().Branch(); err != nil || change.Branch != "" {
		return change, err
	}
	head, err := repo.Git().Head()
	change.Branch = string(head)
	return change, err
}

// isEmpty looks at the working tree only if no commit of the change has anything in it.
func (l Live) isEmpty(repo *workspace.Repo) (bool, error) {
	same, err := repo.Git().SameFiles(gitstore.Hash(l.Change.Base), gitstore.Hash(cmp.Or(l.Head, l.Change.Base)))
	if err != nil || !same || !l.Change.EndsInWorktree() {
		return same, err
	}
	files, err := ListFiles(repo, l.Change)
	return len(files) == 0, err
}
