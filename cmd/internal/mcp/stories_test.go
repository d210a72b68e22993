package mcp_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"git-ws/review"
	"git-ws/review/prompt"
)

var walk = []string{"--mine"}

func TestStoryReview(t *testing.T) {
	u, w := start(t)
	w.do(prompt.DiffTool, args{"revspec": change}, "10 + changed 10")
	var ids []string
	for line := 10; line <= 60; line += 10 {
		quoted := fmt.Sprintf("changed %d", line)
		id := w.add(prompt.QuestionTool, args{
			"label": "Keep " + quoted + "?", "note": []string{bullet}, "file": "login.go", "line": line, "revspec": change,
		}, quoted, "with its hunk")
		wantText(t, u.show(id).Places[0].Excerpt.Text, "+"+quoted)
		ids = append(ids, id)
	}
	u.wantIDs(walk, ids...)

	woken := w.idle()
	u.ws("yes", ids[0])
	wantText(t, woken().Text, "yours "+ids[0]+" login.go:10 (hunk) — Keep changed 10?", "me: yes")
	w.act(ids[0], "work", "only work")

	// The user goes on down the list while the writer is on the first answer.
	for _, id := range ids[1:] {
		wantText(t, u.ws("next"), id)
		u.ws("answer", id, "no, undo it")
	}
	u.wantState(ids[0], review.Working)
	w.finish(ids[0], "Kept.")
	for _, id := range ids[1:] {
		w.do(prompt.ListTool, nil, "yours "+id, "me: no, undo it")
		w.act(id, "work")
		w.finish(id, "Undone.")
	}

	u.wantIDs([]string{"--state", "CLOSING"}, ids...)
	u.ws("settle", "--finished")
	u.wantIDs(walk)
	w.do(prompt.ListTool, nil, "Nothing is yours", "6 settled")
	// Making it; a question, an answer and two acts for each of six; settling.
	if got := u.Git("rev-list", "--count", "workspaces/login"); got != "26" {
		t.Errorf("the review is %s commits, want 26", got)
	}
	if got := u.Git("status", "--porcelain"); got != "" {
		t.Errorf("the review touched the working tree:\n%s", got)
	}
}

func TestStoryRunningAhead(t *testing.T) {
	u, w := start(t)
	held, other := w.hold("Rewrite it all?"), u.write("raise", "Fix the typo")

	u.ws("drop", held)
	w.refused(prompt.StateTool, args{"id": held, "act": "close"}, "The user dropped", "Stop work")
	wantNoText(t, w.do(prompt.ListTool, nil, "yours "+other).Text, held)
	w.act(other, "work")
}

func TestStoryOwnSubject(t *testing.T) {
	u, w := start(t)
	woken := w.idle()
	id := u.write("raise", "Name this better", "--at", "login.go:20")
	wantText(t, woken().Text, "yours "+id+" login.go:20", "Name this better")

	w.act(id, "work")
	w.finish(id, "It is called limit now.")
	u.wantIDs(walk, id)
	wantText(t, u.ws("next"), "Name this better", "It is called limit now.")
	u.ws("yes", id)
	u.wantState(id, review.Done)
}

func TestStoryWhatIsThat(t *testing.T) {
	u, w := start(t)
	id := w.ask("Add jitter?")
	u.ws("what", id, "jitter")
	w.do(prompt.WaitTool, nil, `me: "jitter" ?`)

	fact := w.add(prompt.FactTool, args{"label": "Jitter is a random delay", "note": "why :: retries spread out", "about": id})
	w.do(prompt.QuestionTool, args{"id": id, "label": "Delay each retry at random?", "note": bullet}, "rewrote "+id)

	question := u.show(id)
	var dialogue []string
	for _, entry := range question.Thread {
		dialogue = append(dialogue, string(entry.Role)+": "+entry.Text)
	}
	if want := []string{"writer: Add jitter?", `user: "jitter" ?`}; !slices.Equal(dialogue, want) {
		t.Errorf("the dialogue is %q, want %q", dialogue, want)
	}
	if !slices.Equal(question.Links, []review.ID{review.ID(fact)}) {
		t.Fatalf("the question links %q, want %s", question.Links, fact)
	}
	u.wantIDs(walk, id, fact)
	wantText(t, u.ws("show", fact), "retries spread out")
}

func TestStoryClearingOut(t *testing.T) {
	u, w := start(t)
	settled, open := w.ask("Settled?"), w.ask("Open?")
	w.add(prompt.FactTool, args{"label": "Only the settled one needs this", "about": settled})
	w.add(prompt.FactTool, args{"label": "Nothing needs this"})
	needed := w.add(prompt.FactTool, args{"label": "The open one needs this", "about": open})
	pinned := w.add(prompt.FactTool, args{"label": "The user wants this"})
	u.ws("pin", pinned)
	u.ws("settle", settled)

	u.ws("clean", "--yes")
	u.wantIDs(nil, open, needed, pinned)
	wantNoText(t, w.do(prompt.ListTool, args{"all": true}, open, needed, pinned).Text, settled)
}

func TestStorySeeingWhereItIs(t *testing.T) {
	u, first := start(t)
	second := u.boundWriter()
	mine, theirs := first.hold("Is it the first's?"), second.hold("Is it the second's?")

	for _, view := range []string{"status", "list"} {
		wantText(t, u.ws(view), mine, "Is it the first's?", theirs, "Is it the second's?")
	}
	u.wantIDs([]string{"--state", "WORKING"}, mine, theirs)
	for id, writer := range map[string]string{mine: "claude ", theirs: "claude-2 "} {
		if holder := u.show(id).HeldBy + " "; !strings.HasPrefix(holder, writer) {
			t.Errorf("%s is held by %q, want %q", id, holder, writer)
		}
	}
	first.do(prompt.ListTool, args{"all": true}, "held "+mine+" —", "held "+theirs+" (by claude-2")
	wantText(t, u.Git("show", "workspaces/login:workspace.org"), "* WORKING Is it the first's?")
}
