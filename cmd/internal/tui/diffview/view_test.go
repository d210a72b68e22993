package diffview_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"git-ws/cmd/internal/keys"
	"git-ws/cmd/internal/tui/diffview"
	"git-ws/cmd/internal/tui/ui"
	"git-ws/gitstore/gittest"
	"git-ws/org/orgtest"
	"git-ws/review"
	"git-ws/review/code"
	"git-ws/review/place"
)

const lastCommit = "HEAD~..HEAD"

func TestItOpensAtTheHunkAndWidens(t *testing.T) {
	s := newScreen(t, changed(t))
	s.Height = 80
	s.openAt(lastCommit, 40)
	s.Shows("Is it fast enough?", "This hunk", `>      40 │+ var token = "\x1b]0;title\a"`, "!line10 ")
	s.Press(keys.Widen)
	s.Shows("This file", "line1 ", "line60 ", "!gone.txt")
	s.isAt("auth.go", 40, 0, review.NewSide)
	s.Press(keys.Widen)
	s.Shows("5 files", "gone.txt  deleted -1", "was.txt → now.txt", "A binary file.", "wide.txt  added +1", "!line25 ")
	s.Press(keys.PrevHunk, keys.PrevHunk, keys.Narrow, keys.Narrow)
	s.Shows("This hunk", `"fast"`, "!token")
	s.isAt("auth.go", 10, 0, review.OldSide)
}

func TestAPlaceOutsideTheHunksOpensInItsFile(t *testing.T) {
	s := newScreen(t, changed(t))
	s.openAt(lastCommit, 25)
	s.Shows("This file", ">  25  25 │")
	s.openAt("HEAD..HEAD", 25)
	s.Shows("The change does not touch auth.go.")
}

func TestAnAnswerGoesToTheHeadingThatPointsAtTheLine(t *testing.T) {
	s := newScreen(t, changed(t))
	own := s.openAt(lastCommit, 10)
	other := s.raise("Why these?", lastCommit, place.Request{File: "auth.go", Line: 10, EndLine: 11})
	s.answers(own)
	s.Shows(">  11  11 │", "│ Queued Why these?")
	s.Press(keys.Down, keys.Down)
	s.answers(other)
	s.Shows("┃ Queued Why these?", "│ Queued Is it fast enough?")
	s.Press(keys.Down, keys.Down)
	s.answers(own)
}

func TestANewHeadingDoesNotSlipUnderTheCursor(t *testing.T) {
	s := newScreen(t, changed(t))
	own := s.openAt(lastCommit, 10)
	s.Press(keys.Down, keys.Down)
	other := s.raise("Unread", lastCommit, place.Request{File: "auth.go", Line: 11})
	s.answers(own)
	s.Press(keys.Down, keys.Up)
	s.answers(other)
}

func TestAPlaceInAnotherVersionIsMarkedOnlyWhereItReadsTheSame(t *testing.T) {
	s := newScreen(t, changed(t))
	s.Git.Write("auth.go", numbered(60, map[int]string{9: "var other = 1"}))
	s.raise("Edited", "", place.Request{File: "auth.go", Line: 9})
	s.raise("Untouched", "", place.Request{File: "auth.go", Line: 12})
	s.openAt(lastCommit, 10)
	s.Shows(">  12  12 │", "!>   9   9 │", "Edited  outdated, was at line 9")
}

func TestSelectedLinesCanBeRaised(t *testing.T) {
	s := newScreen(t, changed(t))
	s.openAt(lastCommit, 9)
	s.Press(keys.Select, keys.Down, keys.Down, keys.Down)
	s.isAt("auth.go", 9, 11, review.NewSide)
	s.Press(keys.Back, keys.Widen, keys.Widen, keys.NextFile, keys.NextHunk, keys.Select, keys.Bottom)
	s.isAt("gone.txt", 1, 0, review.OldSide)
	s.raisesOn("gone.txt:1 (old)", "farewell")
}

