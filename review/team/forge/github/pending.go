package github

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"git-ws/review/team/forge"
)

// pendingLabel is the text of a review from here until it is submitted. It lists the comments that
// are to go in, because GitHub's page adds a person's own to whatever review of theirs is pending.
var pendingLabel = regexp.MustCompile(`^<!-- git-ws-pending((?: [0-9a-f]{8})*) -->\s*`)

func labelFor(review forge.Submission) string {
	words := []string{"<!-- git-ws-pending"}
	for _, t := range review.Threads {
		words = append(words, digest(t.Text))
	}
	for _, r := range review.Replies {
		words = append(words, digest(r.Text))
	}
	return strings.Join(append(words, "-->"), " ")
}

// digest passes over white space, which a server may trim.
func digest(text string) string {
	return fmt.Sprintf("%.4x", sha256.Sum256([]byte(strings.Join(strings.Fields(text), " "))))
}

const (
	pendingQuery = `query Pending($pull: ID!, $viewer: String!) {
	node(id: $pull) { ... on PullRequest { reviews(states: [PENDING], author: $viewer, first: 1) { nodes { id body } } } }
}`
	pendingCommentsQuery = `query PendingComments($review: ID!, $after: String) {
	node(id: $review) { ... on PullRequestReview { comments(first: 100, after: $after) { ` + pageInfo + ` nodes { body } } } }
}`
	discardMutation = `mutation Discard($review: ID!) { deletePullRequestReview(input: {pullRequestReviewId: $review}) { clientMutationId } }`
)

// clearPending must come first, because an account can have only one pending review.
func (f *Forge) clearPending(ctx context.Context, pull forge.PullRequest) error {
	reply, err := ask[struct {
		Node struct{ Reviews struct{ Nodes []comment } }
	}](ctx, f, pendingQuery, variables{"pull": pull.ID, "viewer": pull.Viewer.Login})
	if err != nil || len(reply.Node.Reviews.Nodes) == 0 {
		return err
	}
	found := reply.Node.Reviews.Nodes[0]
	begun := fmt.Errorf("you have begun a review at %s/files, and GitHub allows one at a time; submit or discard it first", pull.URL)
	label := pendingLabel.FindStringSubmatch(found.Body)
	if label == nil || label[0] != found.Body {
		return begun
	}
	held, err := f.digestsIn(ctx, found.ID)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(held, func(one string) bool { return !strings.Contains(label[1], one) }) {
		return begun
	}
	return f.discard(ctx, found.ID)
}

// digestsIn returns one for each comment of a review.
func (f *Forge) digestsIn(ctx context.Context, review forge.ID) (digests []string, _ error) {
	var comments list[comment]
	for !comments.done {
		reply, err := ask[struct {
			Node struct{ Comments *page[comment] }
		}](ctx, f, pendingCommentsQuery, variables{"review": review, "after": comments.after})
		if err != nil {
			return nil, err
		}
		if err := comments.add(reply.Node.Comments); err != nil {
			return nil, f.garbled(err)
		}
	}
	for _, c := range comments.nodes {
		digests = append(digests, digest(c.Body))
	}
	return digests, nil
}

func (f *Forge) discard(ctx context.Context, review forge.ID) error {
	_, err := ask[struct{}](ctx, f, discardMutation, variables{"review": review})
	if errors.Is(err, errGone) {
		return nil
	}
	return err
}
