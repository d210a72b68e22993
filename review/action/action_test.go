package action_test

import (
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"testing"

	"git-ws/gitstore/gittest"
	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/reviewtest"
	"git-ws/review/workspace"
)

func TestMain(m *testing.M) { gittest.Main(m) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// everyKind returns a workspace with a question in each state, one with options, and a fact.
func everyKind(t *testing.T) *workspace.Workspace {
	t.Helper()
	scene := reviewtest.New(t, "")
	for _, state := range []review.State{review.Refine, review.Closing, review.Done, review.Maybe, review.Todo, review.Working} {
		scene.In(state)
	}
	scene.Tell("The limit is five", "")
	repo := must(workspace.Open(gittest.New(t).Dir))
	t.Cleanup(func() { must(0, repo.Close()) })
	return must(repo.Create("login", workspace.Start{Org: scene.Text() + "* REFINE Which?\n- option 1 :: this\n- option 2 :: that\n"}))
}

func reason(err error) review.Reason {
	if refusal, refused := errors.AsType[*review.Refusal](err); refused {
		return refusal.Reason
	}
	return ""
}

func TestEveryOfferWorksAndNoneLandsOnOtherWords(t *testing.T) {
	ws := everyKind(t)
	for _, heading := range must(ws.Read()).Headings() {
		for _, offer := range action.OffersOn(heading, nil) {
			if offer.Ask != "" && offer.Request.Text == "" {
				offer.Request.Text = "some words"
			}
			request := must(action.Decode(must(json.Marshal(offer.Request))))
			if !reflect.DeepEqual(request, offer.Request) {
				t.Errorf("%+v came back from JSON as %+v", offer.Request, request)
			}
			stale := request
			stale.Seen = action.Seen{"earlier"}
			if _, err := action.Execute(ws, stale); reason(err) != review.Unseen {
				t.Errorf("%s on another version of %q: %v", offer.Label, heading.Title(), err)
			}
			receipt, err := action.Execute(ws, request)
			if err != nil {
				t.Fatalf("%s on %q: %v", offer.Label, heading.Title(), err)
			}
			if receipt.Changed {
				must(action.Execute(ws, action.Request{Name: action.Undo}))
			}
		}
	}
}

func TestARequestMustSayWhatWasSeen(t *testing.T) {
	ws := everyKind(t)
	snapshot := must(ws.Read())
	finished := action.Request{Name: action.Settle, Finished: true}
	for _, request := range []action.Request{{Name: action.Yes, ID: snapshot.Walk()[0].ID()}, {Name: action.SetGoal, Text: "Ship"}, finished} {
		if _, err := action.Execute(ws, request); reason(err) != review.BadInput {
			t.Errorf("%s with no version: %v", request.Name, err)
		}
	}
	receipt := must(action.Execute(ws, finished.Expand(snapshot.Workspace).SeenAs(snapshot.VersionOf)))
	if left := receipt.After.InState(review.Closing); len(left) > 0 {
		t.Errorf("%d are still finished", len(left))
	}
}

func TestYesTakesTheTextAlong(t *testing.T) {
	ws := everyKind(t)
	for state, want := range map[review.State]review.State{review.Refine: review.Todo, review.Closing: review.Done} {
		id := must(ws.Read()).InState(state)[0].ID()
		receipt := must(action.Execute(ws, action.Request{Name: action.Yes, ID: id, Text: "on Fridays", Seen: action.Unseen()}))
		question := must(receipt.After.Find(id))
		answer := question.Answers()[len(question.Answers())-1]
		if said := append(answer.Outline().Texts(), answer.Title()); !slices.Contains(said, "on Fridays") || question.State() != want {
			t.Errorf("a yes on %s left it %s, with %q", state, question.State(), said)
		}
	}
}

func TestDecodeNamesWhatIsWrong(t *testing.T) {
	for _, text := range []string{`{"name": "sing"}`, `{"name": "pin", "text": "x"}`, `{"name": "pin", "colour": 1}`, `{"name": 1}`, `[`} {
		if _, err := action.Decode([]byte(text)); reason(err) != review.BadInput {
			t.Errorf("%s: %v", text, err)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(`{"name": "settle", "id": "k3v", "ids": ["c2m"], "seen": "a,b"}`)
	f.Add(`{"name": "apply", "id": "k3v", "only": []}`)
	f.Fuzz(func(t *testing.T, text string) {
		request, err := action.Decode([]byte(text))
		if err != nil {
			return
		}
		once := must(json.Marshal(request))
		if again := must(json.Marshal(must(action.Decode(once)))); string(again) != string(once) {
			t.Errorf("%s became %s", once, again)
		}
	})
}
