package web

import (
	"cmp"

	"git-ws/cmd/internal/keys"
	"git-ws/review"
	"git-ws/review/view"
	"git-ws/review/writers"
)

// button sends a request, after asking for its text or for a confirmation if it has a question for that.
type button struct {
	Label string
	// Action is that of the key that presses it, if one does.
	Action  keys.Action
	Request request
	// Ask labels the field for the text, and Confirm is a question to answer with yes.
	Ask, Confirm string
	// Draft is the key that the text is kept under until it is sent, if it is worth keeping.
	Draft   string
	Primary bool
}

// buttons are what can be done with a heading.
type buttons struct {
	Answers, Options, Priorities, Writers, Others []button
	// Entries has those that go beside each of the user's answers.
	Entries map[review.ID][]button
}

func on(heading review.Heading, label string, action keys.Action, req request) button {
	req.ID, req.Version = heading.ID(), heading.Version()
	return button{Label: label, Action: action, Request: req}
}

func (b button) asking(label, draft string) button { b.Ask, b.Draft = label, draft; return b }

func (b button) primary(is bool) button { b.Primary = is; return b }

// toggle is a button that takes its own act back, if that is what stands.
func toggle(heading review.Heading, action keys.Action, act actName, stands bool, do, undo string) button {
	if stands {
		do = undo
	}
	return on(heading, do, action, request{Act: act, Undo: stands})
}

// workspaceButtons are for the acts that are on no heading. The rare ones go in a menu.
func workspaceButtons() (common, rare []button) {
	common = []button{
		{Label: "New subject", Action: keys.Raise, Request: request{Act: "raise"}, Ask: "New subject", Draft: view.SubjectDraft},
		{Label: "Undo", Action: keys.Undo, Request: request{Act: "undo"}},
	}
	return common, []button{
		{Label: "Clean", Action: keys.Clean, Request: request{Act: "clean"}},
		{Label: "Clean facts", Action: keys.CleanFacts, Request: request{Act: "clean-facts"}},
		{Label: "Remind", Request: request{Act: "remind"}},
	}
}

func buttonsFor(heading review.Heading, priorities review.Priorities, writers []writers.WriterInfo) buttons {
	all := buttons{Answers: answerButtons(heading), Entries: map[review.ID][]button{}}
	for i, option := range heading.Outline().Options {
		all.Options = append(all.Options, on(heading, review.Shorten(option, 32), keys.Option, request{Act: "answer", Option: i + 1}))
	}
	if heading.IsQuestion() {
		all.Writers = assignButtons(heading, writers)
		for _, priority := range append(priorities.All(), "") {
			choice := on(heading, cmp.Or(string(priority), "None"), "", request{Act: "priority", Text: string(priority)})
			all.Priorities = append(all.Priorities, choice.primary(priority == heading.Priority()))
		}
	}
	all.Others = append(editButtons(heading, keys.Reword, keys.Drop),
		on(heading, "Move up", keys.MoveUp, request{Act: "move", Text: string(review.Up)}),
		on(heading, "Move down", keys.MoveDown, request{Act: "move", Text: string(review.Down)}))
	for _, answer := range heading.Answers() {
		all.Entries[answer.ID()] = editButtons(answer, "", "")
	}
	return all
}

func answerButtons(heading review.Heading) []button {
	var row []button
	draft := view.ReplyDraft + string(heading.ID())
	if heading.IsPending() {
		row = append(row, on(heading, "Accept", keys.Accept, request{Act: "accept"}).primary(true))
	}
	yes, no := on(heading, "Yes", keys.Yes, request{Act: "yes"}), on(heading, "No", keys.No, request{Act: "no"})
	switch state := heading.State(); {
	case heading.AsksToApply():
		row = append(row, decisionButtons(heading)...)
	case state == review.Closing:
		yes.Label = "Yes, it is done"
		row = append(row, yes.primary(true), on(heading, "Not done", keys.No, request{Act: "answer"}).asking("What is missing?", draft))
	case state == review.Refine:
		row = append(row, yes.primary(len(heading.Outline().Options) == 0), no)
	case heading.IsFact(): // A fact asks nothing, so a y is as likely one key too many at the end of a walk.
		for _, answer := range []button{yes, no} {
			answer.Request.Act, answer.Request.Text = "answer", string(answer.Action)
			row = append(row, answer.asking("Raise a subject on this fact", draft))
		}
	default:
		row = append(row, yes, no)
	}
	if heading.ProposalStatus().CanRevert() {
		row = append(row, revertButton(heading))
	}
	row = append(row,
		on(heading, "Reply", keys.Answer, request{Act: "answer"}).asking("Answer", draft),
		on(heading, "What?", keys.What, request{Act: "what"}))
	if heading.IsFact() {
		return append(row,
			toggle(heading, keys.Settle, "read", heading.IsRead(), "Mark read", "Mark unread").primary(heading.IsUnread()),
			toggle(heading, keys.Pin, "pin", heading.IsPinned(), "Pin", "Unpin"))
	}
	return append(row,
		toggle(heading, keys.Settle, "settle", heading.State() == review.Done, "Settle", "Unsettle"),
		toggle(heading, keys.Later, "later", heading.State() == review.Maybe, "Later", "Take back"))
}

func editButtons(heading review.Heading, rewordAction, dropAction keys.Action) []button {
	reword := on(heading, "Reword", rewordAction, request{Act: "reword", Text: view.Wording(heading)})
	drop := on(heading, "Drop", dropAction, request{Act: "drop"})
	drop.Confirm = view.AskToDrop(heading)
	return []button{reword.asking("Reword", view.RewordDraft+string(heading.ID())), drop}
}
