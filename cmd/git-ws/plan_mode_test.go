package main_test

import (
	"encoding/json"
	"strings"
	"testing"

	"git-ws/review/prompt"
)

func leavingPlanMode(plan string) fields {
	return fields{"tool_name": "ExitPlanMode", "tool_input": fields{"plan": plan}, "tool_response": fields{"plan": plan}}
}

// offerPlan returns the id of the plan that then waits on the user.
func (c *claude) offerPlan(plan string) string {
	c.t.Helper()
	wantSilence(c.t, c.hook("PreToolUse", leavingPlanMode(plan)))
	var next struct{ ID string }
	if err := json.Unmarshal([]byte(c.repo.Git("ws", "next", "--json")), &next); err != nil || next.ID == "" {
		c.t.Fatalf("no plan waits: %v", err)
	}
	return next.ID
}

func TestADecisionOnAPlanAnswersClaudesPrompt(t *testing.T) {
	repo := newWorkspace(t)
	repo.Git("ws", "rule", "add", "allow", ".")
	c := startClaude(t, repo, "one", "startup").enter("login")
	id := c.offerPlan("Use MD5.")
	repo.Git("ws", "raise", "Too quick", "--at", id+":1")
	repo.Git("ws", "no", id)
	wantIn(t, c.hook("PermissionRequest", leavingPlanMode("Use MD5.")), `"deny"`, "held "+id, "(on line 1) Too quick")

	if again := c.offerPlan("Use bcrypt."); again != id {
		t.Fatalf("the new version of %s is a plan of its own", id)
	}
	repo.Write("mine.md", "Use argon2.")
	repo.Git("ws", "plan", "mine.md", "--id", id)
	repo.Git("ws", "yes", id)
	wantIn(t, c.hook("PermissionRequest", leavingPlanMode("Use bcrypt.")), `"allow"`, `"updatedInput":{"plan":"Use argon2."}`)
	wantIn(t, c.hook("PostToolUse", leavingPlanMode("Use argon2.")), "held "+id, "approved")
	wantIn(t, c.hook("SessionStart", fields{"source": "compact"}), "approved, reads:", "| Use argon2.")
}

func TestAPlanWaitsForAUserWhoIsAway(t *testing.T) {
	repo := newWorkspace(t)
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	c := startClaude(t, repo, "one", "startup").enter("login")
	repo.Git("ws", "away", "on")
	id := c.offerPlan("Use bcrypt.")
	wantIn(t, c.hook("PermissionRequest", leavingPlanMode("Use bcrypt.")), `"deny"`, "cannot decide on it now")
	repo.Git("ws", "yes", id)
	wantSilence(t, c.hook("PreToolUse", leavingPlanMode("Use bcrypt.")))
	wantIn(t, c.hook("PermissionRequest", leavingPlanMode("Use bcrypt.")), `"allow"`)
}

func TestALongPlanThatWasApprovedAtThePromptComesBackThroughATool(t *testing.T) {
	repo := newWorkspace(t)
	c := startClaude(t, repo, "one", "startup").enter("login")
	plan := strings.Repeat("A step.\n", 3000)
	id := c.offerPlan(plan)
	wantIn(t, c.hook("PostToolUse", leavingPlanMode(plan+"The user's step.")), "held "+id)
	wantIn(t, repo.Git("ws", "show", id), "version 2, approved")
	wantIn(t, c.hook("SessionStart", fields{"source": "compact"}), "How this workspace works", "too long to give here")
	wantIn(t, c.call(prompt.ListTool, nil).Text, "| The user's step.")
}
