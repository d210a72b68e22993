package view_test

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/bluekeyes/go-gitdiff/gitdiff"
	"pgregory.net/rapid"

	"git-ws/review/view"
)

func hunk(lines ...string) (hunk []view.CodeLine) {
	for _, line := range lines {
		hunk = append(hunk, view.CodeLine{Mark: view.Mark(line[0]), Text: line[1:]})
	}
	return hunk
}

func TestPairs(t *testing.T) {
	got := slices.Collect(view.Pairs(hunk(" ", "-", "-", "+", " ", "+", "-")))
	want := []view.Pair{{0, 0}, {1, 3}, {2, view.None}, {4, 4}, {view.None, 5}, {6, view.None}}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestALineIsPairedWithTheOneMostLikeIt(t *testing.T) {
	got := slices.Collect(view.Pairs(hunk("-if a {", "+// Why.", "+if b {", "+\tlog()")))
	if want := []view.Pair{{view.None, 1}, {0, 2}, {view.None, 3}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// edited returns the two lines of a diff that replaces one with the other.
func edited(before, after string) []view.CodeLine {
	return view.Diff([]*gitdiff.File{{TextFragments: []*gitdiff.TextFragment{{
		Lines: []gitdiff.Line{{Op: gitdiff.OpDelete, Line: before}, {Op: gitdiff.OpAdd, Line: after}},
	}}}})[0].Hunks[0].Lines
}

func TestAnEditThatWouldNotShowGetsANote(t *testing.T) {
	for _, test := range []struct{ before, after, beforeNote, afterNote string }{
		{"a\n", "a\r\n", "", "CRLF"},
		{"a\r\n", "b\n", "CRLF", ""},
		{"a\r\n", "b\r\n", "", ""},
		{"a", "a\n", "no newline at end of file", ""},
		{"a\n", "a  \n", "", `"  "`},
		{"\ta\n", "    a\n", `"\t"`, `"    "`},
		{"a\n", "\ufeffa\n", "", `"\ufeff"`},
		{"a b\n", "a\u00a0b\r\n", `" "`, `"\u00a0" CRLF`},
		{"\ta\n", "\t\ta\n", "", ""},
	} {
		if got := edited(test.before, test.after); got[0].Note != test.beforeNote || got[1].Note != test.afterNote {
			t.Errorf("%q to %q has the notes %q and %q", test.before, test.after, got[0].Note, got[1].Note)
		}
	}
}

func TestAnAbridgedLineKeepsEachEdit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		filler := rapid.Custom(func(t *rapid.T) string {
			return strings.Repeat(rapid.SampledFrom([]string{"word ", "é界 "}).Draw(t, "word"), rapid.IntRange(0, 300).Draw(t, "count"))
		})
		parts := rapid.SliceOfN(filler, 2, 4).Draw(t, "parts")
		texts := view.Abridged(edited(strings.Join(parts, "OLD ")+"\n", strings.Join(parts, "NEW ")+"\n"), 400)
		for i, word := range []string{"OLD", "NEW"} {
			if strings.Count(texts[i], word) != len(parts)-1 || utf8.RuneCountInString(texts[i]) > 400 || !utf8.ValidString(texts[i]) {
				t.Errorf("got %q", texts[i])
			}
		}
	})
}
