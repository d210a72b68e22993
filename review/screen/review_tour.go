package screen

import (
	"cmp"
	"slices"

	"git-ws/review"
	"git-ws/review/code"
	"git-ws/review/workspace"
)

// NotInTour labels the files that no stop covers.
const NotInTour = "not in the tour"

// Tour is the order in which to read a change: the places of the workspace's tour. With none, it is git's.
type Tour []review.Place

// TourIn returns that of a workspace, which may be nil.
func TourIn(snapshot *workspace.Snapshot) Tour {
	if snapshot != nil {
		if tour, found := snapshot.Tour(); found {
			return tour.Outline().Places
		}
	}
	return nil
}

// TourStop is a stop with its place, as that was written.
type TourStop struct {
	review.Stop
	At review.Place
}

// InTour says where a file stands in the tour. The zero value is for a review that has none.
type InTour struct {
	// Stops are all that are in the file. It stands at the first.
	Stops []TourStop
	// Outside means that there is a tour, and no stop in this file.
	Outside bool
}

// Of finds a file's stops, under either of its names.
func (t Tour) Of(file code.ChangedFile) (in InTour) {
	for i, at := range t {
		if at.Path == file.Path || at.Path == file.OldPath {
			in.Stops = append(in.Stops, TourStop{review.StopAt(i, at), at})
		}
	}
	in.Outside = len(t) > 0 && len(in.Stops) == 0
	return in
}

// Order returns the same files: those with a stop by their first, and then the others as they came.
func (t Tour) Order(files []code.ChangedFile) []code.ChangedFile {
	if len(t) == 0 {
		return files
	}
	var toured, others []code.ChangedFile
	for _, file := range files {
		if t.Of(file).Outside {
			others = append(others, file)
		} else {
			toured = append(toured, file)
		}
	}
	slices.SortStableFunc(toured, func(a, b code.ChangedFile) int { return cmp.Compare(t.Of(a).Stops[0].Number, t.Of(b).Stops[0].Number) })
	return append(toured, others...)
}

// StartsTheRest reports whether a row is the first of those that are [NotInTour].
func (l FileList) StartsTheRest(i int) bool { return l[i].Outside && (i == 0 || !l[i-1].Outside) }

// HasOtherTour reports whether the workspace's tour is no longer the one that the files are ordered by. [Review.Reload] orders them again.
func (r *Review) HasOtherTour(snapshot *workspace.Snapshot) bool {
	return !r.preloaded && !slices.EqualFunc(r.tour, TourIn(snapshot), func(a, b review.Place) bool {
		return a.String() == b.String() && a.Caption == b.Caption
	})
}

// InTour says where one of the files stands in the tour.
func (r *Review) InTour(file int) InTour { return r.tour.Of(r.Files[file]) }

// stopNow numbers one of a tour's places as the change is, if that can be told.
func (r *Review) stopNow(tour review.Heading, file int, at review.Place) (review.Place, error) {
	read, err := r.Read(file, file+1)
	if err != nil {
		return at, err
	}
	return code.PlaceIn(r.repo, r.Change, read[0].DiffFile, tour, at)
}
