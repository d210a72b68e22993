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
