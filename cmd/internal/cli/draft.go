package cli

import (
	"cmp"
	"errors"
	"os"

	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/printed"
	"git-ws/review/screen"
	"git-ws/review/workspace"
)

// actWithText makes a request with TEXT. When there are no words, the text comes from the editor.
func (a *app) actWithText(request action.Request, words []string) (err error) {
	if len(words) > 0 {
		if request.Text, err = givenText(words); err != nil {
			return err
		}
		return a.actKeepingText(request)
	}
	if !isTerminal(os.Stdin) {
		return wrongUsage("TEXT is missing, and there is no terminal for an editor; give it as words, or give - to read stdin")
	}
	return a.actFromEditor(request)
}

// actKeepingText makes a request on one heading, and keeps its text as a draft if that heading has changed.
// The text may have come down a pipe, which cannot be read again.
func (a *app) actKeepingText(request action.Request) error {
	err := a.act(request)
	ids := request.Targets()
	if request.Text == "" || len(ids) != 1 || err != nil && !isUnseen(err) {
		return err
	}
	drafts := screen.DraftsOf(a.meant)
	if err == nil {
		warnOfDraft(drafts.Discard(request.Text, ids[0]))
		return nil
	}
	_, heading, findErr := a.readHeading(ids[0])
	if findErr != nil {
		return errors.Join(err, findErr)
	}
	kept := action.Request{Name: action.Answer, ID: heading.ID(), Text: request.Text}
	if request.Name == action.Reword {
		kept.Name = action.Reword
	}
	if _, keepErr := drafts.Keep(screen.Draft{Key: screen.KeyFor(kept), Request: kept}, ""); keepErr != nil {
		return errors.Join(err, keepErr)
	}
	return withHint(err, "Your text is kept: `git ws %s %s` opens it in the editor.", kept.Name, kept.ID)
}

func warnOfDraft(err error) {
	if err != nil {
		warn("the text was sent, but its draft is still there: " + err.Error())
	}
}

// actFromEditor opens the editor on the draft for a request, which may have been begun in a screen.
// The draft stays until the request is carried out, so neither a refusal nor a hang-up loses it.
func (a *app) actFromEditor(request action.Request) error {
	ws, snapshot, err := a.read()
	if err != nil {
		return err
	}
	start, guide, err := a.startOfDraft(ws, snapshot, request)
	if err != nil {
		return err
	}
	drafts := screen.DraftsOf(ws)
	draft, err := drafts.For(start)
	if err != nil {
		return err
	}
	untouched := start.Text
	start.Text = cmp.Or(draft.Request.Text, untouched)
	path, err := drafts.WriteForEditor(screen.Draft{Key: draft.Key, Request: start}, draft.WarnIfStale(snapshot.Workspace, guide))
	if err != nil {
		return err
	}

	editErr := a.runEditor(ws, path)
	if draft, err = drafts.Get(draft.Key); err != nil {
		return errors.Join(editErr, err)
	}
	request.Text = trimmed(review.PlainText(draft.Request.Text))
	switch {
	case editErr != nil && (request.Text == "" || request.Text == untouched):
		return errors.Join(editErr, drafts.Remove(draft))
	case editErr != nil:
		err = editErr
	case request.Text == "":
		return errors.Join(errors.New("the text is empty; nothing was written"), drafts.Remove(draft))
	default:
		err = a.act(request)
	}
	if err != nil {
		return withHint(err, "Your text is kept in %s, and the same command opens it again.", path)
	}
	warnOfDraft(drafts.Remove(draft))
	return nil
}

// startOfDraft returns a request as its draft begins, and the lines that guide the user in the editor.
// Those show the heading, so the request will be checked against the version that they show.
func (a *app) startOfDraft(ws *workspace.Workspace, snapshot *workspace.Snapshot, request action.Request) (action.Request, []string, error) {
	start := action.Request{Name: request.Name}
	if request.Name == action.Raise {
		return start, []string{"A new subject, for " + cmp.Or(string(request.Writer), "the writer") + "."}, nil
	}
	if request.Name == action.Note {
		return start, []string{"A note, for " + cmp.Or(request.To, "everyone") + "."}, nil
	}
	heading, err := snapshot.Find(request.ID)
	if err != nil {
		return start, nil, err
	}
	start, guide := screen.BeginOn(heading, start)
	top, extent := heading.Top(), printed.Whole
	if top.Proposal() != nil { // The guide has no patch.
		extent = printed.Row
	}
	remember(ws, extent, printed.VersionsOf(top))
	if a.seen == nil {
		a.seen = action.Seen{top.Version()}
	}
	return start, guide, nil
}
