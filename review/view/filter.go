package view

import (
	"regexp"
	"slices"
	"strings"

	"git-ws/review"
)

// Filter picks headings. The zero value picks all of them.
type Filter struct {
	// Mine picks what waits on the user, in the order of the walk.
	Mine   bool
	States []review.State
	// Grep looks at titles, bodies, captions and entries, and not at code.
	Grep *regexp.Regexp
}

// Apply returns the headings that pass.
func (f Filter) Apply(ws *review.Workspace) []review.Heading {
	headings := ws.Headings()
	if f.Mine {
		headings = ws.Walk()
	}
	return slices.DeleteFunc(headings, func(heading review.Heading) bool {
		return len(f.States) > 0 && !slices.Contains(f.States, heading.State()) ||
			f.Grep != nil && !slices.ContainsFunc(Words(heading), f.Grep.MatchString)
	})
}

// At picks the headings that have a place at a spot: a directory, a file or some lines of one,
// from the top of the repository. Lines count as they are now. A file counts by its old name too.
func At(spot review.Place, headings []review.Heading, locate Locator) ([]review.Heading, error) {
	isAt := func(place review.Place) bool {
		if spot.Line > 0 {
			return place.Path == spot.Path && place.Line <= spot.LastLine() && spot.Line <= place.LastLine()
		}
		return spot.Path == "." || place.Path == spot.Path || strings.HasPrefix(place.Path, spot.Path+"/")
	}
	var picked []review.Heading
	for _, heading := range headings {
		places := heading.Body().Places
		found := spot.Line == 0 && slices.ContainsFunc(places, isAt)
		for i := 0; i < len(places) && !found; i++ {
			now, err := locate(heading, places[i])
			if err != nil {
				return nil, err
			}
			found = isAt(Now(places[i], now))
		}
		if found {
			picked = append(picked, heading)
		}
	}
	return picked, nil
}

// Words returns every line that was said in a heading and its entries.
func Words(heading review.Heading) []string {
	body := heading.Outline()
	words := slices.Concat([]string{heading.Title()}, body.Texts(), body.Options)
	if heading.IsPlan() {
		words = append(words, heading.Body().Plan...)
	}
	for _, place := range body.Places {
		words = append(words, place.Caption)
	}
	for _, entry := range heading.Entries() {
		words = append(words, Words(entry)...)
	}
	return words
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
