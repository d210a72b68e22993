package review

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// TourKind is the stated kind of the heading that says in which order to read a change. Its places are its stops.
const TourKind Kind = "tour"

const (
	// riskSeparator stands between a stop's label and its risk, in the caption of its place.
	riskSeparator = " — risk: "
	// earlierTour opens the title of a fact that was a tour until it met a later one.
	earlierTour = "Earlier tour: "
)

// Stop is one place of a tour. The zero value is none.
type Stop struct {
	// Number counts from 1.
	Number      int
	Label, Risk string
}

// StopAt reads the stop that a tour's place stands for, by the index of that place.
func StopAt(index int, place Place) Stop {
	label, risk, _ := strings.Cut(place.Caption, riskSeparator)
	return Stop{Number: index + 1, Label: cmp.Or(label, place.Path), Risk: risk}
}

// Title is the stop's number and label.
func (s Stop) Title() string { return strconv.Itoa(s.Number) + ". " + s.Label }

// Warning is its risk in words for a reader, or "".
func (s Stop) Warning() string {
	if s.Risk == "" {
		return ""
	}
	return "risk: " + s.Risk
}

func (s Stop) caption() string {
	if s.Risk == "" {
		return s.Label
	}
	return s.Label + riskSeparator + s.Risk
}

// IsTour reports whether the heading is a tour.
func (h Heading) IsTour() bool { return h.parent == nil && h.otherKind() == TourKind }

// ToursReview reports whether the heading is a tour of the change under review.
func (h Heading) ToursReview() bool { return h.IsTour() && h.Change().IsSameAs(h.ws.Review()) }

// Tour returns the workspace's tour. Of several that were typed by hand, it is the latest.
func (ws *Workspace) Tour() (Heading, bool) {
	tours := ws.tours()
	if len(tours) == 0 {
		return Heading{}, false
	}
	return latest(tours), true
}

func (ws *Workspace) tours() (tours []Heading) {
	for _, node := range ws.doc.Headings {
		if heading := (Heading{ws: ws, node: node}); node.Level() == 1 && heading.IsTour() {
			tours = append(tours, heading)
		}
	}
	return tours
}

// latest picks the same heading in every clone.
func latest(headings []Heading) Heading {
	return slices.MaxFunc(headings, func(a, b Heading) int { return cmp.Or(a.At().Compare(b.At()), cmp.Compare(a.ID(), b.ID())) })
}

// keepOnlyTour makes a heading the tour. Any other becomes a fact, with all its words and places.
func (ws *Workspace) keepOnlyTour(tour Heading) {
	for _, other := range ws.tours() {
		if other.node != tour.node {
			other.node.SetProperty(propKind, "")
			other.node.SetState("")
			other.node.SetTitle(earlierTour + strings.TrimPrefix(other.Title(), earlierTour))
		}
	}
	if !tour.IsTour() {
		tour.node.SetProperty(propKind, string(TourKind))
		tour.node.SetTitle(strings.TrimPrefix(tour.Title(), earlierTour))
	}
}

// mergeTours leaves the latest tour. Where each side has given up the other's for its own, one of the two comes back.
func (m merger) mergeTours() {
	tours := m.into.tours()
	if len(tours) == 0 {
		inA, inB := IDsOf(m.a.tours()), IDsOf(m.b.tours())
		if len(inA) == 0 || len(inB) == 0 {
			return
		}
		tours = m.into.Where(func(h Heading) bool { return slices.Contains(inA, h.ID()) || slices.Contains(inB, h.ID()) })
	}
	if len(tours) > 0 {
		m.into.keepOnlyTour(latest(tours))
	}
}
