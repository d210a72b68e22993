package outline

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"git-ws/cmd/internal/keys"
	"git-ws/cmd/internal/tui/ui"
	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/code"
	"git-ws/review/place"
	"git-ws/review/screen"
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

var check = place.Request{File: "auth/login.go", Line: 4}

// headings writes headlines such as "DONE a", each with its last word for an id and one line of body.
func headings(headlines ...string) string {
	var org strings.Builder
	for _, headline := range headlines {
		id := headline[strings.LastIndex(headline, " ")+1:]
		fmt.Fprintf(&org, "* %s\n:PROPERTIES:\n:ID: %s\n:END:\nbody of %[2]s\n", headline, id)
	}
	return org.String()
}

func many(count int) string {
	headlines := make([]string, count)
	for i := range headlines {
		headlines[i] = fmt.Sprintf("REFINE q%04d", i)
	}
	return headings(headlines...)
}

func drops(ids ...review.ID) review.Drop { return review.Drop{IDs: ids} }

func TestTheWalkGoesOnAfterEachAct(t *testing.T) {
	s := newScene(t, headings("note", "CLOSING closed", "REFINE one", "REFINE two", "REFINE three", "TODO task"))
	s.sync()
	s.wantOn("one")
	s.Shows("body of one")
	s.Shows("!body of two")
	s.Press(keys.Previous)
	s.wantOn("note")
	s.Press(keys.Next)
	s.do(action.Later)
	s.wantOn("two")
	s.do(action.Yes)
	s.wantOn("three")
	s.do(action.Drop)
	s.wantOn("closed")
	s.Shows("!three")
	s.do(action.Settle)
	s.wantOn("note")
	s.do(action.Read)
	s.wantOn("")
	s.Shows("Nothing waits on you. The next", "task", "!▌")
	s.Press(keys.Next)
	want(t, s.Request.(ui.Say).Text, "Nothing waits on you.")
	s.Press(keys.Down)
	s.wantOn("note")

	s.Press(keys.Bottom)
	s.Shows("!body of task")
	s.Press(keys.Fold)
	s.Shows("body of task")
}

func TestDroppingWhatIsSettled(t *testing.T) {
	s := newScene(t, headings("DONE first", "REFINE asked", "DONE second", "DONE third"))
	s.sync()
	s.Press(keys.Top)
	s.do(action.Drop)
	s.wantOn("second")
	s.Check(s.Execute(action.Request{Name: action.Clean, Agreed: []review.ID{"second", "third"}}))
	s.wantOn("asked")
	s.do(action.Drop)
	s.Shows("Nothing here yet.")
	id := s.ask("Is anyone there?")
	s.sync()
	s.wantOn(id)
}

func TestOthersWritesLeaveTheCursorStill(t *testing.T) {
	s := newScene(t, strings.ReplaceAll(many(30), "REFINE", "DONE")+headings("DONE above", "DONE higher", "REFINE read", "TODO below"))
	s.behind(review.Answer{ID: "higher", Text: "again"})
	s.sync()
	s.downTo("body of read")
	line := s.cursor()
	for _, act := range []review.Act{
		drops("above"),
		review.Move{ID: "below", Direction: review.Up},
		review.Answer{ID: "read", Text: "first say"},
		review.Answer{ID: "read", Text: "second say"},
		review.Reword{ID: "read", Text: strings.Repeat("longer ", 15)},
	} {
		s.behind(act)
		s.sync()
		s.wantOn("read")
		want(t, s.cursor(), line)
		want(t, s.Focus().Line, "body of read")
	}
	s.Height += 2
	s.Shows("first say", "second say")
	s.Press(keys.Top, keys.Bottom, keys.Fold)
	s.Shows("1 earlier entry", "me: second say")
	s.Shows("!first say")
	s.downTo("earlier")
	s.Press(keys.Fold)
	s.Shows("first say")
}

func TestAHeadingDroppedUnderTheCursorSaysSo(t *testing.T) {
	s := newScene(t, headings("REFINE one", "REFINE two", "REFINE three"))
	s.sync()
	s.Press(keys.Next)
	line := s.cursor()
	for _, id := range []review.ID{"two", "one"} {
		s.behind(drops(id))
		s.sync()
		s.wantOn("two")
		s.Shows("▌ dropped  two", "body of two")
		want(t, s.cursor(), line)
	}
	s.Press(keys.Next)
	s.wantOn("three")
	s.Shows("!two")
}

