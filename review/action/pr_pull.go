package action

import (
	"context"
	"fmt"
	"strings"

	"git-ws/review"
	"git-ws/review/team/forge"
	"git-ws/review/team/pulls"
	"git-ws/review/workspace"
)

// PullPR brings in a pull request's threads, reviews and verdicts. It waits for the forge.
const PullPR Name = "pr-pull"

// OfferToPull brings in the workspace's pull request, or else the branch's.
func OfferToPull() Offer {
	return Offer{Key: Key(PullPR), Label: "Pull comments", Rank: Other, Request: Request{Name: PullPR}}
}

// Pulled is what came of [Pull].
type Pulled struct {
	Receipt     Receipt
	PullRequest forge.PullRequest
	// Workspace is the pull request's, which need not be the current one. Made means that it is new.
	Workspace *workspace.Workspace
	Made      bool
}

// Pull is [PullPR] for a caller that may have no workspace yet.
func Pull(ctx context.Context, repo *workspace.Repo, wanted pulls.Wanted) (Pulled, error) {
	in, err := pulls.Bring(ctx, repo, pulls.Connect, wanted)
	if err != nil {
		return Pulled{}, err
	}
	c := &call{ws: in.Workspace, receipt: Receipt{Warnings: in.Warnings}}
	if err := c.write(in.Write); err != nil {
		return Pulled{}, err
	}
	if !c.receipt.Changed {
		c.receipt.Said = fmt.Sprintf("Nothing is new on #%d.", in.PullRequest.Number)
	}
	return Pulled{Receipt: c.receipt, PullRequest: in.PullRequest, Workspace: in.Workspace, Made: in.Made}, nil
}

func pullPR(c *call) error {
	progress := func(threads int) { c.report(c.Progress() + " " + review.Count(threads, "thread") + " so far.") }
	pulled, err := Pull(context.Background(), c.ws.Repo(), pulls.Wanted{Target: strings.TrimSpace(c.Text), Current: c.ws, Progress: progress})
	switch {
	case err != nil:
		return err
	case pulled.Workspace.Name() == c.ws.Name():
		c.receipt = pulled.Receipt
	default:
		c.receipt.Said = fmt.Sprintf("#%d is in the workspace %s.", pulled.PullRequest.Number, pulled.Workspace.Name())
		c.receipt.Warnings = pulled.Receipt.Warnings
	}
	return nil
}
