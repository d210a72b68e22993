package github

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"git-ws/review/team/forge"
)

const (
	beginMutation = `mutation Begin($pull: ID!, $commit: GitObjectID, $label: String!, $threads: [DraftPullRequestReviewThread], $viewer: String!) {
	begun: addPullRequestReview(input: {pullRequestId: $pull, commitOID: $commit, body: $label, threads: $threads}) {
		pullRequestReview {
			id
			comments { totalCount }
			pullRequest { reviews(author: $viewer, last: 10) { nodes { id state } } }
		}
	}
}`
	submitMutation = `mutation Submit($review: ID!, $event: PullRequestReviewEvent!, $text: String!) {
	submitted: submitPullRequestReview(input: {pullRequestReviewId: $review, event: $event, body: $text}) { pullRequestReview { state } }
}`
	// batchSize keeps a request well within the ten seconds that GitHub gives it.
	batchSize = 10
)

var events = map[forge.Verdict]string{"": "COMMENT", forge.Commented: "COMMENT", forge.Approved: "APPROVE", forge.ChangesRequested: "REQUEST_CHANGES"}

// begunReview is a pending one, as it was made.
type begunReview struct {
	ID          forge.ID
	Comments    struct{ TotalCount int }
	PullRequest struct{ Reviews struct{ Nodes []comment } }
}

// Submit fills a pending review, which nobody else sees, and publishes all of it with its last request.
// A thread that GitHub drops, as it may for a line that its diff does not show, goes in the review's text.
func (f *Forge) Submit(ctx context.Context, pull forge.PullRequest, review forge.Submission) error {
	if err := f.clearPending(ctx, pull); err != nil {
		return err
	}
	drafts := []draft{}
	for _, t := range review.Threads {
		if t.At.Line > 0 {
			drafts = append(drafts, draftOnLines(t))
		}
	}
	given := variables{"pull": pull.ID, "label": labelFor(review), "threads": drafts, "viewer": pull.Viewer.Login}
	if review.Commit != "" {
		given["commit"] = review.Commit
	}
	reply, err := ask[struct {
		Begun struct{ PullRequestReview *begunReview }
	}](ctx, f, beginMutation, given)
	if err != nil {
		return err
	}
	begun := reply.Begun.PullRequestReview
	if begun == nil {
		return f.garbled(errors.New("it began no review"))
	}
	err = f.finish(ctx, pull, review, *begun, begun.Comments.TotalCount < len(drafts))
	_, limited := errors.AsType[*forge.RateLimitError](err)
	if err == nil || limited || errors.Is(err, forge.ErrUnavailable) || ctx.Err() != nil {
		return err // What is left pending is cleared by the next Submit.
	}
	return errors.Join(err, f.discard(ctx, begun.ID))
}

func (f *Forge) finish(ctx context.Context, pull forge.PullRequest, review forge.Submission, begun begunReview, short bool) error {
	// While this review is pending the account can submit no other, so a look now rules out a double post.
	for _, other := range begun.PullRequest.Reviews.Nodes {
		if err := pull.CheckNotOvertaken(other.ID); err != nil && other.State != pending {
			return err
		}
	}
	added, err := f.addEach(ctx, begun.ID, review)
	if err != nil {
		return err
	}
	text := review.Text
	if short || !added {
		if text, err = f.withDropped(ctx, pull, review, begun.ID); err != nil {
			return err
		}
	}
	reply, err := ask[struct {
		Submitted struct{ PullRequestReview comment }
	}](ctx, f, submitMutation, variables{"review": begun.ID, "event": events[review.Verdict], "text": text})
	if _, submitted := verdicts[reply.Submitted.PullRequestReview.State]; err == nil && !submitted {
		return f.garbled(errors.New("the review is not submitted"))
	}
	return err
}

// addEach adds what a review cannot be begun with: threads on whole files, and replies. It says whether all went in.
func (f *Forge) addEach(ctx context.Context, id forge.ID, review forge.Submission) (all bool, _ error) {
	var batches []*batch
	next := func() *batch {
		if len(batches) == 0 || len(batches[len(batches)-1].fields) == batchSize {
			batches = append(batches, &batch{})
		}
		return batches[len(batches)-1]
	}
	for _, t := range review.Threads {
		if t.At.Line == 0 {
			b := next()
			b.add(fmt.Sprintf(`addPullRequestReviewThread(input: %s) { made: thread { id } }`,
				b.variable("AddPullRequestReviewThreadInput!", draft{Review: id, SubjectType: wholeFile, Path: t.At.Path, Body: t.Text})))
		}
	}
	for _, r := range review.Replies {
		b := next()
		b.add(fmt.Sprintf(`addPullRequestReviewThreadReply(input: {pullRequestReviewId: %s, pullRequestReviewThreadId: %s, body: %s}) { made: comment { id } }`,
			b.variable("ID!", id), b.variable("ID!", r.Thread), b.variable("String!", r.Text)))
	}
	all = true
	for _, b := range batches {
		reply, err := ask[map[string]struct{ Made struct{ ID forge.ID } }](ctx, f, b.text("mutation Add"), b.given)
		if err != nil {
			return false, err
		}
		for field := range b.fields {
			all = all && reply[alias(field)].Made.ID != ""
		}
	}
	return all, nil
}

// withDropped returns a review's text, and under it the threads that are not in the pending review.
func (f *Forge) withDropped(ctx context.Context, pull forge.PullRequest, review forge.Submission, id forge.ID) (string, error) {
	held, err := f.digestsIn(ctx, id)
	if err != nil {
		return "", err
	}
	take := func(text string) bool {
		i := slices.Index(held, digest(text))
		if i >= 0 {
			held = slices.Delete(held, i, i+1)
		}
		return i >= 0
	}
	for _, r := range review.Replies {
		if !take(r.Text) {
			return "", fmt.Errorf("%s dropped a reply without saying why, so nothing was posted; is the conversation at %s locked?", f.site.Host, pull.URL)
		}
	}
	text := review.Text
	for _, t := range review.Threads {
		if !take(t.Text) {
			text = under(text, t)
		}
	}
	return text, nil
}

// under returns a review's text with a thread added to it.
func under(text string, t forge.NewThread) string {
	fence := strings.Repeat("`", strings.Count(t.At.Path, "`")+1)
	place := fence + " " + strings.Join(strings.Fields(t.At.Path), " ") + " " + fence
	switch {
	case t.At.EndLine > t.At.Line:
		place += fmt.Sprintf(", lines %d to %d", t.At.Line, t.At.EndLine)
	case t.At.Line > 0:
		place += fmt.Sprintf(", line %d", t.At.Line)
	}
	if t.At.Side == forge.Old && t.At.Line > 0 {
		place += " before the change"
	}
	return strings.TrimLeft(fmt.Sprintf("%s\n\nOn %s:\n\n%s", text, place, t.Text), "\n")
}

// SetResolved does no harm to a thread that is so already.
func (f *Forge) SetResolved(ctx context.Context, _ forge.PullRequest, thread forge.ID, resolved bool) error {
	field := "unresolveReviewThread"
	if resolved {
		field = "resolveReviewThread"
	}
	_, err := ask[struct{}](ctx, f, `mutation Resolve($thread: ID!) { `+field+`(input: {threadId: $thread}) { clientMutationId } }`, variables{"thread": thread})
	return err
}
