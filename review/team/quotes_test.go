package team_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"git-ws/gitstore/gittest"
	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/place"
	"git-ws/review/proposal"
	"git-ws/review/quoted"
	reviewteam "git-ws/review/team"
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

// hiddenLines are the lines that an export would leave out, as PATH: LINE.
func hiddenLines(ws *workspace.Workspace) (lines []string) {
	for _, quote := range must(reviewteam.Redactor(ws, must(ws.Read()))).Hidden() {
		lines = append(lines, quote.Path+": "+quote.Line)
	}
	slices.Sort(lines)
	return lines
}

func wantHidden(t *testing.T, ws *workspace.Workspace, want ...string) {
	t.Helper()
	if got := hiddenLines(ws); !slices.Equal(got, want) {
		t.Errorf("hidden are %q, want %q", got, want)
	}
}

func askAt(ws *workspace.Workspace, file, revspec string) review.ID {
	draft := writers.Draft{Label: "Why?", Note: []string{"why :: so"}, Revspec: revspec, Places: []place.Request{{File: file, Line: 1}}}
	return must(writers.Named(ws, "agent").Ask(draft, "")).ID
}

func TestOnlyUncommittedLinesAreHiddenInEveryKindOfRepository(t *testing.T) {
	gittest.EveryKind(t, func(t *testing.T, git *gittest.Repo) {
		ws := open(t, git)
		if ws.Repo().Top() == "" {
			t.Skip("it has no working tree")
		}
		top := gittest.At(t, ws.Repo().Top())
		top.Write("dir/a.txt", "three\nswordfish\n")
		askAt(ws, top.Path("dir/a.txt"), "HEAD")
		wantHidden(t, ws, "dir/a.txt: swordfish")
	})
}

func TestCommittedLinesAreFoundHoweverTheyAreSpelled(t *testing.T) {
	git := gittest.New(t)
	ws := open(t, git)
	files := map[string]string{
		"日本 語.txt": "\ufeffmark\r\nends\r\n", "a [1].md": strings.Repeat("é long ", 200) + "\n",
		"-x.go": "-- note\n,* x\n#+end_src\n\x1b[2J\n", ":(top)latin.txt": "a\xf1o\n",
	}
	for name, content := range files {
		git.Write(name, content)
	}
	git.Commit("Add them")
	for name := range files {
		askAt(ws, name, "")
		must(writers.Named(ws, "agent").Propose(writers.Draft{Label: "Remove?", Note: []string{"why :: so"}},
			proposal.Change{Actions: []proposal.Action{{Kind: proposal.Delete, File: name}}}))
	}
	wantHidden(t, ws)
}

func TestTheCheckFetchesNothingInAPartialClone(t *testing.T) {
	for _, filter := range []string{"blob:none", "tree:0"} {
		t.Run(filter, func(t *testing.T) {
			git := gittest.Project(t).Clone("--filter=" + filter)
			ws := open(t, git)
			git.Write("dir/a.txt", "three\nswordfish\n")
			askAt(ws, "dir/a.txt", "")
			objects := func() string { return git.Git("count-objects", "-v") }
			before := objects()
			wantHidden(t, ws, "dir/a.txt: swordfish")
			if after := objects(); after != before {
				t.Errorf("the objects were\n%s\nand are\n%s", before, after)
			}
		})
	}
}

func TestAProposalsContextIsCheckedInItsPatchAndInItsStart(t *testing.T) {
	ada := newTeammate(t, gittest.New(t, "--bare"), "ada")
	ada.git.Write("a.txt", "one\n-- two\n")
	ada.git.Commit("Add it")
	ada.git.Write("a.txt", "one\n-- two\nswordfish\n")
	id := must(writers.Named(ada.Workspace, "agent").Propose(writers.Draft{Label: "Change?", Note: []string{"why :: so"}},
		proposal.Change{Patch: "--- a/a.txt\n+++ b/a.txt\n@@ -1,3 +1,3 @@\n-one\n+ONE\n -- two\n swordfish\n"})).ID
	ada.do(review.Answer{ID: id, Text: "Loud", On: review.Quote{Text: "ONE", File: "a.txt"}})
	wantHidden(t, ada.Workspace, "a.txt: swordfish")
	err := must(ada.remote.Push(reviewteam.Push{Names: []workspace.Name{ada.Name()}}))[0].Err
	if unconfirmed, is := errors.AsType[*reviewteam.UnconfirmedError](err); !is || !slices.Equal(unconfirmed.Paths, []string{"a.txt"}) {
		t.Errorf("the push gave %v", err)
	}

	// An import has the start of the diff, and no patch.
	elsewhere := gittest.New(t)
	imported := must(open(t, elsewhere).Repo().Create("imported", workspace.Start{Org: string(must(ada.Read()).Bytes())}))
	if hidden := hiddenLines(imported); !slices.Contains(hidden, "a.txt: swordfish") || !slices.Contains(hidden, "a.txt: -- two") {
		t.Errorf("hidden are %q", hidden)
	}
	if attachments := must(imported.Read()).Attachments(); attachments != (workspace.Attachments{Patches: 1}) {
		t.Errorf("it links to %+v", attachments)
	}
}

