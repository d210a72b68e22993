package view_test

import (
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/bluekeyes/go-gitdiff/gitdiff"

	"git-ws/review"
	"git-ws/review/reviewtest"
	"git-ws/review/view"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func written(t *testing.T) *reviewtest.Scene {
	return reviewtest.New(t, string(must(os.ReadFile("../../testdata/workspaces/written.org"))))
}

func prints(t *testing.T, got any, want string) {
	t.Helper()
	if text := fmt.Sprint(got); text != want {
		t.Errorf("got  %s\nwant %s", text, want)
	}
}

func TestJSONHasEveryKeyAndNoNull(t *testing.T) {
	bare := reviewtest.New(t, "* a\n:PROPERTIES:\n:ID: x\n:END:\n").Headings()[0]
	prints(t, string(must(json.Marshal(view.Summary(bare)))), `{"id":"x","kind":"fact","state":"","priority":"","title":"a","body":[],`+
		`"by":"","at":"","revspec":"","places":[],"links":[],"read":false,"pinned":false,"thread":[],"version":"`+string(bare.Version())+`"}`)

	detail := must(view.Detail(written(t).Headings()[0], func(review.Heading, review.Place) (review.Position, error) {
		return review.Position{Status: review.Moved, Path: "b.go", Line: 3}, nil
	}))
	prints(t, string(must(json.Marshal(detail))), `{"id":"id000001","kind":"question","state":"REFINE","priority":"A",`+
		`"title":"Keep a partial upload for an hour, or a day?","body":["why :: a phone may be offline all night"],"options":["an hour","a day"],`+
		`"by":"claude","at":"2027-03-04T10:00:00Z","revspec":"main...HEAD","places":[{"path":"upload/sweep.go","line":12,"caption":"the sweep",`+
		`"excerpt":{"kind":"hunk","text":"@@ -11,2 +11,3 @@\n \tfor _, part := range parts {\n+\t\tremove(part)\n \t}"},`+
		`"now":{"status":"moved","path":"b.go","line":3}}],"addresses":[{"url":"https://example.org/resume","caption":"the protocol"}],`+
		`"links":["id000004"],"read":false,"pinned":false,"thread":[`+
		`{"id":"id000003","role":"writer","by":"claude","text":"Delete partial uploads?","body":["why :: it matters"]},`+
		`{"id":"id000002","role":"user","by":"Ada \u003cada@example.org\u003e","text":"yes, after a while","body":[]}],"version":"`+string(written(t).Headings()[0].Version())+`"}`)
}

func TestSafeSpellsOutWhatWouldActOnATerminal(t *testing.T) {
	for text, want := range map[string]string{
		"é界🙂\t\"a\\\"": "é界🙂\t\"a\\\"", "\x1b[2J": `\x1b[2J`, "a\r\nb": `a\r\nb`, "\x7f\u009b": `\x7f\u009b`,
		"\xff": `\xff`, "\u202e\u2066\u2028": `\u202e\u2066\u2028`,
	} {
		prints(t, view.Safe(text), want)
	}
}

func numbered(lines []view.CodeLine) string {
	var text strings.Builder
	for _, line := range lines {
		fmt.Fprintf(&text, "%d,%d%c%s", line.Old, line.New, line.Mark, line.Text)
		if line.Anchored {
			text.WriteString("<")
		}
		text.WriteString(";")
	}
	return text.String()
}

func TestCodeLinesAreNumberedOnBothSides(t *testing.T) {
	hunk := review.Excerpt{Kind: review.HunkExcerpt, Lines: []string{"@@ -5,3 +7,3 @@ f()", "", "--- note", "+++n;", " @@", `\ No newline`}}
	prints(t, numbered(view.CodeLines(review.Place{Line: 8, EndLine: 9, Excerpt: hunk})), "5,7 ;6,0--- note;0,8+++n;<;7,9 @@<;")
	prints(t, numbered(view.CodeLines(review.Place{Line: 6, Side: review.OldSide, Excerpt: hunk})), "5,7 ;6,0--- note<;0,8+++n;;7,9 @@;")
	source := review.Excerpt{Kind: review.SourceExcerpt, FirstLine: 3, Lines: []string{"-a", "+b"}}
	prints(t, numbered(view.CodeLines(review.Place{Line: 4, Excerpt: source})), "3,3 -a;4,4 +b<;")
	prints(t, numbered(view.CodeLines(review.Place{Line: 4, Quote: []string{"q"}})), "4,4 q<;")
}

func TestADiffIsNumberedAndCounted(t *testing.T) {
	files, _, err := gitdiff.Parse(strings.NewReader("diff --git a/a b/a\ndeleted file mode 100644\n--- a/a\n+++ /dev/null\n@@ -1,2 +0,0 @@\n-x\r\n-y\n"))
	file := view.Diff(must(files, err))[0]
	prints(t, []any{file.Path, file.Status, file.Added, file.Removed, numbered(file.Hunks[0].Lines)}, "[a deleted 0 2 1,0-x;2,0-y;]")
}

func TestFilters(t *testing.T) {
	s := written(t)
	for _, c := range []struct {
		filter view.Filter
		want   string
	}{
		{view.Filter{}, "145"},
		{view.Filter{Mine: true}, "14"},
		{view.Filter{States: []review.State{review.Working, review.Done}}, "5"},
		{view.Filter{Grep: regexp.MustCompile("after a while|used twice")}, "15"},
		{view.Filter{Grep: regexp.MustCompile("package upload")}, ""},
		{view.Filter{Mine: true, Grep: regexp.MustCompile("the sweep|used twice")}, "1"},
	} {
		var lastDigits string
		for _, heading := range c.filter.Apply(s.Workspace) {
			lastDigits += strings.TrimPrefix(string(heading.ID()), "id00000")
		}
		prints(t, lastDigits, c.want)
	}
}

func TestCountsSayWhoseMoveItIs(t *testing.T) {
	counts := view.Count(written(t).Headings())
	prints(t, []int{counts.ForUser(), counts.ForWriter(), counts.In(review.Refine), counts.In(review.NoState)}, "[2 1 1 1]")
}

func TestAnEntryIsMineATeammatesOrTheWriters(t *testing.T) {
	entries := written(t).Headings()[0].Entries()
	prints(t, []string{view.Speaker(entries[0], ""), view.Speaker(entries[1], "ADA@example.org"), view.Speaker(entries[1], "bo@example.org")}, "[writer me Ada]")
}

func TestARangeMovesAsAWhole(t *testing.T) {
	prints(t, view.Now(review.Place{Path: "a", Line: 2, EndLine: 4}, review.Position{Path: "b", Line: 7}), "b:7-9")
}

func TestHistoryIsInPlainWords(t *testing.T) {
	prints(t, view.Moment{Event: review.ParseEvent("answer abc: yes\n")}.Words(), "answered abc: yes")
	prints(t, view.Moment{Event: review.ParseEvent("Edit by hand\n")}.Words(), "Edit by hand")
}
