package github

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"git-ws/review/team/forge"
)

type repository struct {
	Name  string
	Owner struct{ Login string }
}

// named is empty for a fork that has been deleted.
func (r repository) named() forge.Repository {
	return forge.Repository{Owner: r.Owner.Login, Name: r.Name}
}

const findQuery = `query Find($owner: String!, $name: String!, $branch: String!, $after: String) {
	repository(owner: $owner, name: $name) {
		pullRequests(headRefName: $branch, states: [OPEN], first: 100, after: $after) {
			` + pageInfo + `
			nodes { number headRepository { name owner { login } } }
		}
	}
}`

// Find tells apart the forks that have a branch of the same name.
func (f *Forge) Find(ctx context.Context, head forge.Repository, branch string) (forge.Number, error) {
	type candidate struct {
		Number         forge.Number
		HeadRepository repository
	}
	var pulls list[candidate]
	for !pulls.done {
		reply, err := ask[struct {
			Repository struct{ PullRequests *page[candidate] }
		}](ctx, f, findQuery, variables{"owner": f.repository.Owner, "name": f.repository.Name, "branch": branch, "after": pulls.after})
		if err != nil {
			return 0, err
		}
		if err := pulls.add(reply.Repository.PullRequests); err != nil {
			return 0, f.garbled(err)
		}
		for _, pull := range pulls.nodes {
			if pull.HeadRepository.named().Is(head) {
				return pull.Number, nil
			}
		}
	}
	return 0, forge.NoneOpen(f.repository, head, branch)
}

const (
	author        = `author { login ... on User { name } }`
	commentFields = `id body url createdAt ` + author
	threadPage    = pageInfo + ` nodes { state ` + commentFields + ` }`

	// readQuery gets the next page of each list that has one. Only a thread's first comment is asked for the hunk.
	readQuery = `query Read($owner: String!, $name: String!, $number: Int!,
		$threads: Boolean!, $afterThread: String, $reviews: Boolean!, $afterReview: String, $comments: Boolean!, $afterComment: String) {
	viewer { login name }
	repository(owner: $owner, name: $name) {
		pullRequest(number: $number) {
			id title url state ` + author + `
			baseRefName baseRefOid baseRepository { name owner { login } }
			headRefName headRefOid headRepository { name owner { login } }
			reviewThreads(first: 100, after: $afterThread) @include(if: $threads) {
				` + pageInfo + `
				nodes {
					id path subjectType isOutdated isResolved
					diffSide startDiffSide line startLine originalLine originalStartLine
					start: comments(first: 1) { nodes { diffHunk commit { oid } originalCommit { oid } } }
					comments(first: 100) { ` + threadPage + ` }
				}
			}
			reviews(first: 100, after: $afterReview) @include(if: $reviews) {
				` + pageInfo + `
				nodes { state submittedAt commit { oid } ` + commentFields + ` }
			}
			comments(first: 100, after: $afterComment) @include(if: $comments) {
				` + pageInfo + `
				nodes { ` + commentFields + ` }
			}
		}
	}
}`
)

// state is that of a pull request, a review or a comment.
type state string

const (
	open    state = "OPEN"
	pending state = "PENDING"
)

var verdicts = map[state]forge.Verdict{
	"COMMENTED": forge.Commented, "APPROVED": forge.Approved, "CHANGES_REQUESTED": forge.ChangesRequested, "DISMISSED": forge.Dismissed,
}

type commit struct{ OID string }

type comment struct {
	ID        forge.ID
	State     state
	Body, URL string
	CreatedAt time.Time
	Author    forge.Account
}

func (c comment) said() forge.Comment {
	return forge.Comment{ID: c.ID, Author: c.Author, Text: c.Body, URL: c.URL, At: c.CreatedAt}
}

type review struct {
	comment
	SubmittedAt time.Time
	Commit      commit
}

type pullRequest struct {
	ID                             forge.ID
	Title, URL                     string
	State                          state
	Author                         forge.Account
	BaseRefName, BaseRefOID        string
	HeadRefName, HeadRefOID        string
	BaseRepository, HeadRepository repository
	ReviewThreads                  *page[thread]
	Reviews                        *page[review]
	Comments                       *page[comment]
}

