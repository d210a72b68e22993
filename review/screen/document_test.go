package screen_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"git-ws/gitstore/gittest"
	"git-ws/review"
	"git-ws/review/quoted"
	"git-ws/review/reviewtest"
	"git-ws/review/screen"
	"git-ws/review/workspace"
)

const everyBlock = `* CLOSING Lock it?
  :PROPERTIES:
  :ID: q1
  :WRITER: claude
  :END:
  :LOGBOOK:
  typed in a drawer
  :END:
  - why :: guesses are free
  a :: b is text
  - option 1 :: per account
  - what :: [[id:f1][An old title]]
  - [[https://example.org]]
  - [[file:a.go::2][a.go:2]]
    #+begin_src go -n 1
one
two
    #+end_src
** me: yes
   :PROPERTIES:
   :ID: a1
   :BY: Ada <ada@example.org>
   :END:
   - what :: said on « two »
*** typed under an answer
** typed under the question
* Counters are in memory
  :PROPERTIES:
  :ID: f1
  :END:
`

func sketch(ws *review.Workspace, id review.ID) screen.Document {
	return screen.NewReader(nil, ws, "ada@example.org").Sketch(must(ws.Find(id)))
}

func kinds(doc screen.Document) string {
	var all []string
	for _, block := range doc.All() {
		all = append(all, block.Kind())
	}
	return strings.Join(all, " ")
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestADocumentHasAllThatTheFileSays(t *testing.T) {
	doc := sketch(must(review.Parse("#+WORKSPACE: t\n"+everyBlock, "")), "q1")
	equal(t, kinds(doc), "text text options link address place other thread changes other")
	equal(t, doc.Blocks[:4], []screen.Block{
		screen.Text{Line: review.Line{Text: "why :: guesses are free", Bullet: true}, Intention: "why", Words: "guesses are free"},
		screen.Text{Line: review.Line{Text: "a :: b is text"}, Words: "a :: b is text"},
		screen.Options{"per account"},
		screen.Link{Link: review.Link{ID: "f1", Title: "Counters are in memory"}, Unread: true},
	})
	equal[screen.Block](t, doc.Blocks[6], screen.Other{":LOGBOOK:", "typed in a drawer", ":END:", "** typed under the question"})
	answer := doc.Thread()[0]
	equal(t, answer.Blocks, []screen.Block{screen.Other{"*** typed under an answer"}})
	equal(t, []string{doc.Author, answer.Author, answer.Quote}, []string{"claude", "me", "two"})

	doc.Redact(quoted.Redactor{})
	equal(t, kinds(doc), "text text options link address place thread changes")
}

func TestReadingFollowsPlacesAndASketchDoesNot(t *testing.T) {
	git := gittest.New(t)
	git.Write("a.go", "zero\none\ntwo\n")
	git.Commit("Start")
	repo := must(workspace.Open(git.Dir))
	defer func() { must(0, repo.Close()) }()
	snapshot := must(must(repo.Create("login", workspace.Start{Org: everyBlock})).Read())
	reader, question := screen.NewReader(repo, snapshot.Workspace, ""), must(snapshot.Find("q1"))
	drifts := func(doc screen.Document) (notes []screen.Note) {
		for _, block := range doc.All() {
			if place, isPlace := block.(*screen.Place); isPlace {
				notes = append(notes, place.Drift())
			}
		}
		return notes
	}
	equal(t, drifts(reader.Sketch(question)), []screen.Note{{Tone: screen.Notice}})
	equal(t, drifts(must(reader.Read(question))), []screen.Note{{Text: "moved to a.go:3", Tone: screen.Notice}})
}

func TestTheNewestWordsAreTheWritersLast(t *testing.T) {
	scene := reviewtest.New(t, "")
	id := scene.Ask("One?")
	newestIs := func(title string) {
		t.Helper()
		doc := sketch(scene.Workspace, id)
		var newest []string
		for _, part := range append(slices.Clone(doc.Thread()), doc) {
			if part.Newest {
				newest = append(newest, part.Title())
			}
		}
		equal(t, newest, []string{title})
	}
	newestIs("One?")
	for round := range 2 {
		scene.Answer(id, "go on")
		scene.Step(id, review.Work)
		result := fmt.Sprint("Result ", round)
		scene.Do(reviewtest.Claude, review.TakeStep{ID: id, Step: review.HandOver, Result: result})
		newestIs(result)
		scene.Answer(id, "why")
		newestIs(result)
	}
	scene.Step(id, review.Work)
	scene.Do(reviewtest.Claude, review.Ask{ID: id, Wording: reviewtest.Words("Two?")})
	newestIs("Two?")
}

func TestAnAnswerQuotesWhatIsNotInSightAboveIt(t *testing.T) {
	scene := reviewtest.New(t, "")
	id := scene.Ask("Per account?")
	scene.Answer(id, "no")
	scene.Step(id, review.Work)
	scene.Do(reviewtest.Claude, review.Ask{ID: id, Wording: reviewtest.Words("Per address?")})
	scene.Answer(id, "yes")
	doc := sketch(scene.Workspace, id)
	var quotes [][3]string
	for _, entry := range doc.Thread() {
		quotes = append(quotes, [3]string{entry.Title(), entry.Quote, entry.QuoteAlone})
	}
	equal(t, quotes, [][3]string{{"Per account?", "", ""}, {"no", "", "Per account?"}, {"yes", "Per address?", ""}})
}

func TestARowNamesItsHolderAndItsFirstPlace(t *testing.T) {
	scene := reviewtest.New(t, "* TODO Two places\n:PROPERTIES:\n:ID: q1\n:END:\n- [[file:a/b.go::2]]\n- [[file:c.go]]\n")
	scene.Step("q1", review.Work)
	row := screen.RowOf(scene.Heading("q1"))
	equal(t, append(row.Marks, row.Holder, row.Where()), []string{"claude is on it", "claude", "a/b.go:2 +1"})
	must(0, row.Follow(func(review.Heading, review.Place) (review.Position, error) {
		return review.Position{Status: review.Changed, Path: "d.go", Line: 7}, nil
	}))
	equal(t, row.Where(), "d.go:7 (changed) +1")
}

func TestADocumentHasThePropertiesThatNothingElseShows(t *testing.T) {
	const file = "#+WORKSPACE: t\n#+FIELD: size text\n* TODO Tidy up\n:PROPERTIES:\n:ID: q1\n:Size: small\n:Also: delete it\n:END:\n"
	equal(t, sketch(must(review.Parse(file, "")), "q1").Blocks, []screen.Block{screen.Other{":ALSO: delete it"}})
}
