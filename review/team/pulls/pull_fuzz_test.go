package pulls

import (
	"strings"
	"testing"

	"github.com/bluekeyes/go-gitdiff/gitdiff"

	"git-ws/review/team/forge"
)

func FuzzHunk(f *testing.F) {
	f.Add("@@ -1,9 +1,12 @@ func\n a\n-b\n+c\n\\ No newline at end of file\n+d", 2, 3, false)
	f.Add("@@ -3 +0,0 @@\r\n-a", 3, 0, true)
	f.Fuzz(func(t *testing.T, hunk string, line, end int, isOld bool) {
		at := forge.Lines{Path: "a", Side: forge.New, Line: line, EndLine: end}
		if isOld {
			at.Side = forge.Old
		}
		shown := fromHunk(at, hunk).Place.Excerpt.Lines
		if len(shown) == 0 {
			return
		}
		// The library checks the header's counts, and wants a change.
		_, _, err := gitdiff.Parse(strings.NewReader("--- a/a\n+++ b/a\n" + strings.Join(shown, "\n") + "\n"))
		if err != nil && !strings.Contains(err.Error(), "no changes") {
			t.Fatalf("%q is no hunk: %v", shown, err)
		}
	})
}

func FuzzSuggestion(f *testing.F) {
	f.Add("one\n```\n\ntwo")
	f.Fuzz(func(t *testing.T, code string) {
		suggestionIn(code)
		fence := strings.Repeat("`", 3+strings.Count(code, "`"))
		lines, found := suggestionIn("words\n" + fence + "suggestion\n" + code + "\n" + fence)
		if !strings.Contains(code, "\r") && (!found || strings.Join(lines, "\n") != code) {
			t.Fatalf("%q came back as %q", code, lines)
		}
	})
}