// Read takes one request for each hundred of the longest list, and more only for threads of over a hundred comments.
func (f *Forge) Read(ctx context.Context, number forge.Number, progress func(threads int)) (pull forge.PullRequest, err error) {
	var (
		threads  list[thread]
		reviews  list[review]
		comments list[comment]
	)
	for !threads.done || !reviews.done || !comments.done {
		reply, err := ask[struct {
			Viewer     forge.Account
			Repository struct{ PullRequest *pullRequest }
		}](ctx, f, readQuery, variables{
			"owner": f.repository.Owner, "name": f.repository.Name, "number": number,
			"threads": !threads.done, "afterThread": threads.after,
			"reviews": !reviews.done, "afterReview": reviews.after,
			"comments": !comments.done, "afterComment": comments.after,
		})
		if err != nil {
			return forge.PullRequest{}, err
		}
		got := reply.Repository.PullRequest
		if got == nil {
			return forge.PullRequest{}, fmt.Errorf("%w has the number %d in %s", forge.ErrNoPullRequest, number, f.repository)
		}
		if err := errors.Join(threads.add(got.ReviewThreads), reviews.add(got.Reviews), comments.add(got.Comments)); err != nil {
			return forge.PullRequest{}, f.garbled(err)
		}
		pull = forge.PullRequest{
			ID: got.ID, Number: number, Title: got.Title, URL: got.URL, Open: got.State == open, Author: got.Author, Viewer: reply.Viewer,
			Base:     forge.Branch{Repository: got.BaseRepository.named(), Name: got.BaseRefName, Commit: got.BaseRefOID},
			Head:     forge.Branch{Repository: got.HeadRepository.named(), Name: got.HeadRefName, Commit: got.HeadRefOID},
			HeadRef:  fmt.Sprintf("refs/pull/%d/head", number),
			FilesURL: f.site.JoinPath(f.repository.Owner, f.repository.Name, "blob").String() + "/",
		}
		if progress != nil && got.ReviewThreads != nil && len(got.ReviewThreads.Nodes) > 0 {
			progress(len(threads.nodes))
		}
	}
	if pull.Threads, err = f.wholeThreads(ctx, threads.nodes); err != nil {
		return forge.PullRequest{}, err
	}
	for _, r := range reviews.nodes {
		if verdict, submitted := verdicts[r.State]; submitted {
			said := r.said()
			said.Text, said.At = pendingLabel.ReplaceAllString(said.Text, ""), r.SubmittedAt
			pull.Reviews = append(pull.Reviews, forge.Review{Comment: said, Verdict: verdict, Commit: r.Commit.OID})
		}
	}
	for _, c := range comments.nodes {
		pull.Comments = append(pull.Comments, c.said())
	}
	return pull, nil
}

// wholeThreads reads the rest of the long ones, many at once, and leaves out what is not submitted.
func (f *Forge) wholeThreads(ctx context.Context, threads []thread) (whole []forge.Thread, _ error) {
	comments := make([]list[comment], len(threads))
	var long []int
	for i, t := range threads {
		if err := comments[i].add(t.Comments); err != nil {
			return nil, f.garbled(err)
		}
		long = append(long, i)
	}
	for {
		if long = slices.DeleteFunc(long, func(i int) bool { return comments[i].done }); len(long) == 0 {
			break
		}
		var b batch
		asked := long[:min(len(long), 100)]
		for _, i := range asked {
			b.add(fmt.Sprintf(`node(id: %s) { ... on PullRequestReviewThread { comments(first: 100, after: %s) { %s } } }`,
				b.variable("ID!", threads[i].ID), b.variable("String", comments[i].after), threadPage))
		}
		reply, err := ask[map[string]struct{ Comments *page[comment] }](ctx, f, b.text("query ReadLongThreads"), b.given)
		if err != nil {
			return nil, err
		}
		for field, i := range asked {
			if err := comments[i].add(reply[alias(field)].Comments); err != nil {
				return nil, f.garbled(err)
			}
		}
	}
	for i, t := range threads {
		if made := t.with(comments[i].nodes); len(made.Comments) > 0 {
			whole = append(whole, made)
		}
	}
	return whole, nil
}
