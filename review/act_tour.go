package review

import (
	"fmt"
	"slices"
	"strings"
)

// MostStops is the limit on a tour's stops.
const MostStops = 12

// SetTour gives the workspace its tour, in place of the one that it has.
type SetTour struct {
	Label string
	Note  []string
	// Stops are in reading order, and need no numbers. Anchors has the place of each.
	Stops   []Stop
	Anchors Anchors
}

func (act SetTour) apply(e *edit) error {
	if err := act.check(); err != nil {
		return err
	}
	tour, found := e.Tour()
	verb := Rewrote
	if !found {
		tour, verb = e.addTour(act.Label), Toured
	}
	e.keepOnlyTour(tour)
	earlier := tour.clone()

	body := Body{Lines: bulletLines(act.Note), Links: tour.Outline().Links, Places: act.Anchors.places()}
	for i, stop := range act.Stops {
		body.Places[i].Caption = Stop{Label: strings.TrimSpace(stop.Label), Risk: strings.TrimSpace(stop.Risk)}.caption()
	}
	tour.node.SetTitle(act.Label)
	tour.setAnchors(act.Anchors)
	tour.setBody(body)
	e.finishRewrite(tour, earlier)
	e.setEvent(verb, "", tour)
	return nil
}

// addTour puts a tour above the other headings, where a reader of the file or of a list starts.
func (e *edit) addTour(title string) Heading {
	tour := e.newHeading(1, title)
	tour.node.SetProperty(propKind, string(TourKind))
	first := 0
	for first < len(e.doc.Headings) && e.doc.Headings[first].Level() > 1 { // These would come to stand under it.
		first++
	}
	e.doc.Headings = slices.Insert(e.doc.Headings, first, tour.node)
	return tour
}

func (act SetTour) check() error {
	var faults faults
	faults.checkLabel(act.Label, TourKind, false)
	faults.checkTotal("The bullets", faults.checkBullets(act.Note))
	switch count := len(act.Stops); {
	case count == 0:
		faults.add("A tour needs at least one stop.")
	case count > MostStops:
		faults.add("That is %d stops; the limit is %d, so leave out %d. Files with no stop are still shown, last.", count, MostStops, count-MostStops)
		return faults.refusal()
	case count != len(act.Anchors.Found) && len(act.Anchors.Faults) == 0:
		faults.add("Each stop needs one place.")
	}
	for i, stop := range act.Stops {
		label := fmt.Sprintf("The label of stop %d", i+1)
		faults.checkLine(label, stop.Label, longestBullet)
		faults.checkLine(fmt.Sprintf("The risk of stop %d", i+1), stop.Risk, longestBullet)
		if strings.TrimSpace(stop.Label) == "" {
			faults.add("%s is empty.", label)
		} else if strings.Contains(stop.Label+" ", riskSeparator) {
			faults.add("%s holds a risk. Give that as risk.", label)
		}
	}
	for i, place := range act.Anchors.places() {
		if lines := place.LastLine() - place.Line + 1; lines > mostLines {
			faults.add("Stop %d is %d lines; the limit is %d. Give a shorter range, or only its first line.", i+1, lines, mostLines)
		}
	}
	faults.found = append(faults.found, act.Anchors.faults()...)
	return faults.refusal()
}
