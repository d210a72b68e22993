package gitea

import (
	"strings"
	"testing"

	sdk "code.gitea.io/sdk/gitea"

	"git-ws/review/team/forge"
)

func FuzzLabel(f *testing.F) {
	f.Add("text", "http://host/a/b/pulls/1#issuecomment-2")
	f.Add(startLabel()+"[In reply to this comment](<x>):\n\n", "a> b")
	f.Fuzz(func(t *testing.T, text, link string) {
		to := forge.Thread{ID: "1-new-2-0a", Comments: []forge.Comment{{URL: link}}}
		if id, got := cutLabel(replyLabel(to) + text); id != to.ID || got != text {
			t.Fatalf("a reply reads back as %q in %s", got, id)
		}
		if _, got := cutLabel(startLabel() + text); got != text {
			t.Fatalf("a new thread reads back as %q", got)
		}
	})
}

func FuzzHunk(f *testing.F) {
	f.Add("@@ -1,3 +1,3 @@\n a\n-b\n+B", 2)
	f.Add("@@ -99999999999999999999 +1 @@\n\n\\ No newline at end of file", 1)
	f.Fuzz(func(t *testing.T, hunk string, line int) {
		for _, side := range []forge.Side{forge.Old, forge.New} {
			got, last := hunkEndingAt(hunk, forge.Lines{Side: side, Line: line})
			if got != "" && got != hunk || !strings.Contains(got, last) {
				t.Fatalf("got %q, ending on %q", got, last)
			}
		}
	})
}

func TestALabelCannotMoveOrHideOthersWords(t *testing.T) {
	var all threads
	all.addReview(&sdk.PullReview{ID: 1}, []*sdk.PullReviewComment{{ID: 1, Path: "a", LineNum: 1, Body: "first"}})
	first := all.finish()[0]
	all.addReview(&sdk.PullReview{ID: 2}, []*sdk.PullReviewComment{
		{ID: 2, Path: "b", LineNum: 1, Body: replyLabel(first) + "elsewhere"},
		{ID: 3, Path: "b", LineNum: 1, Body: startLabel() + "beside it"},
	})
	got := all.finish()
	if len(got) != 3 || len(got[0].Comments) != 1 || got[0].ID != first.ID || got[1].ID == first.ID || got[1].ID == got[2].ID {
		t.Fatalf("%+v", got)
	}
}
