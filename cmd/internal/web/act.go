package web

import (
	"strconv"

	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/screen"
)

// maxRequestSize leaves room for the longest text that the rules take, at JSON's worst of six bytes for one.
const maxRequestSize = 7 * review.MaxTextSize

// cursor is where the page says that it is.
func (v *visit) cursor() screen.Cursor {
	return screen.Cursor{ID: review.ID(v.param("id")), AllDone: v.param("all_done") == "true"}
}

// act carries out the request that the page has posted.
func (v *visit) act() error {
	body, err := v.body()
	if err != nil {
		return err
	}
	request, err := action.Decode(body)
	if err != nil {
		return badRequestError{err}
	}
	if request.Name == action.PullPR {
		defer v.pulling.Store(nil)
	}
	done, err := action.ExecuteTelling(v.ws, request, func(progress string) { v.pulling.Store(&progress) })
	if err != nil {
		return err
	}
	return v.reply(v.receipt(done))
}

// walk answers with the next thing that waits on the user, or the previous. It is null if nothing waits.
func (v *visit) walk() error {
	by, err := strconv.Atoi(v.param("by"))
	if err != nil {
		return badRequestError{err}
	}
	return v.replyIf(v.cursor().Step(v.snapshot.Workspace, max(-1, min(by, 1))))
}

// clean answers with an offer to clean out what there is now. It is null if there is nothing.
func (v *visit) clean() error {
	return v.replyIf(action.OfferToClean(v.snapshot.Workspace, v.param("facts") == "true"))
}

// approve answers with an offer to approve the change as the page has it drawn, or else as it is now, or to withdraw that.
func (v *visit) approve() error {
	offer, err := action.OfferToApprove(v.Repo, v.snapshot)
	if err != nil {
		return err
	}
	if shown := v.loads.find(v.param("load")); shown != nil && shown.content != nil && !offer.Request.Undo {
		content, err := shown.content()
		if err != nil {
			return err
		}
		offer.Request.Digest = content.Digest
	}
	return v.reply(offer)
}

// finish answers with the offer to finish, which reads the change and so is made only when asked for.
func (v *visit) finish() error { return v.reply(action.OfferToFinish(v.ws, v.snapshot)) }