func TestAPlaceFollowsItsCode(t *testing.T) {
	s := newScene(t, "")
	s.ask("Is one check enough?", check)
	s.Git.Write(check.File, "// Package auth.\n"+s.Git.Read(check.File))
	s.sync()
	s.Shows("auth/login.go:4 (moved to auth/login.go:5)")
	s.downTo("check()")
	s.Press(keys.Select, keys.Down)
	want(t, s.Focus().Code.String(), "auth/login.go:4-5")
	s.Press(keys.Back)
	now, err := code.Follow(s.State.Repo, *s.Focus().Code)
	s.Check(err)
	want(t, now, review.Position{Status: review.Moved, Path: check.File, Line: 6})
	s.Git.Remove(check.File)
	s.sync()
	s.Shows("(gone)", "check()")
}

func TestAFinishedQuestionOpensOnWhatWasDone(t *testing.T) {
	s := newScene(t, "")
	id := s.ask("Is one check enough?", check)
	s.behind(review.Answer{ID: id, Text: "twice"})
	must(s.writer.Step(id, "work", ""))
	s.Git.Write(check.File, strings.Replace(s.Git.Read(check.File), "check()", "checkTwice()", 1))
	s.finish(id, "It checks twice now")
	s.sync()
	s.Shows("claude: It checks twice now", "for this question: +1 -1", "checkTwice()")
	s.Shows("!go ahead")
}

func TestLinksLeadThereAndBack(t *testing.T) {
	s := newScene(t, "")
	question := must(s.writer.Ask(writers.Draft{
		Label: "Keep the nonce?", Note: []string{"why :: it costs a round trip"}, Options: []string{"keep", "remove"},
	}, "")).ID
	fact := must(s.writer.Tell(writers.Draft{Label: "A nonce is used once", Note: []string{"why :: it stops replays"}}, question)).ID
	s.sync()
	s.Shows("1 keep", "2 remove")
	s.Press(keys.Open)
	s.Shows("it stops replays")
	s.Press(keys.Back)
	s.wantOn(question)
	s.downTo("→")
	want(t, s.Focus().Linked, fact)

	for _, address := range []string{"file:///etc/passwd", "javascript:alert(1)", "--help", "https:"} {
		want(t, openAddress(address).(ui.Say).Text, "Only http and https addresses are opened.")
	}
}

func TestAPictureIsDrawn(t *testing.T) {
	s := newScene(t, "")
	var picture bytes.Buffer
	want(t, png.Encode(&picture, image.NewGray(image.Rect(0, 0, 8, 8))), nil)
	s.Git.Write("logo.png", picture.String())
	s.ask("Is the logo right?", place.Request{File: "logo.png"})
	s.sync()
	s.Shows("▀▀▀▀")
}

func TestSelectingWords(t *testing.T) {
	s := newScene(t, headings("REFINE Is the 鍵 rotated often enough for all of these tenants"))
	s.Width = 40
	s.sync()
	s.Press(keys.Select, keys.Right, keys.Right)
	want(t, s.Focus().Words, "鍵")
	s.Press(keys.Select, keys.Right, keys.Right, keys.Right, keys.Right)
	want(t, s.Focus().Words, "鍵 rotated often enough for")
	s.Press(keys.Back)
	want(t, s.Focus().Words, "")
}

func TestSearchUnfoldsAndMarks(t *testing.T) {
	s := newScene(t, headings("REFINE one", "TODO two", "REFINE a Needle"))
	s.behind(review.Answer{ID: "two", Text: "a needle"})
	s.behind(review.Answer{ID: "two", Text: "hay"})
	s.sync()
	s.Press(keys.Search)
	s.Submit("NEEDLE")
	want(t, s.Focus().Line, "a needle")
	drawn := strings.Join(s.view.Render(s.State, s.Width, s.Height), "\n")
	want(t, strings.Contains(drawn, ui.Yellow.With(ui.Reverse).Text("Needle")), true)
	s.Submit("")
	s.wantOn("Needle")
	s.Press(keys.No, keys.No)
	s.wantOn("two")
	s.Submit("hay two")
	want(t, s.Focus().Line, "hay")
	s.Submit("(")
	want(t, s.Request.(ui.Say).Text, screen.NoMatch)
}