func TestDeletedLinesCanBeSelectedSideBySide(t *testing.T) {
	s := newScreen(t, changed(t))
	s.Width = 200
	s.openAt(lastCommit, 10)
	s.Press(keys.Left)
	s.raisesOn("auth.go:10 (old)", `var line10 = limit(10, "slow")`)
	s.Press(keys.Select, keys.Down)
	s.isAt("auth.go", 10, 11, review.OldSide)
	s.Press(keys.Right)
	s.isAt("auth.go", 10, 11, review.NewSide)
	s.view.Handle(s.State, ui.Input{Click: &ui.Point{X: 60, Y: 7}})
	s.isAt("auth.go", 10, 0, review.OldSide)
}

func TestARemovedLineOfWhatChangedSinceIsQuoted(t *testing.T) {
	s := newScreen(t, changed(t))
	s.openAt(lastCommit, 10)
	s.Git.Write("auth.go", strings.Replace(numbered(60, edits), edits[10]+"\n", "", 1))
	s.Press(keys.Since, keys.Top, keys.NextHunk)
	s.raisesOn("auth.go:10 (old)", edits[10])
}

func TestNoKeyAnswersAQuestionThatIsOutOfSight(t *testing.T) {
	s := newScreen(t, changed(t))
	own := s.openAt(lastCommit, 10)
	s.Press(keys.Widen, keys.Widen, keys.NextFile)
	if _, taken := s.view.Handle(s.State, ui.Input{Action: keys.No}); !taken || s.Focus().Heading != "" {
		t.Errorf("in another file, an answer would go to %q", s.Focus().Heading)
	}
	s.Press(keys.PrevFile)
	s.answers(own)
	s.Height = 1
	if s.Text(); s.Focus().Heading != "" {
		t.Error("an answer would go to a question for which there is no room")
	}
}

func TestSideBySideKeepsTheCursorOnItsLine(t *testing.T) {
	s := newScreen(t, changed(t))
	s.openAt(lastCommit, 12)
	s.Width = 200
	if !s.Has(`10 │- var line10`, `10 │+ var line10`) {
		t.Errorf("the sides are not side by side:\n%s", s.Text())
	}
	s.isAt("auth.go", 12, 0, review.NewSide)
	s.Press(keys.SideBySide)
	s.Shows("10     │- var line10")
	s.isAt("auth.go", 12, 0, review.NewSide)
}

func TestTheListOfFilesAndScrolling(t *testing.T) {
	s := newScreen(t, changed(t))
	s.openAt(lastCommit, 10)
	s.Press(keys.FileList)
	s.Shows("▸  M auth.go", "●1", "D gone.txt", "R now.txt", "!line10")
	s.Press(keys.Bottom, keys.Open)
	s.isAt("wide.txt", 0, 0, review.NewSide)
	s.Shows("界界", "!the far end")
	for range 20 {
		s.Press(keys.Right)
	}
	s.Shows("the far end")
}

func TestSearch(t *testing.T) {
	s := newScreen(t, changed(t))
	s.openAt(lastCommit, 25)
	s.Press(keys.Search)
	s.Submit("line5")
	s.isAt("auth.go", 50, 0, review.NewSide)
	s.Shows("2 of 11")
	s.Press(keys.No)
	s.isAt("auth.go", 51, 0, review.NewSide)
	s.Press(keys.Note, keys.PrevHunk)
	s.isAt("auth.go", 5, 0, review.NewSide)
	s.Submit("FAST line10")
	s.isAt("auth.go", 10, 0, review.NewSide)
	s.Submit("line5(")
	s.Shows("No match.")
	for _, isSearching := range []bool{true, false} {
		if _, taken := s.view.Handle(s.State, ui.Input{Action: keys.No}); taken != isSearching {
			t.Errorf("searching: %t; n is kept from the question: %t", isSearching, taken)
		}
		s.Press(keys.Back)
	}
}

func TestSinceItWasAsked(t *testing.T) {
	s := newScreen(t, changed(t))
	s.openAt(lastCommit, 10)
	s.Press(keys.Since)
	s.Shows("Nothing in its files has changed")
	s.Git.Write("auth.go", strings.Replace(numbered(60, edits), "var line9 ", "// Why.\nvar line9 ", 1))
	s.Send(ui.TreeChanged{})
	s.Shows("+ // Why.", ">  10  11 │", "!token")
	s.Press(keys.Since)
	s.Shows("as asked, at")
	s.Press(keys.Since)
	s.Shows("!as asked")
	s.isAt("auth.go", 10, 0, review.NewSide)
}

