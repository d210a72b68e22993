package action

import (
	"errors"
	"fmt"
	"slices"

	"git-ws/review"
	"git-ws/review/code"
	"git-ws/review/place"
	"git-ws/review/workspace"
)

// This file has the requests that add a subject or a note, and those that hold subjects back.

// note reads a note's places and whom it is to, and commits it.
func note(c *call) error {
	to, err := c.addressee()
	if err != nil {
		return err
	}
	anchors, pinned, err := c.anchors()
	if err != nil {
		return err
	}
	return c.write(workspace.Write{Act: review.Note{Text: c.Text, Anchors: anchors, To: to}, Pinned: pinned})
}

// addressee takes a name that nobody here has, since that person may come later. It may be misspelled, so it warns.
func (c *call) addressee() (review.Person, error) {
	if c.To == "" {
		return review.Person{}, nil
	}
	teammates, teammatesErr := c.ws.Teammates()
	authors, authorsErr := c.ws.Repo().Authors()
	if err := errors.Join(teammatesErr, authorsErr); err != nil {
		return review.Person{}, err
	}
	to, known, err := review.FindPerson(c.To, append(teammates, authors...))
	if err == nil && !known {
		c.warn(fmt.Sprintf("Nobody who has written here is called “%s”. The note waits for someone who is, and on nobody else.", to.Short()))
	}
	return to, err
}

// Recipient is one choice of whom a new heading is for. One that is for people makes it a note.
type Recipient struct {
	Label  string            `json:"label"`
	Name   Name              `json:"name"`
	Writer review.WriterName `json:"writer,omitempty"`
	To     string            `json:"to,omitempty"`
}

// RecipientOf says whom a subject or a note is for.
func RecipientOf(request Request) Recipient {
	r := Recipient{Label: "any writer", Name: request.Name, Writer: request.Writer, To: request.To}
	switch {
	case r.To != "":
		r.Label = r.To + ", as a note"
	case r.Name == Note:
		r.Label = "everyone, as a note"
	case r.Writer != "":
		r.Label = string(r.Writer)
	}
	return r
}

// For returns the request as a subject or a note for the recipient.
func (r Request) For(recipient Recipient) Request {
	r.Name, r.Writer, r.To = recipient.Name, recipient.Writer, recipient.To
	return r
}

// Recipients lists the choices of a new heading's form: any writer, each of some writers, everyone, and each teammate in the workspace.
func Recipients(ws *workspace.Workspace, writers []review.WriterName) ([]Recipient, error) {
	all := []Recipient{RecipientOf(Request{Name: Raise})}
	for _, writer := range writers {
		all = append(all, RecipientOf(Request{Name: Raise, Writer: writer}))
	}
	all = append(all, RecipientOf(Request{Name: Note}))
	email, err := ws.Repo().Email()
	if err != nil {
		return all, err
	}
	people, err := ws.Teammates()
	for _, person := range slices.DeleteFunc(people, review.Person{Email: email}.Is) {
		all = append(all, RecipientOf(Request{Name: Note, To: person.String()}))
	}
	return all, err
}

func hold(c *call) error {
	if c.receipt.Said = "Holding is on: your new subjects wait until you send them."; c.Undo {
		c.receipt.Said = "Holding is off: new subjects go to the writer at once."
		if held := len(c.snapshot.Where(review.Heading.IsUsersToSend)); held > 0 {
			c.receipt.Said += fmt.Sprintf(" You have yet to send %d.", held)
		}
	}
	return c.ws.SetHolding(!c.Undo)
}

// holdsBack reports whether a subject that the request raises is to wait. One that is to be heard now does not.
func (c *call) holdsBack() (bool, error) {
	if c.Hold || c.Now || !slices.Contains([]Name{Raise, Answer, Yes, No}, c.Name) {
		return c.Hold, nil
	}
	return c.ws.IsHolding()
}

// OfferToHold turns holding on, or off if it is on.
func OfferToHold(holding bool) Offer {
	offer := toggle(holding, "Hold comments", "Stop holding")
	offer.Key, offer.Rank, offer.Request.Name = "hold", Other, Hold
	return offer
}

// OfferToSend returns a send of just what the user holds back now, and reports whether there is anything.
func OfferToSend(ws *review.Workspace) (Offer, bool) {
	held := review.IDsOf(ws.Where(review.Heading.IsUsersToSend))
	return Offer{Key: "send-held", Label: fmt.Sprint("Send ", len(held)), Rank: Primary, Request: Request{Name: Send, Agreed: held}}, len(held) > 0
}

// raise reads a subject's places, and commits it.
func raise(c *call) error {
	if err := c.warnIfUnknown(c.Writer); err != nil {
		return err
	}
	anchors, pinned, err := c.anchors()
	if err != nil {
		return err
	}
	return c.write(workspace.Write{Act: review.Raise{Text: c.Text, Anchors: anchors, For: c.Writer}, Pinned: pinned})
}

// anchors reads the places of a new subject or note.
func (c *call) anchors() (review.Anchors, place.Pinned, error) {
	at := slices.Clone(c.At)
	if c.Content != nil && (len(at) == 0 || slices.ContainsFunc(at, func(r place.Request) bool { return r.File != at[0].File })) {
		return review.Anchors{}, place.Pinned{}, review.BadInputf("content is the text of one file: give it with at, and name only that file there.")
	}
	for i := range at {
		at[i].Unsaved = c.Content
	}
	anchors, pinned, err := code.Anchor(c.ws.Repo(), c.Revspec, review.Change{}, at)
	if err == nil && len(at) > 0 && c.Revspec == "" && c.Content == nil && c.Code == nil {
		return c.orInReview(anchors, pinned)
	} else if err == nil && c.Code != nil {
		pinned, err = c.ws.Repo().Places().PinDrawn(c.Code.Change, c.Code.Places())
		anchors = review.Anchors{Found: pinned.Anchors, Change: c.Code.Change, Head: pinned.Head, Faults: pinned.Faults}
	}
	return anchors, pinned, err
}

// orInReview is for a reviewer who has not checked out the branch under review. Places that
// this checkout lacks are read in that change instead, and any that it has get a warning.
func (c *call) orInReview(anchors review.Anchors, pinned place.Pinned) (review.Anchors, place.Pinned, error) {
	repo, reviewed := c.ws.Repo(), c.snapshot.Review().Branch
	if reviewed == "" {
		return anchors, pinned, nil
	}
	if branch, err := repo.Git().Branch(); err != nil || branch == reviewed {
		return anchors, pinned, err
	}
	live, err := code.ReviewIn(repo, c.snapshot)
	if err != nil || live.Change.EndsInWorktree() {
		return anchors, pinned, nil //nolint:nilerr // Without that change in this clone, the checkout is all that can be meant.
	}
	there, err := repo.Places().Pin(live.Change, c.At)
	switch {
	case err != nil || len(there.Faults) > 0:
		return anchors, pinned, err
	case len(anchors.Faults) > 0:
		return review.Anchors{Found: there.Anchors, Change: live.Change, Head: there.Head}, there, nil
	case !slices.EqualFunc(anchors.Found, there.Anchors, func(a, b review.Anchor) bool { return slices.Equal(a.Lines, b.Lines) }):
		c.warn(fmt.Sprintf("These lines are from your checkout. They differ on %s, the branch under review; check it out to point at those.", reviewed))
	}
	return anchors, pinned, nil
}
