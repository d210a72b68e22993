package tui

import (
	"errors"
	"fmt"

	"git-ws/cmd/internal/keys"
	"git-ws/cmd/internal/tui/ui"
	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/view"
)

// answer acts on the heading under the cursor. Option counts only for that action.
func (m *model) answer(action keys.Action, option int) error {
	seen, focus := m.sight(), m.focus()
	if focus.Heading == "" {
		return fmt.Errorf("there is nothing to answer here; %s raises a subject", m.state.Keys.Key(keys.Raise))
	}
	heading, found := m.state.Snapshot.Get(focus.Heading)
	if !found {
		return errors.New("that heading has been dropped, so nothing was sent")
	}
	id, on := heading.ID(), focus.Quote()
	inWords := func(text string) ui.Request { return ui.Do{Act: review.Answer{ID: id, Text: text, On: on}} }
	switch {
	case action == keys.Tick || action == keys.Note:
		return m.fillIn(heading, action, focus.Proposed)
	case action == keys.Revert:
		return m.askToRevert(heading)
	case (action == keys.Yes || action == keys.No) && heading.AsksToApply():
		return m.decide(id, m.state.ProposalReview(heading), action == keys.Yes)
	case action == keys.Answer:
		m.askAbout(heading, "Answer", "", inWords)
	case (action == keys.Yes || action == keys.No) && heading.Top().IsFact():
		// A fact asks nothing, so this is as likely one key too many at the end of a walk.
		m.askAbout(heading, "Raise a subject on this fact", string(action), inWords)
	case action == keys.No && heading.Top().State() == review.Closing:
		m.askAbout(heading, "What is missing?", "", inWords)
	case action == keys.No:
		return m.do(review.No{ID: id, On: on}, seen)
	case action == keys.Yes:
		return m.do(review.Yes{ID: id, On: on}, seen)
	case action == keys.What:
		return m.do(review.What{ID: id, Words: focus.Words, On: on}, seen)
	default:
		return m.do(review.Answer{ID: id, Option: option, On: on}, seen)
	}
	return nil
}

func (m *model) askAbout(heading review.Heading, label, text string, submit func(string) ui.Request) {
	id := heading.Top().ID()
	m.ask(ui.Ask{Label: label, Text: text, Draft: view.ReplyDraft + string(id), Submit: submit})
	m.prompt.about = id
}

const subjectLabel = "New subject"

// askForSubject opens a prompt for a subject, on the code under the cursor if there is any.
func (m *model) askForSubject() error {
	focus, label := m.focus(), subjectLabel
	var subject action.Subject
	if code := focus.Code; code != nil {
		label += " at " + code.String()
		subject.Drawn, subject.Change = code.Places(), code.Change
	}
	draft, err := m.subjectDraft()
	if err != nil {
		return err
	}
	m.ask(ui.Ask{Label: label, Draft: draft, Submit: func(text string) ui.Request {
		subject.Text = text
		return ui.Raise(subject)
	}})
	return nil
}

func (m *model) askForGoal() {
	m.ask(ui.Ask{Label: "Goal", Text: m.state.Snapshot.Goal(), Draft: view.GoalDraft, Submit: func(text string) ui.Request {
		return ui.Do{Act: review.SetGoal{Text: text}}
	}})
}
