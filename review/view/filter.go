package view

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"git-ws/review"
)

// Filter picks headings. The zero value picks all of them.
type Filter struct {
	// Mine picks the walk, in its order.
	Mine   bool
	States []review.State
	// Path is a file or a directory, from the top of the repository.
	Path string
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
			f.Path != "" && !isUnder(heading, path.Clean(f.Path)) ||
			f.Grep != nil && !slices.ContainsFunc(Words(heading), f.Grep.MatchString)
	})
}

func isUnder(heading review.Heading, prefix string) bool {
	return slices.ContainsFunc(heading.Outline().Places, func(place review.Place) bool {
		return prefix == "." || place.Path == prefix || strings.HasPrefix(place.Path, prefix+"/")
	})
}

// Words returns every line that was said in a heading and its entries.
func Words(heading review.Heading) []string {
	body := heading.Outline()
	words := slices.Concat([]string{heading.Title()}, body.Texts(), body.Options)
	for _, place := range body.Places {
		words = append(words, place.Caption)
	}
	for _, entry := range heading.Entries() {
		words = append(words, Words(entry)...)
	}
	return words
}

// Counts says how many headings stand where.
type Counts struct {
	Yours       int `json:"todo"`
	Held        int `json:"working"`
	Asked       int `json:"refine"`
	Finished    int `json:"closing"`
	Settled     int `json:"done"`
	Later       int `json:"maybe"`
	Facts       int `json:"facts"`
	UnreadFacts int `json:"unread_facts"`
	// FromTeammates wait to be accepted, and are in none of the other counts.
	FromTeammates int `json:"from_teammates"`
}

// Count counts headings.
func Count(headings []review.Heading) Counts {
	var counts Counts
	for _, heading := range headings {
		if heading.FromTeammate() {
			counts.FromTeammates++
			continue
		}
		*counts.of(heading.State())++
		if heading.IsUnread() {
			counts.UnreadFacts++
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
	default:
		return &c.Facts
	}
}

// ForUser is the length of the walk.
func (c Counts) ForUser() int { return c.FromTeammates + c.Asked + c.Finished + c.UnreadFacts }

// ForWriter is the number of questions on the writer's side.
func (c Counts) ForWriter() int { return c.Yours + c.Held }
