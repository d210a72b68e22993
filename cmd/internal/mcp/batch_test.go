package mcp_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"git-ws/cmd/internal/mcp/mcpclient"
	"git-ws/review"
	"git-ws/review/prompt"
)

var addedID = regexp.MustCompile(`(?m)^added (\w+)`)

func addedIn(text string) (ids []string) {
	for _, match := range addedID.FindAllStringSubmatch(text, -1) {
		ids = append(ids, match[1])
	}
	return ids
}

func TestSixQuestionsAreAskedInOneCommitAndNothingIsSaidTwice(t *testing.T) {
	u, w := start(t)
	var questions []args
	for line := 10; line <= 60; line += 10 {
		questions = append(questions, args{"label": fmt.Sprintf("Keep %d?", line), "note": []string{"risk :: it may break"}, "file": "login.go", "line": line})
	}
	questions[5]["priority"] = "c"
	reply := w.do(prompt.QuestionTool, args{"questions": questions, "revspec": change, "goal": "Ship the login"}, "login.go:60 (with its hunk)", prompt.WaitTool).Text
	wantNoText(t, reply, "end your turn")
	ids := addedIn(reply)
	u.wantIDs(walk, ids...)
	wantText(t, u.ws("goal"), "Ship the login")
	wantText(t, u.Git("show", "workspaces/login:workspace.org"), "[#C] Keep 60?")
	if commits := u.Git("rev-list", "--count", "workspaces/login"); commits != "2" {
		t.Errorf("the workspace has %s commits, want 2", commits)
	}

	for _, id := range ids[:5] {
		u.ws("answer", id, "undo it")
	}
	told := w.do(prompt.WaitTool, nil, "yours "+ids[4]+" login.go:50", "me: undo it").Text
	u.ws("answer", ids[5], "this came late")
	told += w.do(prompt.StateTool, args{"id": ids[0], "act": "work"}).Text
	for i, id := range ids {
		u.wantState(id, review.Working)
		told += w.begin(prompt.StateTool, args{"id": id, "act": "close"})().Text
		told += w.do(prompt.StateTool, args{"id": id, "act": "close-for-sure", "result": "Undone.", "next": true}).Text
		if i < 5 {
			wantText(t, told, "held "+ids[i+1])
		}
	}
	u.wantIDs([]string{"--state", "CLOSING"}, ids...)
	for text, want := range map[string]int{"it may break": 0, "Ship the login": 0, "undo it": 5, "this came late": 1, "only work": 1, "says what you did": 1} {
		if got := strings.Count(told, text); got != want {
			t.Errorf("%q is said %d times, want %d:\n%s", text, got, want, told)
		}
	}
}

func TestWhatAWriterMayNotKnowIsShownWhole(t *testing.T) {
	u, w := start(t)
	id := w.ask("Keep it?")
	u.ws("answer", id, "first")
	w.do(prompt.WaitTool, nil, "me: first")
	w.do(prompt.ListTool, nil, bullet, "me: first", "No goal")

	u.ws("undo")
	u.ws("answer", id, "second")
	w.do(prompt.WaitTool, nil, bullet, "me: second")

	check(t, w.Close())
	u.awaitWriters("login")
	next := u.connect(mcpclient.Options{Name: "claude-code", Flags: []string{"-w", "login"}})
	next.act(id, "work", bullet, "me: second", "only work")
}