func TestTheUncommittedDiffHoldsStill(t *testing.T) {
	s := newScreen(t, changed(t))
	s.open(diffview.Of(code.Query{Uncommitted: true}))
	s.Shows("Nothing is uncommitted.")
	s.Git.Write("z.txt", "one\ntwo\n")
	s.Send(ui.TreeChanged{})
	s.Press(keys.Bottom)
	s.Git.Write("a.txt", "before it\n")
	s.Send(ui.TreeChanged{})
	s.Shows("before it")
	s.isAt("z.txt", 2, 0, review.NewSide)
	s.Git.Write("z.txt", "a\nb\none\ntwo\n")
	s.raisesOn("z.txt:4", "two")
	s.Send(ui.TreeChanged{})
	s.isAt("z.txt", 4, 0, review.NewSide)
}

func TestAMissingCommitSaysWhatToFetch(t *testing.T) {
	origin := newScreen(t, changed(t))
	heading := origin.raise("Look", lastCommit, place.Request{File: "auth.go", Line: 10})
	s := newScreen(t, origin.Git.Clone("--depth=1", "--no-local"))
	s.State.Snapshot, s.Width = origin.State.Snapshot, 300
	s.open(diffview.About(heading, heading.Body().Places[0]))
	s.Shows("git fetch origin " + string(heading.Change().Base))
}

func TestAnyKeysAtAnySizeStayInTheRectangle(t *testing.T) {
	s := newScreen(t, changed(t))
	s.openAt(lastCommit, 10)
	s.raise("Another", lastCommit, place.Request{File: "auth.go", Line: 11})
	s.Press(keys.Widen, keys.Widen)
	actions := []keys.Action{
		keys.Down, keys.Up, keys.Top, keys.Bottom, keys.PageDown, keys.Select, keys.Back, keys.Right, keys.FileList,
		keys.SideBySide, keys.NextHunk, keys.PrevFile, keys.NextFile, keys.Since, keys.Narrow, keys.Widen,
		keys.Wrap, keys.Context, keys.FoldFile, keys.NextThread, keys.PrevThread, keys.NextCommit, keys.Whitespace, keys.PageUp,
	}
	orgtest.Check(t, func(t *rapid.T) {
		s.Width, s.Height = rapid.IntRange(0, 200).Draw(t, "width"), rapid.IntRange(0, 40).Draw(t, "height")
		s.view.Handle(s.State, ui.Input{Click: &ui.Point{X: s.Width / 5, Y: s.Height / 2}})
		for _, action := range rapid.SliceOfN(rapid.SampledFrom(actions), 4, 4).Draw(t, "keys") {
			s.Press(action)
			if at := s.Focus().Code; at != nil && at.Path == "" {
				t.Fatalf("%s selects no file", action)
			}
		}
	})
}

func BenchmarkFiftyThousandLines(b *testing.B) {
	git := gittest.New(b)
	git.Write("big.go", numbered(25_000, nil))
	git.Commit("Start")
	git.Write("big.go", strings.ReplaceAll(numbered(25_000, nil), "slow", "fast"))
	s := newScreen(b, git)
	s.Width, s.Height = 160, 50
	b.Run("open", func(b *testing.B) {
		for b.Loop() {
			s.open(diffview.Of(code.Query{Uncommitted: true}))
		}
	})
	for _, action := range []keys.Action{keys.Down, keys.PageDown} {
		b.Run(string(action), func(b *testing.B) {
			s.open(diffview.Of(code.Query{Uncommitted: true}))
			for b.Loop() {
				if s.Focus().Code.Place().Line == 25_000 {
					s.Press(keys.Top)
				}
				s.view.Handle(s.State, ui.Input{Action: action})
				s.view.Render(s.State, s.Width, s.Height)
			}
		})
	}
}
