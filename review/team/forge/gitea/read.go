package gitea

import (
	"context"
	"fmt"

	sdk "code.gitea.io/sdk/gitea"

	"git-ws/review/team/forge"
)

// Find goes through the open pull requests: the API can look one up only by its base too.
func (f *Forge) Find(ctx context.Context, head forge.Repository, branch string) (forge.Number, error) {
	api, err := f.api(ctx)
	if err != nil {
		return 0, err
	}
	pulls, err := all(f, func(pull *sdk.PullRequest) int64 { return pull.ID },
		func(page sdk.ListOptions) ([]*sdk.PullRequest, *sdk.Response, error) {
			return api.ListRepoPullRequests(f.repository.Owner, f.repository.Name, sdk.ListPullRequestsOptions{ListOptions: page, State: sdk.StateOpen})
		})
	if err != nil {
		return 0, err
	}
	for _, pull := range pulls {
		if from := branchOf(pull.Head); from.Name == branch && from.Repository.Is(head) {
			return forge.Number(pull.Index), nil
		}
	}
	return 0, forge.NoneOpen(f.repository, head, branch)
}

// branchOf leaves the repository empty if it was a fork that has been deleted.
func branchOf(end *sdk.PRBranchInfo) forge.Branch {
	if end == nil {
		return forge.Branch{}
	}
	branch := forge.Branch{Name: end.Name, Commit: end.Sha}
	if end.Repository != nil && end.Repository.Owner != nil {
		branch.Repository = forge.Repository{Owner: end.Repository.Owner.UserName, Name: end.Repository.Name}
	}
	return branch
}

// Read takes four requests, one for each further page of reviews, and one for each review that has comments on code.
func (f *Forge) Read(ctx context.Context, number forge.Number, progress func(threads int)) (forge.PullRequest, error) {
	api, err := f.api(ctx)
	if err != nil {
		return forge.PullRequest{}, err
	}
	viewer, response, err := api.GetMyUserInfo()
	if err != nil {
		return forge.PullRequest{}, f.failure(response, err)
	}
	got, response, err := api.GetPullRequest(f.repository.Owner, f.repository.Name, int64(number))
	if err != nil {
		return forge.PullRequest{}, f.failure(response, err)
	}
	pull := forge.PullRequest{
		ID: idOf(got.ID), Number: number, Title: got.Title, URL: got.HTMLURL, Open: got.State == sdk.StateOpen,
		Author: accountOf(got.Poster), Viewer: accountOf(viewer),
		Base: branchOf(got.Base), Head: branchOf(got.Head), HeadRef: fmt.Sprintf("refs/pull/%d/head", number),
		FilesURL: f.site.JoinPath(f.repository.Owner, f.repository.Name, "src/commit").String() + "/",
		// Its Files tab would repeat a comment with no line on every changed one.
		Lacks: forge.Lacks{Resolving: true, Ranges: true, WholeFiles: true},
	}
	if got.HasMerged && got.MergeBase != "" {
		pull.Base.Commit = got.MergeBase // The branch has the head in it by now.
	}
	if err := f.readReviews(api, &pull, progress); err != nil {
		return forge.PullRequest{}, err
	}
	if pull.Comments, err = f.comments(api, number); err != nil {
		return forge.PullRequest{}, err
	}
	return pull, nil
}

var verdicts = map[sdk.ReviewStateType]forge.Verdict{
	sdk.ReviewStateComment:        forge.Commented,
	sdk.ReviewStateApproved:       forge.Approved,
	sdk.ReviewStateRequestChanges: forge.ChangesRequested,
}

func (f *Forge) readReviews(api *sdk.Client, pull *forge.PullRequest, progress func(threads int)) error {
	reviews, err := f.reviews(api, pull.Number)
	if err != nil {
		return err
	}
	var threads threads
	for _, review := range reviews {
		verdict, submitted := verdicts[review.State]
		if !submitted {
			continue
		}
		if review.Dismissed && verdict != forge.Commented {
			verdict = forge.Dismissed
		}
		pull.Reviews = append(pull.Reviews, forge.Review{Verdict: verdict, Commit: review.CommitID, Comment: forge.Comment{
			ID: reviewID(review), Author: accountOf(review.Reviewer), Text: review.Body, URL: review.HTMLURL, At: review.Submitted,
		}})
		comments, err := f.commentsOnCode(api, pull.Number, review)
		if err != nil {
			return err
		}
		threads.addReview(review, comments)
		if progress != nil && len(comments) > 0 {
			progress(len(threads.list))
		}
	}
	pull.Threads = threads.finish()
	return nil
}

// reviewID differs from that of every comment, which Gitea counts apart.
func reviewID(review *sdk.PullReview) forge.ID { return "review-" + idOf(review.ID) }

func (f *Forge) reviews(api *sdk.Client, number forge.Number) ([]*sdk.PullReview, error) {
	return all(f, func(review *sdk.PullReview) int64 { return review.ID },
		func(page sdk.ListOptions) ([]*sdk.PullReview, *sdk.Response, error) {
			return api.ListPullReviews(f.repository.Owner, f.repository.Name, int64(number), sdk.ListPullReviewsOptions{ListOptions: page})
		})
}

// commentsOnCode come all at once, in no order.
func (f *Forge) commentsOnCode(api *sdk.Client, number forge.Number, review *sdk.PullReview) ([]*sdk.PullReviewComment, error) {
	if review.CodeCommentsCount == 0 {
		return nil, nil
	}
	comments, response, err := api.ListPullReviewComments(f.repository.Owner, f.repository.Name, int64(number), review.ID)
	return comments, f.failure(response, err)
}

func (f *Forge) comments(api *sdk.Client, number forge.Number) ([]forge.Comment, error) {
	got, err := all(f, func(comment *sdk.Comment) int64 { return comment.ID },
		func(page sdk.ListOptions) ([]*sdk.Comment, *sdk.Response, error) {
			return api.ListIssueComments(f.repository.Owner, f.repository.Name, int64(number), sdk.ListIssueCommentOptions{ListOptions: page})
		})
	var comments []forge.Comment
	for _, comment := range got {
		comments = append(comments, forge.Comment{
			ID: idOf(comment.ID), Author: accountOf(comment.Poster), Text: comment.Body, URL: comment.HTMLURL, At: comment.Created,
		})
	}
	return comments, err
}
