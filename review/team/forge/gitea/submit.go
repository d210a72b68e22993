package gitea

import (
	"context"
	"errors"
	"fmt"
	"slices"

	sdk "code.gitea.io/sdk/gitea"

	"git-ws/review/team/forge"
)

// Submit posts a reply as a comment on its thread's line, under the number that the line had then:
// that is how the Files tab puts it in the conversation.
func (f *Forge) Submit(ctx context.Context, pull forge.PullRequest, review forge.Submission) error {
	options := sdk.CreatePullReviewOptions{State: sdk.ReviewStateComment, CommitID: review.Commit, Body: review.Text}
	for state, verdict := range verdicts {
		if verdict == review.Verdict {
			options.State = state
		}
	}
	for _, reply := range review.Replies {
		i := slices.IndexFunc(pull.Threads, func(thread forge.Thread) bool { return thread.ID == reply.Thread })
		if i < 0 {
			return fmt.Errorf("%s has no thread %s to reply to", pull.URL, reply.Thread)
		}
		options.Comments = append(options.Comments, commentAt(pull.Threads[i].At, replyLabel(pull.Threads[i])+reply.Text))
	}
	for _, thread := range review.Threads {
		options.Comments = append(options.Comments, commentAt(thread.At, startLabel()+thread.Text))
	}
	api, err := f.api(ctx)
	if err != nil {
		return err
	}
	if err := f.makeWay(api, pull); err != nil {
		return err
	}
	_, response, err := api.CreatePullReview(f.repository.Owner, f.repository.Name, int64(pull.Number), options)
	return f.failure(response, err)
}

func commentAt(at forge.Lines, body string) sdk.CreatePullReviewComment {
	line := int64(at.Line)
	if at.Side == forge.Old {
		return sdk.CreatePullReviewComment{Path: at.Path, Body: body, OldLineNum: line}
	}
	return sdk.CreatePullReviewComment{Path: at.Path, Body: body, NewLineNum: line}
}

// makeWay must come first, because Gitea publishes an account's pending review with its next one.
// Gitea leaves one when a request is cut off, since it stores a review's comments one by one.
// It also takes a last look for a push from another clone, which the API has no way to lock out.
func (f *Forge) makeWay(api *sdk.Client, pull forge.PullRequest) error {
	reviews, err := f.reviews(api, pull.Number)
	if err != nil {
		return err
	}
	for _, review := range reviews {
		if !accountOf(review.Reviewer).Is(pull.Viewer) { // An administrator is shown everyone's pending reviews.
			continue
		}
		if _, isSubmitted := verdicts[review.State]; isSubmitted {
			if err := pull.CheckNotOvertaken(reviewID(review)); err != nil {
				return err
			}
		}
		if review.State != sdk.ReviewStatePending {
			continue
		}
		comments, err := f.commentsOnCode(api, pull.Number, review)
		if err != nil {
			return err
		}
		if review.Body != "" || slices.ContainsFunc(comments, func(comment *sdk.PullReviewComment) bool { return !label.MatchString(comment.Body) }) {
			return fmt.Errorf("you have begun a review at %s/files, which Gitea would publish with this one; submit it or delete its comments first", pull.URL)
		}
		if response, err := api.DeletePullReview(f.repository.Owner, f.repository.Name, int64(pull.Number), review.ID); err != nil {
			return f.failure(response, err)
		}
	}
	return nil
}

// SetResolved is not supported: only Gitea's page can do it.
func (f *Forge) SetResolved(context.Context, forge.PullRequest, forge.ID, bool) error {
	return errors.ErrUnsupported
}
