package web

import "git-ws/review/action"

// posting answers with what a push would post, and the buttons that post just that.
func (v *visit) posting() error {
	preview, err := action.PreviewPush(v.r.Context(), v.ws)
	if err != nil {
		return err
	}
	return v.replyPart("posting.html", preview)
}

// progress answers with how far a pull has come. It is null if there is nothing to say.
func (v *visit) progress() error { return v.reply(v.pulling.Load()) }
