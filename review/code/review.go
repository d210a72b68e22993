package code

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"git-ws/gitstore"
	"git-ws/review"
	"git-ws/review/workspace"
)

// DefaultRevspec is what to review when nothing else is said: all since the
// branch left the default branch or, on that one, what is uncommitted.
func DefaultRevspec(repo *workspace.Repo) (string, error) {
	git := repo.Git()
	branch, branchErr := git.Branch()
	head, headErr := git.Head()
	if err := cmp.Or(branchErr, headErr); err != nil || head == "" {
		return "HEAD", err
	}
	usual, err := git.DefaultBranch()
	switch {
	case err != nil:
		return "", fmt.Errorf("%w; name the one that the work started from, as in `git ws review BRANCH...`", err)
	case usual == branch:
		return "HEAD", nil
	}
	return usual + "...", nil
}

// DefaultElsewhere is the default change of a workspace that belongs to a branch which is
// neither the default one nor being worked on. For any other, or for nil, it is the zero Change.
func DefaultElsewhere(repo *workspace.Repo, snapshot *workspace.Snapshot) (review.Change, error) {
	if snapshot == nil || snapshot.Name == "" {
		return review.Change{}, nil
	}
	if foreign, err := repo.Workspace(snapshot.Name).IsForeign(); err != nil || !foreign {
		return review.Change{}, err
	}
	usual, err := repo.Git().DefaultBranch()
	if err != nil || usual == string(snapshot.Name) {
		return review.Change{}, unlessMissing(err)
	}
	email, err := repo.Email()
	return review.Change{Revspec: usual + "...", Branch: string(snapshot.Name), Owner: email}, err
}

// HasReview reports whether a workspace, which may be nil, says which change it is about.
func HasReview(snapshot *workspace.Snapshot) bool {
	return snapshot != nil && cmp.Or(snapshot.Reviewed().Revspec, snapshot.Review().Revspec) != ""
}

// ReviewIn returns the change under review, today's. The snapshot is nil if there is no workspace.
// In one that remembers none it is the default, of the branch that the workspace belongs to.
func ReviewIn(repo *workspace.Repo, snapshot *workspace.Snapshot) (Live, error) {
	kept := storedChange{repo: repo}
	var finished review.Reviewed
	var err error
	if HasReview(snapshot) {
		finished = snapshot.Reviewed()
		kept.Change = cmp.Or(finished.Change, snapshot.Review())
	} else if kept.Change, err = DefaultElsewhere(repo, snapshot); err != nil {
		return Live{}, err
	} else if kept.Revspec == "" {
		revspec, err := DefaultRevspec(repo)
		if err != nil {
			return Live{}, err
		}
		return LiveOf(repo, revspec)
	}
	email, err := repo.Email()
	if err != nil {
		return Live{}, err
	}
	kept.isOwn = strings.EqualFold(kept.Owner, email)
	if kept.Base == kept.Tip { // With no commit of its own, then or since, it has nothing to fall back on.
		if today, err := kept.today(); kept.target() == "" || err == nil && today.Head == kept.Tip {
			return today, err
		}
	}
	return kept.todayOr(func() (Live, error) {
		sides, err := kept.lastSides(finished, !snapshot.HasFinish())
		if err != nil {
			return Live{}, err
		} else if sides == (gitstore.Range{}) {
			return kept.asChosen()
		}
		last := Live{Change: kept.Change, Head: review.Hash(sides.Tip), AsAsked: true, IsLast: true}
		last.Change.Base, last.Change.Tip = review.Hash(sides.Base), last.Head
		return last, nil
	})
}

// asChosen is the change under review with the commits that were written down or, without those, today's for what that is worth.
func (k storedChange) asChosen() (Live, error) {
	live, err := k.asAsked()
	if _, lacksOld := errors.AsType[*unavailableError](err); lacksOld {
		return k.today()
	}
	return live, err
}

// ToRemember is the change as a workspace keeps it, when it is to be the one under review.
func (l Live) ToRemember() review.Change {
	change := l.Change
	change.Tip = cmp.Or(l.Head, change.Base)
	return change
}

// MaxCommits is how many of a change's commits are listed. They are the newest.
const MaxCommits = 1000

// Commit is one step of a change: a commit, or what is uncommitted.
type Commit struct {
	// Hash is [review.Worktree] for what is uncommitted.
	Hash review.Hash
	// Subject is the first line of the message, and Body the rest.
	Subject, Body string
	Author        review.Person
	At            time.Time
	// Change is what this step alone did. A merge is compared with its first parent.
	Change review.Change
}

// Commits returns the commits of the change, oldest first.
func (l Live) Commits(repo *workspace.Repo) ([]Commit, error) {
	found, err := repo.Git().CommitsBetween(gitstore.Hash(l.Change.Base), gitstore.Hash(l.Head), MaxCommits)
	if err != nil {
		return nil, err
	}
	commits := make([]Commit, len(found))
	for i, commit := range found {
		subject, body, _ := strings.Cut(strings.TrimSpace(commit.Message), "\n")
		change := review.Change{Revspec: fmt.Sprintf("%.12s^!", commit.Hash), Base: review.Hash(repo.Git().EmptyTree()), Tip: review.Hash(commit.Hash)}
		if len(commit.Parents) > 0 {
			change.Base = review.Hash(commit.Parents[0])
		}
		if len(commit.Parents) > 1 {
			change.Revspec = fmt.Sprintf("%.12s^-", commit.Hash)
		}
		commits[i] = Commit{change.Tip, subject, strings.TrimSpace(body), review.Person(commit.Author), commit.Authored, change}
	}
	return commits, nil
}

// Steps returns the commits of the change, and then what is uncommitted in it, if anything is.
func (l Live) Steps(repo *workspace.Repo) ([]Commit, error) {
	steps, err := l.Commits(repo)
	if err != nil || !l.Change.EndsInWorktree() {
		return steps, err
	}
	last := Commit{Hash: review.Worktree, Subject: "Uncommitted", Change: l.Change}
	last.Change.Revspec, last.Change.Base = "HEAD", cmp.Or(l.Head, l.Change.Base)
	if l.Change.IsStaged() {
		last.Subject, last.Change.Revspec = "Staged", review.Staged
	}
	files, err := ListFiles(repo, last.Change)
	if len(files) > 0 {
		steps = append(steps, last)
	}
	return steps, err
}
