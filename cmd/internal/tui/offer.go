package tui

import (
	"errors"
	"fmt"
	"slices"

	"git-ws/cmd/internal/keys"
	"git-ws/cmd/internal/tui/ui"
	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/view"
	"git-ws/review/writers"
)

// This file turns a key into one of the offers that the heading under the cursor, or the workspace, makes.

func (m *model) focus() ui.Focus { return m.active().Focus(&m.state) }

// focused is the heading under the cursor, if there is one and it is still in the workspace.
func (m *model) focused() (review.Heading, bool) {
	if id := m.focus().Heading; id != "" {
		return m.state.Snapshot.Get(id)
	}
	return review.Heading{}, false
}

// target is what a key is meant for: the heading, or else the entry or the link that the cursor is on.
func target(focus ui.Focus, key keys.Action) review.ID {
	switch {
	case focus.Entry != "" && (key == keys.Reword || key == keys.Drop || key == keys.DropAtOnce || key == keys.PickPR):
		return focus.Entry
	case focus.Linked != "" && (key == keys.What || key == keys.Answer):
		return focus.Linked
	}
	return focus.Heading
}

// pick takes up the offer that a key stands for. Option says which of a question's options, from 1.
func (m *model) pick(key keys.Action, option int) error {
	if offers := action.OffersIn(m.state.Snapshot.Workspace).For(action.Key(key)); len(offers) > 0 {
		return m.takeUp(offers[0])
	}
	if scope := m.state.Keys.Binding(key).Scope; scope != keys.Heading && scope != keys.Outline && key != keys.Accept {
		return nil
	}
	focus := m.focus()
	id := target(focus, key)
	heading, found := m.state.Snapshot.Get(id)
	if !found {
		return m.refuseWithoutHeading(key, id)
	}
	switch key {
	case keys.Tick:
		return m.tick(heading, focus.Proposed)
	case keys.Note:
		return m.askForNote(heading)
	default:
	}
	offer, err := m.offerFor(heading, key, option)
	if err != nil {
		return err
	}
	offer.Request.On = focus.Quote()
	if offer.Request.Name == action.What {
		offer.Request.Text = focus.Words
	}
	if offer.Ask != "" { // A prompt opens whatever has been seen, or the words typed for it would act as keys.
		m.bringIntoSight(heading.Top())
	} else if err := m.checkInSight(heading.Top(), offer); err != nil {
		return err
	}
	return m.takeUp(offer)
}

// refuseWithoutHeading refuses a key that has no heading to act on. One that words would follow opens a subject for them.
func (m *model) refuseWithoutHeading(key keys.Action, id review.ID) error {
	why := "There is no question here"
	if id != "" {
		why = "That has been dropped"
	}
	if key != keys.Answer && key != keys.Note && key != keys.Reword {
		return ui.Refusal(why + ", so nothing was sent.")
	}
	return errors.Join(ui.Refusal(why+", so this is a new subject."), m.askForSubject())
}

func (m *model) offerFor(heading review.Heading, key keys.Action, option int) (offer action.Offer, err error) {
	var listed []writers.WriterInfo
	if key == keys.Assign {
		if listed, err = m.state.Writers(); err != nil {
			return offer, err
		}
	}
	all := action.OffersOn(heading, writers.NamesOf(listed))
	offers := all.For(action.Key(key))
	switch {
	case key == keys.DropAtOnce:
		offer = all.For(action.Key(keys.Drop))[0]
		offer.Confirm = ""
		return offer, nil
	case key == keys.Option && option > len(offers):
		return offer, ui.Refusal(fmt.Sprintf("There is no option %d here.", option))
	case key == keys.Option:
		return offers[option-1], nil
	case len(offers) == 0:
		return offer, ui.Refusal(fmt.Sprintf("“%s” does not apply to this %s.", m.state.Keys.Binding(key).Short, view.KindName(heading)))
	}
	return offers[0], nil
}

// checkInSight refuses an offer unless the user can have read what it acts on, and shows what is missing.
func (m *model) checkInSight(heading review.Heading, offer action.Offer) error {
	switch name := offer.Request.Name; {
	case m.bringIntoSight(heading):
		return ui.Refusal("Nothing was sent: read these new words first.")
	case m.state.HoldsKeys():
		return ui.ErrTooEarly
	case name == action.Apply || name == action.Reject:
		return m.checkProposalShown(heading)
	case m.isAnswered(heading, offer):
		return ui.Refusal("That does not wait on you, so nothing was sent. Press " + m.state.Keys.Key(keys.Answer) + " to add to it.")
	}
	return nil
}

// isAnswered spots one key too many in a view that does not go on to the next question.
func (m *model) isAnswered(heading review.Heading, offer action.Offer) bool {
	return offer.TakesText && m.active().Scope() != keys.Outline && heading.State().Turn() != review.UsersTurn && !heading.AsksToApply() && !heading.IsPending() && !heading.IsUnread()
}

// bringIntoSight shows a heading's newest words in the outline if they have not been on screen, and reports whether it had to.
func (m *model) bringIntoSight(heading review.Heading) bool {
	if !m.state.HasUndrawnWords(heading) {
		return false
	}
	m.reveal(ui.Reveal{ID: heading.ID()})
	return true
}

func (m *model) reveal(what ui.Reveal) {
	for m.inPane || len(m.stack) > 1 {
		m.back()
	}
	m.broadcast(what)
	m.state.HoldKeys()
}

// takeUp asks for whatever an offer still needs, and carries it out on what the user has seen by now.
func (m *model) takeUp(offer action.Offer) error {
	offer.Request = offer.Request.SeenAs(m.sight.Versions())
	switch {
	case offer.Request.Name == action.Raise:
		return m.askForSubject()
	case offer.Ask != "":
		return m.askFor(offer)
	case offer.Confirm != "":
		m.confirm = &ui.Confirm{Question: offer.Confirm, Then: ui.Do(offer.Request)}
		return nil
	case offer.TakesText:
		return m.executeWithDraft(offer.Request)
	}
	return m.execute(offer.Request)
}

func (m *model) clean(factsOnly bool) error {
	if offer, found := action.OfferToClean(m.state.Snapshot.Workspace, factsOnly); found {
		return m.takeUp(offer)
	}
	m.say("There is nothing to clean out.")
	return nil
}

// offersInReach are those of the focused heading that a key picks in the active view, the most useful first.
func (m *model) offersInReach(heading review.Heading) action.Offers {
	offers := action.OffersOn(heading, nil)
	if entry, found := m.state.Snapshot.Get(m.focus().Entry); found { // The key picks the entry, so its word is the entry's.
		pick := action.Key(keys.PickPR)
		offers = slices.DeleteFunc(offers, func(offer action.Offer) bool { return offer.Key == pick })
		offers = append(offers, action.OffersOn(entry, nil).For(pick)...)
	}
	offers = slices.DeleteFunc(offers, func(offer action.Offer) bool {
		key := keys.Action(offer.Key)
		bound := m.state.Keys.Binding(key).Keys
		return len(bound) == 0 || m.actionOf(bound[0]) != key || m.isAnswered(heading, offer)
	})
	return offers.ByRank()
}
