package pulls

import (
	"strings"

	"git-ws/review"
)

// Key stands for a heading's id on a forge.
type Key = review.PostKey

// KeyOf returns the key of a heading or an entry.
func KeyOf(id review.ID) Key { return id.PostKey() }

// Marker follows each text that a push posts, as an HTML comment, which a forge keeps and does not show.
// Anyone can copy one, so it says nothing without the comment's author.
type Marker struct {
	// Heading is the key of the top heading. Entry is that of the words, and the same if they are the heading's own.
	Heading, Entry Key
}

// MarkerOf returns the marker of a heading's or an entry's words.
func MarkerOf(words review.Heading) Marker {
	return Marker{Heading: KeyOf(words.Top().ID()), Entry: KeyOf(words.Identity().ID())}
}

func (m Marker) String() string {
	return "<!-- git-ws " + string(m.Heading) + " " + string(m.Entry) + " -->"
}

// A marker has a line to itself, so one in a quoted reply is none.
var markerLine = lazyPattern(`(?m)^<!-- git-ws ([0-9a-f]{16}) ([0-9a-f]{16}) -->[ \t\r]*$`)

// Markers returns those in a text, in order. There is one after each of the words that were posted together.
func Markers(text string) (markers []Marker) {
	for _, part := range splitAtMarkers(text) {
		markers = append(markers, part.marker)
	}
	return markers
}

// marked is the text that stands before a marker.
type marked struct {
	text   string
	marker Marker
}

func splitAtMarkers(text string) (parts []marked) {
	start := 0
	for _, at := range markerLine().FindAllStringSubmatchIndex(text, -1) {
		words := strings.TrimSpace(strings.TrimPrefix(text[start:at[0]], bodySeparator))
		parts, start = append(parts, marked{words, Marker{Heading: Key(text[at[2]:at[3]]), Entry: Key(text[at[4]:at[5]])}}), at[1]
	}
	return parts
}

// WithoutMarkers returns a text as its reader sees it.
func WithoutMarkers(text string) string {
	// Trimming can bring one to the start of a line.
	for text = strings.TrimSpace(text); markerLine().MatchString(text); {
		text = strings.TrimSpace(markerLine().ReplaceAllString(text, ""))
	}
	return text
}

// Mark puts the marker after a text, and disarms any that the text has.
func (m Marker) Mark(text string) string {
	return markerLine().ReplaceAllString(text, "&lt;!-- git-ws $1 $2 -->") + "\n\n" + m.String()
}
