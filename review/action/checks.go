package action

import (
	"git-ws/review"
	"git-ws/review/checks"
)

// ForgetCheck removes a check, given by its name or by the id of its run. No request records one.
const ForgetCheck Name = "forget-check"

func forgetCheck(c *call) error {
	results, err := checks.Results(c.ws, c.snapshot)
	if err != nil {
		return err
	}
	named, err := checks.Named(results, c.Text)
	if err != nil {
		return err
	}
	var act review.ForgetCheck
	for _, result := range named {
		act.Runs = append(act.Runs, result.Run)
	}
	if err := c.commit(act); err != nil {
		return err
	}
	if !c.receipt.Changed {
		c.receipt.Said = "Forgot the check."
	}
	return checks.Forget(c.ws, act.Runs)
}

// OfferToForget removes the run of a check that the user is looking at.
func OfferToForget(result checks.Result) Offer {
	return Offer{Label: "Forget", Request: Request{Name: ForgetCheck, Text: string(result.Run)}, Confirm: "Forget this check and its output? That cannot be undone."}
}
