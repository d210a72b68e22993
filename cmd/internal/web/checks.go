package web

import (
	"git-ws/review/action"
	"git-ws/review/checks"
)

// checkView is a check with its output.
type checkView struct {
	checks.Result
	Lines  []string
	Forget action.Offer
	IsOpen bool
}

// checks answers with every check. The one that was asked for is unfolded, or else those that have failed.
func (v *visit) checks() error {
	results, err := checks.Results(v.ws, v.snapshot)
	if err != nil {
		return err
	}
	shown, wanted := make([]checkView, len(results)), v.param("run")
	for i, result := range results {
		isOpen := len(results) == 1 || string(result.Run) == wanted || wanted == "" && result.State == checks.Failed
		shown[i] = checkView{result, checks.Shown(v.ws, result), action.OfferToForget(result), isOpen}
	}
	return v.replyPart("checks.html", shown)
}
