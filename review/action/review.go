package action

import (
	"git-ws/review"
	"git-ws/review/code"
)

// setReview makes a revspec the change under review or, with none, the default.
func setReview(c *call) (err error) {
	repo, revspec := c.ws.Repo(), c.Revspec
	if revspec == "" {
		if revspec, err = code.DefaultRevspec(repo); err != nil {
			return err
		}
	}
	live, err := code.LiveOf(repo, revspec)
	if err != nil {
		return err
	}
	if err := c.commit(review.SetReview{Change: live.ToRemember()}); err != nil {
		return err
	}
	return code.SetDefaultDiff(c.ws, "", nil) // It takes the place of what a writer last showed.
}