func TestTheLineOfASubjectIsCheckedAfterAWriterRewordsIt(t *testing.T) {
	ws := open(t, gittest.New(t))
	fact := must(ws.Repo().Create("facts", workspace.Start{Org: "* A fact\n:PROPERTIES:\n:ID: fact\n:END:\n"}))
	id := must(action.Do(fact, review.Answer{ID: "fact", Text: "Hm", On: review.Quote{Text: "swordfish", File: "keys.txt"}}, writers.InTurn)).ID
	writer := writers.Named(fact, "agent")
	must(writer.Step(id, string(review.Work), ""))
	must(writer.Ask(writers.Draft{ID: id, Label: "Like so?", Note: []string{"why :: so"}}, ""))
	must(action.Do(fact, review.Yes{ID: id}, writers.InTurn))
	wantHidden(t, fact, "keys.txt: swordfish")
	if shown := must(reviewteam.Redactor(fact, must(fact.Read()))).SaidOn("swordfish"); shown != quoted.LeftOut {
		t.Errorf("an export shows %q", shown)
	}
}

func TestAYesCoversOnlyWhatWasAskedAbout(t *testing.T) {
	ada := newTeammate(t, gittest.New(t, "--bare"), "ada")
	ada.git.Write("keys.txt", "swordfish\n")
	askAt(ada.Workspace, "keys.txt", "")
	push := reviewteam.Push{Names: []workspace.Name{ada.Name()}}
	stopped := must(ada.remote.Push(push))[0]
	asked, _ := errors.AsType[*reviewteam.UnconfirmedError](stopped.Err)
	ada.git.Write("keys.txt", "marlin\n")
	askAt(ada.Workspace, "keys.txt", "")
	if again := must(ada.remote.PushConfirmed(push, stopped, asked)); again.Err == nil {
		t.Error("a line that was quoted after the question went with the yes")
	}
	wantHidden(t, ada.Workspace, "keys.txt: marlin")
}

func TestImportedAllowRulesWaitEvenIfLocalStateIsLost(t *testing.T) {
	git := gittest.New(t)
	ws := must(open(t, git).Repo().Create("imported", workspace.Start{Org: "#+WHITELIST: .*\n#+BLACKLIST: ^WebFetch\n"}))
	for range 2 {
		if rules := must(ws.Read()).Accepted().Rules(); len(rules) != 1 || rules[0].Kind != review.DenyRule {
			t.Errorf("in force are %v", rules)
		}
		git.Remove(".git/ws")
	}
}

func TestAHunkOfARenamedFileIsCommittedOnBothSides(t *testing.T) {
	git := gittest.New(t)
	ws, rest := open(t, git), "two\nthree\nfour\nfive\n"
	git.Write("old.txt", "removed\n"+rest)
	git.Commit("Add it")
	git.Remove("old.txt")
	git.Write("new.txt", "added\n"+rest)
	git.Commit("Rename it")
	id := askAt(ws, "new.txt", "HEAD~..HEAD")
	if question, _ := must(ws.Read()).Get(id); !strings.Contains(question.Org(), "-removed") {
		t.Fatalf("the question is:\n%s", question.Org())
	}
	wantHidden(t, ws)
}

func TestACommitThatThisCloneLacksHidesNothingElse(t *testing.T) {
	git := gittest.Project(t)
	ws := open(t, git)
	askAt(ws, "dir/a.txt", "HEAD~..HEAD")
	elsewhere := git.Clone("--depth=1")
	imported := must(open(t, elsewhere).Repo().Create("imported", workspace.Start{Org: string(must(ws.Read()).Bytes())}))
	wantHidden(t, imported, "dir/a.txt: two")
}
