package web

import (
	"cmp"
	"strconv"

	"git-ws/review"
	"git-ws/review/view"
)

const momentsAtOnce = 200

// historyView is the newest part of the history of one heading, or of the workspace.
type historyView struct {
	frame
	All     bool
	Moments []moment
	// More is the limit that shows the next part too, or 0 when there is none.
	More int
}

// moment is a commit, with the heading that it is about if that is still there.
type moment struct {
	view.Moment
	ID    review.ID
	Title string
}

func (v *visit) history() error {
	frame, err := v.frame("history")
	if err != nil {
		return err
	}
	limit, err := strconv.Atoi(cmp.Or(v.param("limit"), strconv.Itoa(momentsAtOnce)))
	if err != nil {
		return badRequestError{err}
	}
	shown, index := historyView{frame: frame, All: frame.ID == "" || v.param("all") != ""}, v.snapshot.Index()
	for past, err := range v.ws.History() {
		if err != nil {
			return err
		}
		if !shown.All && !past.Event.Concerns(frame.ID) {
			continue
		}
		if len(shown.Moments) == limit {
			shown.More = limit + momentsAtOnce
			break
		}
		next := moment{Moment: past}
		if ids := past.Event.IDs; len(ids) == 1 && shown.All {
			if heading, found := index[ids[0]]; found {
				next.ID, next.Title = heading.Top().ID(), heading.Top().Title()
				if past.Event.Detail == next.Title {
					next.Event.Detail = "" // The link says it.
				}
			}
		}
		shown.Moments = append(shown.Moments, next)
	}
	return v.show("history.html", shown)
}