func TestSpaceEndsInTheNextWorkspaceThatNeedsTheUser(t *testing.T) {
	s := newScene(t, many(40))
	must(s.State.Repo.Create("quiet", workspace.Start{Org: headings("TODO task")}))
	must(s.State.Repo.Create("billing", workspace.Start{Org: headings("REFINE asked")}))
	s.sync()
	s.Press(keys.PageDown, keys.PageDown)
	s.wantOn("q0039")
	s.Press(keys.PageDown)
	want(t, s.Request.(ui.Switch).Name, "billing")
}

func TestStoredTextStaysText(t *testing.T) {
	s := newScene(t, "* REFINE title \x1b]0;owned\a\n- \x1b[2J :: \x1b[2J\n")
	s.sync()
	s.Shows(`title \x1b]0;owned\a`, `\x1b[2J: \x1b[2J`)
}

func TestTheCursorIsAlwaysInSight(t *testing.T) {
	s := newScene(t, many(12)+headings("TODO "+strings.Repeat("広い words ", 12)+"wide", "DONE settled"))
	s.finish(s.ask("Is one check enough?", check), "Done")
	actions := []keys.Action{
		keys.Up, keys.Down, keys.Down, keys.Top, keys.Bottom, keys.PageUp, keys.PageDown, keys.Next,
		keys.Previous, keys.Fold, keys.Select, keys.Left, keys.Right, keys.Back, keys.Open,
	}
	rapid.Check(t, func(t *rapid.T) {
		s.view = nil
		s.sync()
		t.Repeat(map[string]func(*rapid.T){
			"key": func(t *rapid.T) { s.Press(rapid.SampledFrom(actions).Draw(t, "action")) },
			"click": func(t *rapid.T) {
				s.Handle(ui.Input{Click: &ui.Point{Y: rapid.IntRange(0, s.Height-1).Draw(t, "y")}})
			},
			"resize": func(t *rapid.T) {
				s.Width, s.Height = rapid.IntRange(4, 160).Draw(t, "width"), rapid.IntRange(1, 30).Draw(t, "height")
			},
			"": func(t *rapid.T) {
				if s.cursor() < 0 || s.Focus().Heading == "" {
					t.Fatalf("no cursor:\n%s", s.Text())
				}
			},
		})
	})
}

func BenchmarkKey(b *testing.B) {
	for _, count := range []int{30, 3000} {
		b.Run(fmt.Sprint(count, " headings"), func(b *testing.B) {
			s := newScene(b, many(count))
			s.sync()
			for b.Loop() {
				s.view.Handle(s.State, ui.Input{Action: keys.Next})
				s.view.Render(s.State, s.Width, s.Height)
			}
		})
	}
}

func TestKeysAreStillMeantForAnAnswerThatIsDroppedUnderTheCursor(t *testing.T) {
	s := newScene(t, headings("REFINE one", "REFINE two"))
	s.sync()
	answer := must(action.Do(s.State.Workspace, review.Answer{ID: "one", Text: "oops"}, writers.InTurn)).ID
	s.sync()
	s.downTo("oops")
	want(t, s.Focus().Entry, answer)
	s.behind(drops(answer))
	s.sync()
	want(t, s.Focus().Entry, answer)
	s.Press(keys.Down)
	want(t, s.Focus().Entry, "")
}

func TestAnOutlineThatFitsShowsWhole(t *testing.T) {
	s := newScene(t, headings("REFINE one", "TODO two"))
	s.sync()
	s.behind(review.Move{ID: "two", Direction: review.Up})
	s.sync()
	s.wantOn("one")
	s.Shows("two")
}

func TestASearchFindsPathsAndWordsAroundMarkup(t *testing.T) {
	s := newScene(t, headings("REFINE one", "REFINE Guard the `map` with a mutex"))
	placed := s.ask("Is one check enough?", check)
	s.sync()
	s.Press(keys.Search)
	s.Submit("mutex the map")
	s.wantOn("mutex")
	s.Submit("login.go")
	s.wantOn(placed)
}

func TestTheDiffKeyOpensADiffWithOrWithoutARevspec(t *testing.T) {
	s := newScene(t, "")
	s.ask("Is one check enough?", check)
	must(s.writer.Ask(writers.Draft{Label: "Is the commit right?", Note: []string{"why :: it is the first"}, Revspec: "HEAD"}, ""))
	s.sync()
	s.Press(keys.ShowDiff)
	want(t, s.Request.(ui.Push).View.Scope(), keys.Diff)
	s.Request = nil
	s.Press(keys.Next, keys.ShowDiff)
	want(t, s.Request.(ui.Push).View.Scope(), keys.Diff)
}
