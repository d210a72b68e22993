package writers

import (
	"git-ws/review"
	"git-ws/review/code"
	"git-ws/review/place"
	"git-ws/review/workspace"
)

// Tour is a tour as a writer gives it, before its places are read.
type Tour struct {
	Label string
	Note  []string
	Stops []TourStop
	// Revspec is the change that the stops are in. With none, it is the one under review.
	Revspec string
}

// TourStop is one of a [Tour]'s.
type TourStop struct {
	Label, Risk string
	At          place.Request
}

// SetTour gives the workspace its tour, in place of any other.
func (w *Writer) SetTour(tour Tour) (Reply, error) {
	return w.write(func() (write workspace.Write, err error) {
		act := review.SetTour{Label: tour.Label, Note: tour.Note}
		var requests []place.Request
		for _, stop := range tour.Stops {
			act.Stops, requests = append(act.Stops, review.Stop{Label: stop.Label, Risk: stop.Risk}), append(requests, stop.At)
		}
		if tour.Revspec == "" {
			if tour.Revspec, err = w.revspecUnderReview(); err != nil {
				return write, err
			}
		}
		if len(requests) <= review.MostStops { // The act refuses more, so they need not be read.
			act.Anchors, write.Pinned, err = code.Anchor(w.repo, tour.Revspec, review.Change{}, requests)
		}
		write.Act = act
		return write, err
	})
}

// revspecUnderReview is "" where there is no such change today. The stops then show plain lines, as the receipt says.
func (w *Writer) revspecUnderReview() (string, error) {
	snapshot, err := w.Workspace.Read()
	if err != nil {
		return "", err
	}
	if live, err := code.ReviewIn(w.repo, snapshot); err == nil && !live.AsAsked {
		return live.Change.Revspec, nil
	}
	return "", nil
}
