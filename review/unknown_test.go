package review_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"git-ws/org/orgtest"
	"git-ws/review"
	"git-ws/review/prompt"
	"git-ws/review/reviewtest"
	"git-ws/review/view"
)

// These tests invent what a later release might add to a workspace.

func invented(t *rapid.T, what string) string {
	return rapid.StringMatching(`new[a-z]{1,6}`).Draw(t, what)
}

// rewriteFile puts text into a scene's file as another program would, with no act.
func rewriteFile(t rapid.TB, s *reviewtest.Scene, old, replacement string) {
	t.Helper()
	contains(t, s.Text(), old)
	ws, err := review.Parse(strings.Replace(s.Text(), old, replacement, 1), "/repo")
	if err != nil {
		t.Fatal(err)
	}
	s.Workspace = ws.WithSideFiles(s.SideFiles()).WithPending(s.Pending())
}

// addUnknown adds to a heading or an entry a part that this release does not know, and returns a word that only that has.
func addUnknown(t *rapid.T, s *reviewtest.Scene, id review.ID, prefix string) string {
	word, text := prefix+invented(t, "name"), s.Heading(id).Org()
	headline, _, _ := strings.Cut(text, "\n")
	changed := rapid.SampledFrom([]string{
		strings.Replace(text, ":END:\n", ":"+word+": value\n:END:\n", 1),
		strings.Replace(text, ":END:\n", ":"+word+":\n:END:\n", 1),
		strings.Replace(text, ":END:\n", ":END:\n:"+word+":\nsome lines\n:END:\n", 1),
		strings.Replace(text, headline, strings.Replace(headline+" :"+word+":", ": :", ":", 1), 1),
		text + "*** " + word + "\n",
	}).Draw(t, "part")
	rewriteFile(t, s, text, changed)
	return word
}

// reviewWithMemory has a question in each state, facts, and a pinned one.
func reviewWithMemory(t rapid.TB) *reviewtest.Scene {
	s := someReview(t)
	s.Do(ada, review.Pin{IDs: ids(s.Tell("Use tabs", ""))})
	return s
}

func someID(t *rapid.T, s *reviewtest.Scene) review.ID {
	return rapid.SampledFrom(slices.Sorted(maps.Keys(s.Index()))).Draw(t, "id")
}

func TestAnUnknownKindIsKeptAndShownAndNeverAFact(t *testing.T) {
	orgtest.Check(t, func(t *rapid.T) {
		s, kind := someReview(t), invented(t, "kind")
		linked := s.Tell("Only it links here", "")
		text := fmt.Sprintf("* %sInvented%s\n:PROPERTIES:\n:ID: other\n:%s: %s\n:END:\n- what :: [[id:%s][a fact]]\n",
			rapid.SampledFrom([]string{"", "TODO ", "DONE ", "REFINE "}).Draw(t, "keyword"),
			rapid.SampledFrom([]string{"", " :pinned:", " :ARCHIVE:"}).Draw(t, "tag"),
			rapid.SampledFrom([]string{"WS_KIND", "ws_kind"}).Draw(t, "spelling"), kind, linked)
		rewriteFile(t, s, s.Text(), s.Text()+text)

		other := s.Heading("other")
		equal(t, []any{view.Summary(other).Kind, other.State().Label(), other.IsFact(), other.IsPinned()}, []any{review.Kind(kind), "Other", false, false})
		equal(t, view.Count([]review.Heading{other}), view.Counts{Others: 1})
		equal(t, slices.Contains(idsOf(slices.Concat(s.Walk(), s.WriterView(claude).Work())), "other"), false)
		listing, err := prompt.Reader{WriterView: s.WriterView(claude)}.Everything(1)
		equal(t, []any{strings.Contains(listing, "Invented"), err}, []any{false, nil})

		s.Refuse(claude, review.Tell{ID: "other", Wording: words("Mine now")}, review.WrongKind)
		s.Refuse(claude, step("other", review.Work), review.WrongKind)
		s.Refuse(claude, review.Delete{ID: "other"}, review.NotDeletable)
		s.Do(ada, review.Clean{})
		equal(t, []string{s.Heading("other").Org(), s.Heading(linked).Title()}, []string{text, "Only it links here"})
		equal(t, s.Heading(s.Answer("other", "What is this")).IsSubject(), true)
	})
}