func TestAListIsRefusedWholeWithEveryFault(t *testing.T) {
	u, w := start(t)
	held, answered := w.hold("Held?"), w.ask("Answered?")
	u.ws("answer", answered, "look first")
	good := []args{question(args{"id": held}), question(args{"id": answered})}
	w.refused(prompt.QuestionTool, args{"goal": strings.Repeat("g", 203), "questions": append(good,
		question(args{"note": "why :: " + strings.Repeat("a", 120)}), question(args{"id": "nowhere"}),
		question(args{"file": "missing.go", "priority": "Z"}),
	)}, "Item 2: ", "me: look first", "Item 3: Bullet 1 is 127 characters; the limit is 120, so cut 7", "Item 4: ", "missing.go", "not a priority", "so cut 3")
	w.do(prompt.FactTool, args{"label": "It is still held"}, "You still hold "+held)
	w.do(prompt.QuestionTool, args{"questions": good}, "rewrote "+held, "rewrote "+answered)

	w.refused(prompt.QuestionTool, question(args{"questions": good}), "not both")
	w.refused(prompt.QuestionTool, args{"questions": slices.Repeat([]args{question(args{})}, 21)}, "the limit is 20")
	w.refused(prompt.FactTool, args{"facts": []args{{"label": "Fine"}, {"label": "Is it?"}}}, "Item 2: A fact's label")
	facts := addedIn(w.do(prompt.FactTool, args{"facts": []args{{"label": "One", "about": held}, {"label": "Two", "about": held}}}).Text)
	if links := u.show(held).Links; len(facts) != 2 || len(links) != 2 {
		t.Errorf("the facts are %q, and the links %q", facts, links)
	}
}

func TestTheUsersGoalAndPrioritiesStay(t *testing.T) {
	u, w := start(t)
	w.do(prompt.QuestionTool, args{"goal": "Ship it"}, "set the goal")
	w.refused(prompt.QuestionTool, question(args{"goal": "Do less"}), "only the user changes it")
	own, subject := w.add(prompt.QuestionTool, question(args{"goal": "Ship it"})), u.write("raise", "Fix it")
	w.refused(prompt.QuestionTool, question(args{"id": subject, "priority": "C"}), "Only the user")
	u.ws("priority", own, "A")
	w.refused(prompt.QuestionTool, question(args{"id": own, "priority": "C"}), "Only the user")
}

func TestNextLeavesWhatWasJustPutDown(t *testing.T) {
	u, w := start(t)
	id := w.hold("Held?")
	w.do(prompt.StateTool, args{"id": id, "act": "put-down", "next": true})
	u.wantState(id, review.Todo)
	other := u.write("raise", "Fix the typo")
	w.do(prompt.QuestionTool, question(args{"id": id, "next": true}), "held "+other+" — Fix the typo")
}

func TestAResultMayHaveBullets(t *testing.T) {
	u, w := start(t)
	for _, result := range []any{"It is a race\nwhy :: two write at once", []string{"what :: It is a race", "- why :: two write at once"}} {
		id := w.hold("Lock it?")
		long := "\nwhy :: " + strings.Repeat("a", 100)
		w.refused(prompt.StateTool, args{"id": id, "act": "refine", "result": "So\nplain" + long + long + long}, "Bullet 1 is not", "so cut 28")
		w.do(prompt.StateTool, args{"id": id, "act": "refine", "result": result})
		wantText(t, u.ws("show", id), "claude: It is a race", "    why :: two write at once")
	}
	wantText(t, u.ws("export", "--format", "md"), "> - *why:* two write at once")
	wantText(t, u.ws("export", "--format", "html"), `<span class="intention">why</span> <span>two write at once</span>`)
	w.do(prompt.RecallTool, args{"words": "lock"}, "It is a race · why: two write at once")
}

func TestAWholeProposalWithNoNoteIsSettledByApplying(t *testing.T) {
	u, w := start(t)
	propose := func(file string) string {
		return w.add(prompt.ProposeTool, question(args{"actions": args{"action": "create", "file": file, "text": "new\n"}}))
	}
	plain, noted, answered := propose("a.txt"), propose("b.txt"), propose("c.txt")
	u.ws("apply", plain)
	u.wantState(plain, review.Done)
	w.do(prompt.WaitTool, nil, "applied your proposal "+plain+" (a.txt)", "Nothing is yours")

	u.ws("apply", noted, "-m", "Now test it")
	u.ws("answer", answered, "And a test?")
	u.ws("apply", answered)
	u.ws("revert", plain)
	u.wantIDs([]string{"--state", "TODO"}, plain, noted, answered)
}

func TestADiffOpensWithItsFiles(t *testing.T) {
	_, w := start(t)
	if text := w.do(prompt.DiffTool, args{"revspec": change}).Text; !strings.HasPrefix(text, "1 file, +7 -7:\n  login.go +7 -7\n") {
		t.Errorf("the diff reads:\n%s", text)
	}
}
