package gitea

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	sdk "code.gitea.io/sdk/gitea"

	"git-ws/review/team/forge"
)

// threads makes conversations of comments, since Gitea stores none. Its Conversation tab puts
// together one review's comments on a line, and a reply typed there joins that review. Its Files
// tab puts together all reviews' comments on a line, until the code of that line changes.
type threads struct {
	list    []*thread
	byPlace map[forge.Lines][]*thread
}

type thread struct {
	forge.Thread
	code    code
	reviews []int64
}

// code tells apart what one line has held. A comment's commit_id is not what was reviewed:
// it is the commit that git blames for the line, and on the old side the head of that time.
type code struct{ blamed, line string }

func (t *threads) addReview(review *sdk.PullReview, comments []*sdk.PullReviewComment) {
	slices.SortFunc(comments, func(a, b *sdk.PullReviewComment) int { return cmp.Compare(a.ID, b.ID) })
	for _, comment := range comments {
		t.add(review, comment)
	}
}

func (t *threads) add(review *sdk.PullReview, comment *sdk.PullReviewComment) {
	at := forge.Lines{Path: comment.Path, Side: forge.New, Line: int(comment.LineNum)}
	if comment.OldLineNum != 0 {
		at.Side, at.Line = forge.Old, int(comment.OldLineNum)
	}
	hunk, line := hunkEndingAt(comment.DiffHunk, at)
	seen := code{blamed: comment.CommitID, line: line}
	named, text := cutLabel(comment.Body)
	inReview := func(other *thread) bool { return slices.Contains(other.reviews, review.ID) }

	var home *thread
	if named != "" {
		home = t.last(at, func(other *thread) bool { return other.ID == named })
	} else if home = t.last(at, inReview); home == nil {
		home = t.last(at, func(other *thread) bool { return other.code == seen })
		if home != nil && comment.Resolver == nil {
			home.Resolved = false // The Conversation tab shows this one by itself, and open.
		}
	}
	if home == nil {
		// The id outlasts the first comment, which may be deleted.
		id := forge.ID(fmt.Sprintf("%d-%s-%d-%.4x", review.ID, at.Side, at.Line, sha256.Sum256([]byte(at.Path))))
		if t.last(at, inReview) != nil {
			id += "-" + idOf(comment.ID)
		}
		home = &thread{code: seen, Thread: forge.Thread{ID: id, At: at, Commit: review.CommitID, Hunk: hunk}}
		if t.byPlace == nil {
			t.byPlace = map[forge.Lines][]*thread{}
		}
		t.list, t.byPlace[at] = append(t.list, home), append(t.byPlace[at], home)
	}
	if !inReview(home) {
		home.reviews = append(home.reviews, review.ID)
	}
	home.Resolved = home.Resolved || comment.Resolver != nil
	home.Comments = append(home.Comments, forge.Comment{
		ID: idOf(comment.ID), Author: accountOf(comment.Reviewer), Text: text, URL: comment.HTMLURL, At: comment.Created,
	})
}

func (t *threads) last(at forge.Lines, matches func(*thread) bool) *thread {
	for _, thread := range slices.Backward(t.byPlace[at]) {
		if matches(thread) {
			return thread
		}
	}
	return nil
}

// finish leaves Outdated false: the API does not tell.
func (t *threads) finish() []forge.Thread {
	var list []forge.Thread
	for _, thread := range t.list {
		// Ids are whole numbers that rise, and times are only to the second.
		slices.SortFunc(thread.Comments, func(a, b forge.Comment) int {
			return cmp.Or(cmp.Compare(len(a.ID), len(b.ID)), cmp.Compare(a.ID, b.ID))
		})
		list = append(list, thread.Thread)
	}
	return list
}

// hunkEndingAt returns a hunk and the text of its last line, or neither if that is another line:
// for the line just after a hunk, Gitea quotes that hunk.
func hunkEndingAt(hunk string, at forge.Lines) (checked, line string) {
	last := 0
	for _, each := range forge.HunkLines(strings.TrimRight(hunk, "\n")) {
		if number, stands := each.On(at.Side); stands {
			last, line = number, each.Text[1:]
		}
	}
	// Where Gitea cuts a hunk, it counts "\ No newline" as a line.
	if short := at.Line - last; last == 0 || short < 0 || short > strings.Count(hunk, "\n\\") {
		return "", ""
	}
	return hunk, line
}