func TestAUsersOwnKindPropertyStatesNothing(t *testing.T) {
	s := reviewtest.New(t, "* A fact\n:PROPERTIES:\n:KIND: bug\n:END:\n* Another\n:PROPERTIES:\n:WS_KIND: answer\n:END:\n")
	equal(t, len(s.Where(review.Heading.IsFact)), 2)
}

func TestAnUnknownPartWaitsToBeAcceptedAndChangesTheVersion(t *testing.T) {
	orgtest.Check(t, func(t *rapid.T) {
		c := apart(t, reviewWithMemory(t))
		id := someID(t, c.ada)
		seen := c.ada.VersionOf(id)
		word := addUnknown(t, c.bos, id, "bo")
		equal(t, c.bos.VersionOf(id) == seen, false)

		c.pull()
		c.ada.Ask("Meanwhile?")
		equal(t, []bool{strings.Contains(c.ada.Text(), word), strings.Contains(string(c.ada.Accepted().Bytes()), word)}, []bool{true, false})
		c.ada.Refuse(ada, review.AsSeen{ID: id, Version: seen, Act: review.Accept{IDs: ids(id)}}, review.Unseen)
		c.ada.Do(ada, review.Accept{IDs: ids(id)})
		contains(t, string(c.ada.Accepted().Bytes()), word)
	})
}

func TestHousekeepingNeitherWaitsNorChangesTheVersion(t *testing.T) {
	s := fresh(t)
	question, fact := s.Ask("Lock it?"), s.Tell("It is slow", "")
	c, before := apart(t, s), []review.Digest{s.VersionOf(question), s.VersionOf(fact)}
	for _, act := range []review.Act{
		review.Prioritize{ID: question, Priority: "A"}, review.Assign{ID: question, To: "codex"},
		review.Settle{IDs: ids(question)}, review.MarkRead{IDs: ids(fact)},
	} {
		c.bos.Do(bo, act)
	}
	rewriteFile(t, c.bos, "#+TITLE: test", "#+TITLE: other")
	c.pull()
	equal(t, []any{s.Pending().IsEmpty(), []review.Digest{s.VersionOf(question), s.VersionOf(fact)}}, []any{true, before})
}

func TestAMergeKeepsTheUnknownPartsOfBothSides(t *testing.T) {
	orgtest.Check(t, func(t *rapid.T) {
		c := apart(t, someReview(t))
		id := someID(t, c.ada)
		byAda, byBo := addUnknown(t, c.ada, id, "ada"), addUnknown(t, c.bos, id, "bo")
		contains(t, c.merged(id).Org(), byAda, byBo)
	})
}

func TestAnUnknownKeywordWaitsWithTheRules(t *testing.T) {
	orgtest.Check(t, func(t *rapid.T) {
		const start = "#+TITLE: test\n"
		key := strings.ToUpper(invented(t, "keyword"))
		s := someReview(t)
		rewriteFile(t, s, start, start+"#+"+key+": old\n")
		c, seen, inForce := apart(t, s), s.PolicyDigest(), s.Settings()
		change := rapid.SampledFrom([][2]string{
			{key + ": old", key + ": new"}, {"#+" + key + ": old\n", ""}, {start, start + "#+OTHER" + key + ": new\n"}, {"A C B", "A E E"},
		}).Draw(t, "change")
		rewriteFile(t, c.bos, change[0], change[1])

		c.pull()
		s.Ask("Meanwhile?")
		equal(t, slices.Sorted(slices.Values(s.Accepted().Settings())), inForce)
		equal(t, []any{s.Accepted().Priorities().Lowest, len(view.AllWaiting(s.Workspace))}, []any{review.Priority("C"), 1})
		s.Refuse(ada, review.AsSeen{ID: review.PolicyID, Version: seen, Act: review.Accept{Rules: true}}, review.Unseen)
		s.Do(ada, review.Accept{Rules: true})
		equal(t, s.Accepted().Settings(), c.bos.Settings())
	})
}

