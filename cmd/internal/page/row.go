package page

import (
	"git-ws/review"
	"git-ws/review/view"
)

type row struct {
	review.Heading
	Standing   string
	Marks      []string
	Place      string
	MorePlaces int
	Replies    string
}

func newRow(heading review.Heading) row {
	row := row{Heading: heading, Standing: Standing(heading.State()), Marks: view.Marks(heading)}
	if places := heading.Outline().Places; len(places) > 0 {
		row.Place, row.MorePlaces = places[0].String(), len(places)-1
	}
	if count := len(heading.Answers()); count > 0 {
		row.Replies = review.Count(count, "answer")
	}
	return row
}

// Standing names a state for a reader who has never seen its keyword.
func Standing(state review.State) string {
	switch state {
	case review.Refine:
		return "Asked"
	case review.Todo:
		return "Queued"
	case review.Working:
		return "Working"
	case review.Closing:
		return "Finished"
	case review.Done:
		return "Settled"
	case review.Maybe:
		return "Later"
	default:
		return "Fact"
	}
}
