//go:build e2e && linux

package agenttest_test

import (
	"testing"

	"git-ws/cmd/internal/agenttest"
	"git-ws/review/prompt"
)

// No key is pressed after the request, so a permission prompt would stop the test.
func TestE2EClaudeProposesInApprovalMode(t *testing.T) {
	s := claudeStage(t)
	agent, id := s.working()
	s.WS("rule", "approve", "on")
	wantStatus := func(want string) {
		t.Helper()
		if status := s.Git("status", "--porcelain"); status != want {
			t.Fatalf("git status is %q, want %q", status, want)
		}
	}

	agent.Send(agenttest.Reply{Tool: "Write", Args: agenttest.Args{"file_path": s.Path("own.txt"), "content": "own"}})
	s.expect(agent.Hear().News, "only with the user's approval", prompt.ProposeTool)
	s.expect(agent.Shell("echo own > own.txt"), "only with the user's approval")

	s.expect(agent.Call(prompt.ProposeTool, agenttest.Args{
		"id": id, "label": "Rename the check?", "note": []string{"why :: it verifies"},
		"actions": []agenttest.Args{
			{"action": "edit", "file": "login.go", "old": loginText, "new": "func Verify("},
			{"action": "create", "file": "notes.txt", "text": "Renamed.\n"},
		},
	}), id)
	s.expect(agent.Shell("git ws apply "+id), "user's to do")
	wantStatus("")

	s.rest(agent, "login")
	s.WS("apply", id, "--only", "login.go", "-m", "No notes, please")
	heard := agent.Hear().News
	s.expect(heard, id, "applied part of the proposal", "applied login.go", "rejected notes.txt", "No notes, please")
	s.refute(heard, "applied notes.txt")
	s.expect(s.Read("login.go"), "func Verify(")
	wantStatus(" M login.go")
}