func TestASideFileCountsForTheHeadingThatNamesIt(t *testing.T) {
	orgtest.Check(t, func(t *rapid.T) {
		s, path := reviewWithMemory(t), invented(t, "folder")+"/"+invented(t, "file")
		id := someID(t, s)
		text := s.Heading(id).Org()
		naming := rapid.SampledFrom([]string{":TEXT: " + path + "\n:END:\n", ":END:\n[[file:" + path + "][its text]]\n"}).Draw(t, "naming")
		rewriteFile(t, s, text, strings.Replace(text, ":END:\n", naming, 1))
		hashes := rapid.Permutation([]review.SideFiles{{path: "1"}, {path: "2"}, {}}).Draw(t, "hashes")
		s.Workspace = s.WithSideFiles(hashes[0])
		c, seen := apart(t, s), s.VersionOf(id)
		c.bos.Workspace = c.bos.WithSideFiles(hashes[1])
		equal(t, c.bos.VersionOf(id) == seen, false)

		c.pull()
		s.Ask("Meanwhile?")
		equal(t, s.Pending().IDs(), ids(s.Heading(id).Top().ID()))
		if _, shown := s.Accepted().Get(id); shown {
			equal(t, s.Accepted().SideFiles()[path], hashes[0][path])
		}
		s.Do(ada, review.Accept{IDs: ids(id)})
		equal(t, s.Accepted().SideFiles()[path], hashes[1][path])
	})
}

func TestSideFilesMergeThreeWaysAndLoseNothing(t *testing.T) {
	orgtest.Check(t, func(t *rapid.T) {
		paths := []string{invented(t, "file"), "plans/one", "plans/two"}
		draw := func(side string) review.SideFiles {
			return rapid.MapOf(rapid.SampledFrom(paths), rapid.SampledFrom([]review.Hash{"1", "2", "3"})).Draw(t, side)
		}
		base, one, other := draw("base"), draw("one"), draw("other")
		if rapid.Bool().Draw(t, "a file for a directory") {
			one = review.SideFiles{"plans": "4"}
		}
		ws := fresh(t).Workspace
		merge := func(a, b review.SideFiles) review.SideFiles {
			return review.Merge(ws.WithSideFiles(base), review.Fork{Workspace: ws.WithSideFiles(a)}, review.Fork{Workspace: ws.WithSideFiles(b)}).SideFiles()
		}
		merged := merge(one, other)
		equal(t, merge(other, one), merged)
		for _, sides := range [][2]review.SideFiles{{one, other}, {other, one}} {
			for path, hash := range sides[0] {
				if hash != base[path] && merged[path] != hash && merged[path+"~"+string(hash)] != hash {
					t.Fatalf("%s at %s is lost from %v", path, hash, merged)
				} else if hash == base[path] {
					equal(t, merged[path], sides[1][path])
				}
			}
		}
		equal(t, merged["plans"] != "" && merged["plans/one"]+merged["plans/two"] != "", false)
	})
}

func TestASideFileStaysWithAHeadingThatAMergeKeeps(t *testing.T) {
	s, files := fresh(t), review.SideFiles{"pictures/a.png": "1"}
	picture := review.Place{Path: "a.png", Excerpt: review.Excerpt{Kind: review.PictureExcerpt, Picture: "pictures/a.png"}}
	id := s.Do(ada, review.Raise{Text: "Look", Anchors: at(picture)}).ID
	s.Workspace = s.WithSideFiles(files)
	c := apart(t, s)
	c.ada.Do(ada, review.Drop{IDs: ids(id)})
	c.ada.Workspace = c.ada.WithSideFiles(nil)
	equal(t, len(c.merge().SideFiles()), 0)
	c.bos.Do(bo, review.Answer{ID: id, Text: "Nice"})
	equal(t, c.merge().SideFiles(), files)
}
