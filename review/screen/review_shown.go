package screen

import (
	"fmt"
	"slices"

	"git-ws/review"
	"git-ws/review/code"
)

// QueryAbout is what a heading's diff key opens: the work of a finished question, or else the heading's
// change or proposal, or else the change under review.
func QueryAbout(heading review.Heading) ReviewQuery {
	query := code.Query{Heading: heading.ID(), Review: !code.HasDiff(heading) || heading.ToursReview(), Scope: code.WholeChange}
	if heading.State() == review.Closing && code.HasWork(heading) {
		query.Scope = code.WorkDone
	}
	return ReviewQuery{Query: query}
}

// ScopesOf lists what can be shown of a heading, in the order in which a key goes through it. The first is today's change.
func ScopesOf(heading review.Heading) []code.Scope {
	scopes := []code.Scope{code.WholeChange}
	if len(heading.Top().Outline().Places) > 0 {
		scopes = append(scopes, code.SinceAsked)
	}
	if code.HasWork(heading.Top()) {
		scopes = append(scopes, code.WorkDone)
	}
	if code.HasDiff(heading) && heading.Proposal() == nil {
		scopes = append(scopes, code.WhenAsked)
	}
	return scopes
}

// NextScope returns the query for the next of [ScopesOf] the query's heading.
func (q ReviewQuery) NextScope(heading review.Heading) ReviewQuery {
	scopes := ScopesOf(heading)
	q.Scope, q.Commit = scopes[wrap(max(slices.Index(scopes, q.Scope), 0)+1, len(scopes))], ""
	return q
}

// Title says what is shown. The label says of which change.
func (r *Review) Title() string {
	switch {
	case r.Step != nil && r.Step.Hash == review.Worktree:
		return r.Step.Subject
	case r.Step != nil:
		commits := slices.DeleteFunc(slices.Clone(r.Steps), func(step code.Commit) bool { return step.Hash == review.Worktree })
		return fmt.Sprintf("Commit %d of %d", 1+slices.IndexFunc(commits, func(step code.Commit) bool { return step.Hash == r.Commit }), len(commits))
	case r.Scope == code.SinceAsked:
		return "Since it was asked"
	case r.Scope == code.WorkDone:
		return "The work"
	case r.Uncommitted:
		return "Uncommitted"
	}
	return "Whole change"
}

// IsProposal reports whether the files are those of a proposal.
func (r *Review) IsProposal() bool { return r.isProposal }

// IsOutdated reports whether the review's heading has come to name another change or proposal.
func (r *Review) IsOutdated(heading review.Heading) bool { return r.named != code.NamedBy(heading) }

// IsUnderReview reports whether this is all of the change under review, which is what an approval is of.
func (r *Review) IsUnderReview() bool {
	return r.Review && !r.preloaded && r.Step == nil
}
