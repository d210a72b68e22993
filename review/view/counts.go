package view

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"git-ws/review"
)

// NothingWaits is what is said when it is nobody's turn.
const NothingWaits = "nothing waits"

// Turns says how much waits on each side, as in "3 for you" and "1 for the writer".
// It is "" for a side that has nothing.
func (c Counts) Turns() (user, writer string) {
	return Counted(c.ForUser(), "for you"), Counted(c.ForWriter(), "for the writer")
}

// String says in a few words how much waits on both sides.
func (c Counts) String() string {
	return cmp.Or(Listed(Listed(c.Turns()), c.HeldBack()), NothingWaits)
}

// HeldBack says how many subjects the user has yet to send, as in "2 held back". It is "" for none.
func (c Counts) HeldBack() string { return Counted(c.ToSend, "held back") }

// Counted puts a count before some words. It is "" for none.
func Counted(count int, words string) string {
	if count == 0 {
		return ""
	}
	return strconv.Itoa(count) + " " + words
}

// CountedNoun is [Counted] for a noun, which it puts in the plural.
func CountedNoun(count int, noun string) string {
	if count == 0 {
		return ""
	}
	return review.Count(count, noun)
}

// Listed joins the items that are not empty, with commas.
func Listed(items ...string) string {
	return strings.Join(slices.DeleteFunc(items, func(item string) bool { return item == "" }), ", ")
}

// FirstFew joins items with commas, and only counts those after the first few.
func FirstFew(items []string) string {
	const most = 3
	if more := len(items) - most; more > 0 {
		return fmt.Sprintf("%s, and %d more", strings.Join(items[:most], ", "), more)
	}
	return strings.Join(items, ", ")
}

// Counts has the number of headings in each state.
type Counts struct {
	Yours       int `json:"todo"`
	Held        int `json:"working"`
	Asked       int `json:"refine"`
	Finished    int `json:"closing"`
	Settled     int `json:"done"`
	Later       int `json:"maybe"`
	Facts       int `json:"facts"`
	UnreadFacts int `json:"unread_facts"`
	// Notes are the open ones, and NotesForUser those of them that wait on the user or are unread.
	Notes        int `json:"notes,omitempty"`
	NotesForUser int `json:"unread_notes,omitempty"`
	// Unsent are the subjects that anybody holds back, and ToSend the user's own.
	Unsent      int `json:"unsent,omitempty"`
	ToSend      int `json:"to_send,omitempty"`
	Approvals   int `json:"-"`
	Tours       int `json:"-"`
	UnreadTours int `json:"unread_tours,omitempty"`
	// Others are of kinds that this release does not know.
	Others int `json:"others,omitempty"`
	// FromTeammates wait to be accepted, and are in none of the other counts.
	FromTeammates int `json:"from_teammates"`
}

// Count counts headings.
func Count(headings []review.Heading) Counts {
	var counts Counts
	for _, heading := range headings {
		if heading.AwaitsAcceptance() {
			counts.FromTeammates++
			continue
		}
		*counts.of(heading.State())++
		switch unread := heading.IsUnread(); {
		case unread && heading.IsNote():
			counts.NotesForUser++
		case unread && heading.IsTour():
			counts.UnreadTours++
		case unread:
			counts.UnreadFacts++
		case heading.IsUsersToSend():
			counts.ToSend++
		}
	}
	return counts
}

// In is the number of questions in a state, or of facts for no state.
func (c Counts) In(state review.State) int { return *c.of(state) }

func (c *Counts) of(state review.State) *int {
	switch state {
	case review.Todo:
		return &c.Yours
	case review.Working:
		return &c.Held
	case review.Refine:
		return &c.Asked
	case review.Closing:
		return &c.Finished
	case review.Done:
		return &c.Settled
	case review.Maybe:
		return &c.Later
	case review.Noted:
		return &c.Notes
	case review.Unsent:
		return &c.Unsent
	case review.Approving:
		return &c.Approvals
	case review.Touring:
		return &c.Tours
	case review.Other:
		return &c.Others
	default:
		return &c.Facts
	}
}

// ForUser is the length of the walk.
func (c Counts) ForUser() int {
	return c.FromTeammates + c.UnreadTours + c.Asked + c.Finished + c.NotesForUser + c.UnreadFacts
}

// ForWriter is the number of questions on the writer's side.
func (c Counts) ForWriter() int { return c.Yours + c.Held }
