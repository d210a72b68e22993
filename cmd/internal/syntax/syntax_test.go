package syntax_test

import (
	"slices"
	"strings"
	"testing"

	"git-ws/cmd/internal/syntax"
	"git-ws/review/view"
)

func TestHighlight(t *testing.T) {
	for _, test := range []struct {
		language, code string
		want           syntax.Token
	}{
		{"go", "func f() {}", syntax.Token{Text: "func", Class: syntax.Keyword}},
		{"a/b.test.py", "x = 12", syntax.Token{Text: "12", Class: syntax.Number}},
		{"a.go", "/* one\ntwo */", syntax.Token{Text: "two */", Class: syntax.Comment}},
		{"src/CMakeLists.txt", "# why", syntax.Token{Text: "# why", Class: syntax.Comment}},
		{"notes.txt", "# why", syntax.Token{Text: "# why"}},
		{"a.unheard-of", "func 12", syntax.Token{Text: "func 12"}},
	} {
		lines := syntax.Highlight(test.language, strings.Split(test.code, "\n"))
		if last := lines[len(lines)-1]; !slices.Contains(last, test.want) {
			t.Errorf("%s: %v lacks %v", test.language, last, test.want)
		}
	}
}

func hunk(lines ...string) (hunk []view.CodeLine) {
	for _, line := range lines {
		hunk = append(hunk, view.CodeLine{Mark: view.Mark(line[0]), Text: line[1:]})
	}
	return hunk
}

func TestDiffMarksTheWordsThatChanged(t *testing.T) {
	for _, test := range [][2]string{
		{"retry(«3», slow)", "retry(«30», slow)"},
		{"if ok {", "if «!»ok {"},
		{"return the_result, «not yet»", "return the_result, «at last»"},
		{"x := \"«cafe»\"", "x := \"«cafe\u0301»\""},
		{"nothing alike", "return 12"},
	} {
		bare := strings.NewReplacer("«", "", "»", "")
		for i, line := range syntax.Diff("go", hunk("-"+bare.Replace(test[0]), "+"+bare.Replace(test[1]))) {
			var got strings.Builder
			for _, token := range line {
				if token.Changed {
					token.Text = "«" + token.Text + "»"
				}
				got.WriteString(token.Text)
			}
			if got := strings.ReplaceAll(got.String(), "»«", ""); got != test[i] {
				t.Errorf("got %q, want %q", got, test[i])
			}
		}
	}
}

func TestARemovedLineDoesNotColourAnAddedOne(t *testing.T) {
	lines := syntax.Sides("go", hunk("-/* open", "+return", " */"))
	if got := lines[1][0].Class; got != syntax.Keyword {
		t.Errorf("got class %d", got)
	}
}

func FuzzTokensAddUpToTheText(f *testing.F) {
	f.Add("a := `x\r", "a := \xff\"y", "")
	f.Add(strings.Repeat("long ", 300), "x\ny", "z")
	f.Fuzz(func(t *testing.T, removed, added, kept string) {
		lines := hunk("-"+removed, "+"+added, " "+kept)
		for i, line := range syntax.Diff("go", lines) {
			if line.String() != lines[i].Text {
				t.Errorf("got %q, want %q", line.String(), lines[i].Text)
			}
		}
	})
}

func TestARemovedLineInsideACommentIsAComment(t *testing.T) {
	lines := syntax.Sides("a.go", []view.CodeLine{
		{Mark: view.Kept, Text: "/* why"},
		{Mark: view.Kept},
		{Mark: view.Removed, Text: "return 1"},
		{Mark: view.Kept, Text: "*/"},
	})
	if got := lines[2]; len(got) != 1 || got[0].Class != syntax.Comment {
		t.Errorf("got %+v", got)
	}
}
