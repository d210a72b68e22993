package mcp_test

import (
	"strings"
	"testing"

	"git-ws/review/prompt"
)

func TestRecallGivesOnlyWhatIsAccepted(t *testing.T) {
	u, w := start(t)
	const limits = "package limits\n\nconst attemptsBeforeLockout = 5\n"
	u.Write("limits.go", limits)
	u.Commit("Limit the attempts")
	theirs := user{u.Clone(), t}
	theirs.ws("new", "earlier")
	kept, cleaned := theirs.write("raise", "Why five?", "--at", "limits.go:3"), theirs.write("raise", "Why a constant?", "--at", "limits.go:3")
	theirs.ws("answer", kept, "habit", strings.Repeat("and more ", 500))
	theirs.ws("settle", cleaned)
	theirs.ws("clean", "--yes")
	theirs.ws("finish", "--yes")
	u.Git("remote", "add", "theirs", theirs.Dir)
	u.ws("pull", "theirs")

	at := args{"file": "limits.go", "line": 3}
	wantText(t, u.ws("why", "limits.go:3"), "Why five?", "Why a constant?")
	w.do(prompt.RecallTool, at, "No decision")
	u.ws("-w", "earlier", "accept", "--all")
	reply := w.do(prompt.RecallTool, at, "Why five? (earlier", "me: habit").Text
	wantNoText(t, reply, "Why a constant?")
	if len(reply) > 400 {
		t.Errorf("one decision takes %d bytes", len(reply))
	}
	w.do(prompt.RecallTool, args{"words": "HABIT five"}, "Why five?")
	w.do(prompt.RecallTool, args{"words": "habit six"}, "No decision")
	w.do(prompt.RecallTool, args{"file": "limits.go", "line": 1}, "No decision")
	w.refused(prompt.RecallTool, nil, "Give file")
	w.refused(prompt.RecallTool, args{"file": "missing.go"}, "no file")
}

func TestRecallQuotesTheManualOnlyWhereItFits(t *testing.T) {
	_, w := start(t)
	reply := w.do(prompt.RecallTool, args{"words": "how does the user restore a deleted workspace?"}, "From the manual", "`restore").Text
	if len(reply) > 1200 {
		t.Errorf("the reply takes %d bytes", len(reply))
	}
	wantNoText(t, w.do(prompt.RecallTool, args{"words": "invoice rounding limit"}, "No decision").Text, "manual")
}

func TestNoToolShowsANote(t *testing.T) {
	u, w := start(t)
	note := u.write("note", "Between ourselves")
	u.ws("answer", note, "agreed")
	wantNoText(t, w.do(prompt.ListTool, args{"all": true}).Text, "ourselves")
	u.ws("settle", note)
	w.do(prompt.RecallTool, args{"words": "ourselves"}, "No decision")
	u.ws("clean", "--yes")
	w.do(prompt.RecallTool, args{"words": "ourselves"}, "No decision")
}

func TestAWriterKeepsItsWorkspaceUntilThatIsFinished(t *testing.T) {
	u, w := start(t)
	u.Git("switch", "--quiet", "--create", "other")
	u.ws("new")
	w.ask("Is this still mine?")
	wantText(t, u.ws("-w", "login", "list"), "Is this still mine?")
	u.ws("-w", "login", "finish", "--yes")
	w.refused(prompt.ListTool, nil, prompt.Unbound)
	w.refused(prompt.SetWorkspaceTool, args{"name": "login"}, "is finished")
}
