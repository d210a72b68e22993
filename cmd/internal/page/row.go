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
	row := row{Heading: heading, Standing: heading.State().Label(), Marks: view.Marks(heading)}
	if places := heading.Outline().Places; len(places) > 0 {
		row.Place, row.MorePlaces = places[0].String(), len(places)-1
	}
	if count := len(heading.Answers()); count > 0 {
		row.Replies = review.Count(count, "answer")
	}
	return row
}
