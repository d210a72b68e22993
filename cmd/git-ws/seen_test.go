//go:build unix

package main_test

import (
	"slices"
	"strings"
	"testing"

	"git-ws/cmd/internal/mcp/mcpclient"
	"git-ws/gitstore/gittest"
	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/screen"
	"git-ws/review/workspace"
)

func ask(repo *gittest.Repo, label string) (id string) {
	return strings.Fields(repo.Git("ws", "ask", label, "--note", "why :: it matters"))[1]
}

func TestAReplacedProposalIsNotAppliedUnseen(t *testing.T) {
	repo := newWorkspace(t)
	writer := newProposer(t, repo)
	id := writer.propose(editOf("a.txt", "two", "2"))
	replace := func(text string) {
		writer.offer(mcpclient.Args{"id": id, "actions": []fields{editOf("a.txt", "two", text)}})
	}

	repo.Git("ws", "diff", id)
	replace("three")
	repo.Git("ws", "list") // Its row is the same.
	wantIn(t, refusal(t, repo, "apply", id, "-m", "Thanks"), "+three", "Your text is kept")
	wantTree(t, repo, startingTree())

	// An agent that reads its own proposal has shown the user nothing.
	terminal{repo: repo}.expect(t, 0, "three", "diff", id)
	replace("four")
	repo.Git("ws", "diff", id)
	wantIn(t, refusal(t, repo, "apply", id), "+four")
	wantIn(t, repo.Git("ws", "apply", id), "applied "+id)
	wantIn(t, repo.Read("a.txt"), "four")
}

func TestSettlingAnUndecidedProposalRejectsItWithTheNote(t *testing.T) {
	repo := newWorkspace(t)
	writer := newProposer(t, repo)
	id := writer.proposeBoth()
	wantIn(t, repo.Git("ws", "settle", id, "-m", "Not now"), "rejected "+id)
	wantIn(t, writer.hears(), "Not now")
}

func TestAnAnswerFromTheEditorLandsOnWhatItsGuideShowed(t *testing.T) {
	repo := newWorkspace(t)
	id := ask(repo, "Keep it?")
	rewrite := `git ws ask "Delete it?" --note "why :: it is old" --id ` + id
	screen, code := typing(repo, "Of course", rewrite).run(t, "answer", id)
	if wantIn(t, screen, "Nothing was done", "Your text is kept in"); code != 1 || headings(t, repo)[0].State != review.Refine {
		t.Fatalf("it exited with %d, and left %+v", code, headings(t, repo))
	}
	screen, _ = typing(repo, "", `cat "$1"`).run(t, "answer", id)
	wantIn(t, screen, "# This has changed since you began", "# Delete it?", ": Of course")
}

func TestADraftGoesFromOneInterfaceToAnother(t *testing.T) {
	repo := newWorkspace(t)
	id := ask(repo, "Keep it?")
	opened, err := workspace.Open(repo.Dir)
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	check(err)
	defer func() { check(opened.Close()) }()
	ws, err := opened.Select("")
	check(err)
	drafts, reply := screen.DraftsOf(ws), action.Request{Name: action.Answer, ID: review.ID(id), Text: "begun in a screen"}
	_, err = drafts.Keep(screen.Draft{Key: screen.KeyFor(reply), Request: reply}, "")
	check(err)
	typing(repo, "It was ", "false").expect(t, 1, "Your text is kept", "answer", id)
	draft, err := drafts.For(reply)
	if check(err); draft.Request.Text != "It was begun in a screen" {
		t.Errorf("a screen is offered %q", draft.Request.Text)
	}
	typing(repo, "", "true").expect(t, 0, ": It was begun in a screen", "answer", id)

	// As the first release left them.
	const guide = "\n# ------------------------ >8 ------------------------\n# Write above that line.\n#\n# Keep it?\n"
	for name, args := range map[string][]string{"answer-" + id: {"answer", id}, "reword-" + id: {"reword", id}, "raise": {"raise"}} {
		repo.Write(".git/ws/workspaces/login/drafts/"+name+".txt", "Left over"+guide)
		typing(repo, "", "true").expect(t, 0, ": Left over\n", args...)
	}
	if left, err := drafts.All(); len(left) > 0 || err != nil {
		t.Errorf("%+v are left: %v", left, err)
	}
}

// The first of them changes the version, since a yes would no longer settle it.
func TestManyAnswersAtOnceOnAPrintedQuestionAreAllKept(t *testing.T) {
	repo := newWorkspace(t)
	id := raise(repo, "Add a test")
	repo.Git("ws", "settle", id)
	repo.Git("ws", "settle", "--undo", id)
	repo.Git("ws", "show", id)
	texts := writeAtOnce(t, repo, "answer", slices.Repeat([]string{id}, 20), 1)
	wantIn(t, repo.Git("ws", "show", id), texts...)
}
