package code_test

import (
	"slices"
	"strings"
	"testing"

	"git-ws/gitstore/gittest"
	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/code"
	"git-ws/review/delta"
	"git-ws/review/proposal"
	"git-ws/review/why"
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

func takeUp(ws *workspace.Workspace) review.ID {
	id := must(action.Execute(ws, action.Request{Name: action.Raise, Text: "Work"})).ID
	must(writers.Named(ws, "claude").Step(id, "work", ""))
	return id
}

func putDown(ws *workspace.Workspace, id review.ID) {
	must(writers.Named(ws, "claude").Step(id, "put-down", ""))
}

// wantWork checks a question's changed lines, in order, and returns its work.
func wantWork(t *testing.T, ws *workspace.Workspace, id review.ID, want string) code.Work {
	t.Helper()
	work := must(code.WorkOn(ws, must(must(ws.Read()).Find(id))))
	changes := changesIn(must(work.Diff()))
	if got := "+" + strings.Join(changes.added.in(""), ",") + " -" + strings.Join(changes.removed.in(""), ","); got != want || work.Unknown {
		t.Errorf("the work is %q, want %q; it says %q", got, want, work.Notes)
	}
	return work
}

func TestWorkLeavesOutWhatArrives(t *testing.T) {
	for name, arrive := range map[string]func(*gittest.Repo){
		"a pull that rebases":  func(git *gittest.Repo) { git.Git("pull", "--rebase") },
		"a pull that merges":   func(git *gittest.Repo) { git.Git("pull", "--no-rebase", "--no-edit") },
		"a merge that is open": func(git *gittest.Repo) { git.Git("pull", "--no-rebase", "--no-commit") },
		"a pull and a push": func(git *gittest.Repo) {
			git.Git("pull", "--rebase")
			git.Git("push", "origin", "main:pushed")
		},
		"a fast-forward": func(git *gittest.Repo) {
			git.Git("reset", "HEAD~")
			git.Git("pull", "--ff-only")
			git.Commit("Mine again")
		},
	} {
		t.Run(name, func(t *testing.T) {
			origin := gittest.New(t)
			origin.Write("old", "1\n2\n3\n4\n")
			origin.Commit("Start")
			git := origin.Clone()
			ws := open(t, git)
			id := takeUp(ws)
			origin.Git("mv", "old", "new")
			origin.Write("theirs", "theirs\n")
			origin.Commit("Theirs")
			git.Write("mine", "mine\n")
			git.Commit("Mine")
			arrive(git)
			putDown(ws, id)
			if work := wantWork(t, ws, id, "+mine -"); !slices.Equal(work.Files, []string{"mine"}) || len(work.Commits) != 1 {
				t.Errorf("it names %+v", work.WorkDone)
			}
		})
	}
}

func TestWorkBeforeTheFirstCommitWithAHugeFile(t *testing.T) {
	git := gittest.New(t, "--object-format=sha256")
	git.Write("there", strings.Repeat("x", delta.MaxFile+1))
	ws := open(t, git)
	id := takeUp(ws)
	git.Write("a\n\"b", "small\n")
	git.Commit("Start")
	git.Write("huge", strings.Repeat("y", delta.MaxFile+1))
	putDown(ws, id)
	work := wantWork(t, ws, id, "+small -")
	if !slices.Equal(work.Files, []string{"a\n\"b", "huge"}) || !strings.HasSuffix(strings.Join(work.Notes, ""), "not kept: huge") {
		t.Errorf("it names %q, and says %q", work.Files, work.Notes)
	}
}

func TestAnAppliedProposalIsItsOwnQuestionsWork(t *testing.T) {
	git := gittest.New(t)
	git.Write("a", "one\n")
	git.Commit("Start")
	ws := open(t, git)
	proposed := must(writers.Named(ws, "claude").Propose(writers.Draft{Label: "Add a line?", Note: []string{"why :: it is missing"}},
		proposal.Change{Actions: []proposal.Action{{Kind: proposal.Insert, File: "a", At: "end", Text: "proposed"}}})).ID
	held := takeUp(ws)
	git.Write("b", "held\n")
	must(action.Execute(ws, action.Request{Name: action.Apply, ID: proposed, Seen: action.Unseen()}))
	if names := must(must(ws.Read()).Find(proposed)).Work().Files; !slices.Equal(names, []string{"a"}) {
		t.Errorf("the proposal's question names %q", names)
	}
	wantWork(t, ws, proposed, "+proposed -")
	wantWork(t, ws, held, "+held -")
	for line, want := range map[int]int{1: 0, 2: 1} {
		if found := must(why.Search(ws.Repo(), why.Query{At: []review.Place{{Path: "a", Line: line}}})); len(found.Decisions) != want {
			t.Errorf("why a:%d finds %v", line, found.Decisions)
		}
	}

	must(action.Execute(ws, action.Request{Name: action.Revert, ID: proposed, Seen: action.Unseen()}))
	git.Write("a", "one\nlater\n")
	putDown(ws, held)
	wantWork(t, ws, proposed, "+ -")
	wantWork(t, ws, held, "+held,later -")
}
