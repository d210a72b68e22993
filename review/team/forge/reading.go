package forge

import (
	"fmt"
	"slices"
	"strings"
)

// Is reports whether two are the same account. A deleted one is nobody's.
func (a Account) Is(other Account) bool {
	return a.Login != "" && strings.EqualFold(a.Login, other.Login)
}

// Is compares names as a forge does.
func (r Repository) Is(other Repository) bool {
	return strings.EqualFold(r.Owner, other.Owner) && strings.EqualFold(r.Name, other.Name)
}

func (r Repository) String() string { return r.Owner + "/" + r.Name }

// AllComments are those on no code, in threads and on reviews, oldest first.
func (p PullRequest) AllComments() []Comment {
	comments := slices.Clone(p.Comments)
	for _, thread := range p.Threads {
		comments = append(comments, thread.Comments...)
	}
	for _, review := range p.Reviews {
		comments = append(comments, review.Comment)
	}
	slices.SortStableFunc(comments, func(a, b Comment) int { return a.At.Compare(b.At) })
	return comments
}

// LatestVerdict is the last review in which an account gave one, or zero.
func (p PullRequest) LatestVerdict(by Account) (latest Review) {
	for _, review := range p.Reviews {
		if review.Author.Login == by.Login && review.Verdict != Commented && !review.At.Before(latest.At) {
			latest = review
		}
	}
	return latest
}

// CheckNotOvertaken is given a review that the viewer has submitted. It refuses one that has come since the
// pull request was read, which another clone may have filled with the same words.
func (p PullRequest) CheckNotOvertaken(by ID) error {
	if slices.ContainsFunc(p.Reviews, func(known Review) bool { return known.ID == by }) {
		return nil
	}
	return fmt.Errorf("another review of yours has just arrived at %s, so this one was not posted; push again", p.URL)
}
