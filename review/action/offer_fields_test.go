package action_test

import (
	"slices"
	"testing"

	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/view"
)

func TestAMoveAmongStatesEndsWhereItSaysOrIsRefused(t *testing.T) {
	ws := everyKind(t)
	must(action.Execute(ws, action.Request{Name: action.Note, Text: "Away on Monday"}))
	moves := 0
	for _, heading := range must(ws.Read()).Headings() {
		for _, state := range slices.Concat(review.States(), review.PseudoStates()) {
			offer, err := action.OfferToRegroup(heading, review.ByState, view.Group{State: state})
			if err != nil {
				if reason(err) != review.BadInput {
					t.Errorf("%s to %s: %v", heading.State(), state, err)
				}
				continue
			}
			moves++
			if after, _ := must(action.Execute(ws, offer.Request)).After.Get(heading.ID()); after.State() != state {
				t.Errorf("%s was moved to %s, and is %s", heading.State(), state, after.State())
			}
			must(action.Execute(ws, action.Request{Name: action.Undo}))
		}
	}
	if moves != 16 {
		t.Errorf("there were %d moves, want two for each of seven questions and a note", moves)
	}
}
