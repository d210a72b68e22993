package tui

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"git-ws/cmd/internal/keys"
	"git-ws/cmd/internal/tui/ui"
	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/screen"
	"git-ws/review/view"
)

func (m *model) drafts() screen.Drafts { return screen.DraftsOf(m.state.Workspace) }

// readDrafts catches the views up with the drafts that are kept.
func (m *model) readDrafts() (err error) {
	if m.state.Workspace != nil && m.trouble == nil {
		m.state.Drafts, err = m.drafts().All()
	}
	return err
}

// keepTyped saves the prompt's text, unless it is only what the prompt began with.
func (m *model) keepTyped(p *prompt) error {
	text := p.field.text()
	if text == p.Text {
		text = ""
	}
	if text == p.draft.Request.Text && action.RecipientOf(p.request) == action.RecipientOf(p.draft.Request) {
		return nil
	}
	return m.keep(p, text)
}

// keep saves a text as the prompt's draft. A draft that is gone on with keeps the version that it was begun on.
func (m *model) keep(p *prompt, text string) (err error) {
	if p.draft.Key == "" {
		return nil
	}
	was, draft := p.draft.Request, screen.Draft{Key: p.draft.Key, Request: p.request}
	draft.Request.Text, draft.Request.Only = text, was.Only
	if was.Text != "" && was.ID == p.request.ID {
		draft.Request.Seen = was.Seen
	}
	if draft.Key, err = m.drafts().Keep(draft, was.Text); err == nil {
		p.draft = draft
	}
	return err
}

// discard removes a draft that has been sent or given up, unless another screen has changed it.
func (m *model) discard(draft screen.Draft) error {
	if draft.Key == "" {
		return nil
	}
	return errors.Join(m.drafts().Remove(draft), m.readDrafts())
}

// executeWithDraft sends a request with the draft that the footer showed, and with a proposal's ticks.
func (m *model) executeWithDraft(request action.Request) error {
	shown := m.state.DraftOn(request.ID)
	if err := m.readDrafts(); err != nil {
		return err
	}
	if m.state.DraftOn(request.ID).Request.Text != shown.Request.Text {
		return ui.Refusal("Nothing was sent: your draft on this has changed in another window.")
	}
	request.Text = strings.TrimSpace(shown.Request.Text)
	if heading, found := m.state.Snapshot.Get(request.ID); found && request.Name == action.Apply {
		request.Only = m.state.ProposalReview(heading).Only
	}
	if err := m.execute(request); err != nil {
		return err
	}
	return m.discard(shown)
}

// isOrphan reports whether a draft's heading is gone, so that it can only become a subject.
func (m *model) isOrphan(draft screen.Draft) bool {
	if draft.Request.ID == "" {
		return false
	}
	_, stays := m.state.Snapshot.Get(draft.Request.ID)
	return !stays
}

// draftsFor lists the drafts that a prompt could go on with. For a subject those are all subjects, and all orphans.
func (m *model) draftsFor(request action.Request) []screen.Draft {
	return slices.DeleteFunc(slices.Clone(m.state.Drafts), func(draft screen.Draft) bool {
		fits := draft.IsFor(request) || request.IsNewHeading() && (draft.Request.IsNewHeading() || m.isOrphan(draft))
		fits = fits || request.Name == action.Comment && draft.Request.Name == action.Comment && draft.Request.ID == request.ID
		return !fits || draft.Request.Text == ""
	})
}

// otherDraft is the one that comes after the prompt's own.
func (m *model) otherDraft(p *prompt) (screen.Draft, bool) {
	others := slices.DeleteFunc(m.draftsFor(p.request), func(draft screen.Draft) bool { return draft.Key == p.draft.Key })
	if len(others) == 0 || p.request.Name == viewPrompt {
		return screen.Draft{}, false
	}
	return others[max(0, slices.IndexFunc(others, func(draft screen.Draft) bool { return draft.Key > p.draft.Key }))], true
}

// switchDraft puts another draft in the prompt. The one that was there is kept.
func (m *model) switchDraft(p *prompt) error {
	err := m.readDrafts()
	if draft, found := m.otherDraft(p); found {
		m.goOnWith(p, draft)
	}
	return err
}

// goOnWith fills a prompt from a draft. A subject takes the draft's code and recipient too.
func (m *model) goOnWith(p *prompt, draft screen.Draft) {
	p.draft, p.isStale = draft, draft.Request.Text != "" && draft.IsStale(m.state.Snapshot.Workspace)
	if draft.Request.Text == "" {
		if draft.IsStale(m.state.Snapshot.Workspace) {
			p.draft.Request.Only = nil // The ticks were for another change.
		}
		return
	}
	if p.request.IsNewHeading() {
		recipient := action.Recipient{Name: action.Raise}
		if draft.Request.IsNewHeading() {
			recipient = action.RecipientOf(draft.Request)
		}
		p.request = p.request.For(recipient)
		p.request.Code = draft.Request.Code
	}
	p.field.set(draft.Request.Text)
}

// recallDraft tells of a text that was left unsent, and how to go on with it.
func (m *model) recallDraft() {
	key := m.state.Keys.Key
	for _, draft := range m.state.Drafts {
		request, way := draft.Request, key(keys.Raise)
		switch heading, found := m.state.Snapshot.Get(request.ID); {
		case request.Text == "" || request.Name == viewPrompt:
			continue
		case request.Name == action.SetGoal:
			way = key(keys.Goal)
		case request.Name == action.SetShared:
			way = key(keys.Shared)
		case request.Code != nil:
			way += " and " + key(keys.OtherDraft)
		case found && request.Name == action.Comment:
			way += fmt.Sprintf(" on line %d of %s", request.Line, view.Quote(heading.Title(), longestQuote))
		case found && request.Name == action.Reword:
			way = key(keys.Reword) + " on " + view.Quote(heading.Title(), longestQuote)
		case found:
			way = key(keys.Answer) + " on " + view.Quote(heading.Title(), longestQuote)
		}
		m.say(fmt.Sprintf("Your draft %s is kept. Press %s to go on with it.", view.Quote(oneLine(request.Text), longestQuote), way))
		return
	}
}

// longestQuote leaves room for a sentence around some of the user's text.
const longestQuote = 40

// oneLine is the start of a text, with its line breaks drawn.
func oneLine(text string) string {
	const longest = 200
	return review.Shorten(strings.ReplaceAll(text, "\n", " ↵ "), longest)
}
