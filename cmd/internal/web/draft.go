package web

import (
	"slices"

	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/screen"
	"git-ws/review/view"
)

// listedDraft is a draft, with what the page needs to show it.
type listedDraft struct {
	screen.Draft
	// For is the name that buttons know it by. Two tabs can each leave a draft for the same thing.
	For screen.DraftKey `json:"for"`
	Ask string          `json:"ask"`
	// Row is the question or the fact that it belongs to, if that is still there.
	Row   review.ID `json:"row,omitempty"`
	Stale bool      `json:"stale,omitempty"`
	// Place names the code that a subject is on.
	Place string `json:"place,omitempty"`
}

// drafts answers with the texts that wait to be sent. The workspace keeps them, so that the terminal UI has them too.
func (v *visit) drafts() error {
	all, err := screen.DraftsOf(v.ws).All()
	if err != nil {
		return err
	}
	listed := make([]listedDraft, len(all))
	for i, draft := range all {
		listed[i] = v.listDraft(draft)
	}
	return v.reply(listed)
}

func (v *visit) listDraft(draft screen.Draft) listedDraft {
	listed := listedDraft{Draft: draft, For: screen.KeyFor(draft.Request), Stale: draft.IsStale(v.snapshot.Workspace)}
	request := &listed.Request
	switch request.Name {
	case action.Raise:
		listed.Ask, listed.Place = "New subject", placeOf(*request)
	case action.Comment:
		listed.Ask = "Comment"
	case action.Reword:
		listed.Ask = "Reword"
	case action.SetGoal:
		listed.Ask = "Goal"
	case action.SetShared:
		listed.Ask = action.SharedPrompt
	default: // A note that was begun for a decision must not make that decision when it is sent.
		listed.Ask = "Answer"
		*request = action.Request{Name: action.Answer, ID: request.ID, Seen: request.Seen, Text: request.Text, On: request.On, Only: request.Only}
	}
	if len(request.Seen) != len(request.Targets()) { // It is refused once, as any stale draft is.
		*request = request.SeenAs(func(review.ID) review.Digest { return "unknown" })
	}
	if heading, found := v.snapshot.Get(request.ID); found {
		listed.Row = heading.Top().ID()
	}
	return listed
}

// draftToKeep is a draft as the page posts it. Replaces is the text that the page last knew under its key.
type draftToKeep struct {
	screen.Draft
	Replaces string `json:"replaces"`
}

// keepDraft saves a draft, and answers with the key that it is under.
func (v *visit) keepDraft() error {
	var posted draftToKeep
	if err := v.decode(&posted); err != nil {
		return err
	}
	if posted.Key == "" {
		posted.Key = screen.KeyFor(posted.Request)
	}
	key, err := screen.DraftsOf(v.ws).Keep(posted.Draft, posted.Replaces)
	if err != nil {
		return err
	}
	return v.reply(key)
}

// subjectForm is what the form for a new subject shows beside its field.
type subjectForm struct {
	// Key names the draft of a subject on that code.
	Key        screen.DraftKey    `json:"key"`
	Place      string             `json:"place"`
	Recipients []action.Recipient `json:"recipients"`
	// Chosen is the one of them that the request is for.
	Chosen int `json:"chosen"`
}

// subject answers with the form for the subject that the page has posted.
func (v *visit) subject() error {
	var request action.Request
	if err := v.decode(&request); err != nil {
		return err
	}
	names, err := v.writerNames()
	if err != nil {
		return err
	}
	recipients, err := action.Recipients(v.ws, names)
	if err != nil {
		return err
	}
	chosen := action.RecipientOf(request)
	if !slices.Contains(recipients, chosen) {
		recipients = append(recipients, chosen)
	}
	return v.reply(subjectForm{screen.KeyFor(request), placeOf(request), recipients, slices.Index(recipients, chosen)})
}

func placeOf(subject action.Request) string {
	if subject.Code == nil {
		return ""
	}
	return view.Safe(subject.Code.String())
}
