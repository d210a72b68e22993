//go:build e2e && linux

package agenttest_test

import (
	"strings"
	"testing"

	"git-ws/cmd/internal/agenttest"
	"git-ws/review/prompt"
)

const (
	firstPlan  = "# Check the password\n\n1. Hash it with MD5.\n2. Compare the hashes."
	secondPlan = "# Check the password\n\n1. Add a salt.\n2. Hash it with bcrypt.\n3. Compare the hashes."
	planPrompt = "Would you like to proceed?"
)

// planFile is where the client has told the model to write its plan.
func (s stage) planFile(agent *agenttest.Session) string {
	s.Helper()
	return s.find(string(agent.Hear().Body), `(/[\w./-]+/plans/[\w-]+\.md)`)
}

// offerPlan has the model write a plan and leave plan mode, and returns the plan's id once the writer waits.
func (s stage) offerPlan(agent *agenttest.Session, file, text string) string {
	s.Helper()
	s.expect(agent.Do(s.player.Write(file, text)), "successfully")
	agent.Send(agenttest.Reply{Tool: "ExitPlanMode", Args: agenttest.Args{}})
	s.AwaitOutput("decide on its plan", "status")
	return s.find(s.WS("next", "--json"), `"id":"(\w+)","kind":"plan"`)
}

// reviewPlan sends a plan back with a comment, and approves its second version.
func (s stage) reviewPlan(agent *agenttest.Session) (id string) {
	s.Helper()
	file := s.planFile(agent)
	id = s.offerPlan(agent, file, firstPlan)
	s.WS("raise", "--at", id+":3", "MD5 is too quick")
	s.expect(s.WS("no", id), "claude was woken")
	s.expect(agent.Hear().News, "sent it back", "(on line 3) MD5 is too quick", "1. Hash it with MD5.")

	if again := s.offerPlan(agent, file, secondPlan); again != id {
		s.Fatalf("the second version of %s is a plan of its own, %s", id, again)
	}
	s.expect(s.WS("show", id), "-1. Hash it with MD5.", "+2. Hash it with bcrypt.", "MD5 is too quick")
	s.WS("yes", id, "-m", "keep the old hashes")
	s.expect(agent.Hear().News, "approved your plan", "keep the old hashes")
	return id
}

func TestE2EClaudePlanIsSentBackRevisedAndApproved(t *testing.T) {
	s := claudeStage(t)
	s.WS("new", "login")
	s.WS("rule", "add", "allow", "Write|ExitPlanMode")
	agent := s.start(agenttest.Launch{Bind: "login", Mode: "plan"})
	agent.Type("plan the login")
	id := s.reviewPlan(agent)
	agent.AwaitGone(planPrompt)
	agent.Await("manual mode on")
	agent.Do(s.player.Write(s.Path("salt.go"), "package login"))
	s.changed("?? salt.go")

	agent.Close()
	s.AwaitOutput("not running", "status")
	agent = s.start(agenttest.Launch{Bind: "login"})
	s.expect(string(agent.Hear().Body), "The plan "+id+", approved, reads:", "| 2. Hash it with bcrypt.")
}

func TestE2EClaudePlanIsApprovedInItsOwnPrompt(t *testing.T) {
	s := claudeStage(t)
	s.WS("new", "login")
	agent := s.start(agenttest.Launch{Bind: "login", Mode: "plan"})
	agent.Type("plan the login")
	file := s.planFile(agent)
	agent.Do(s.player.Write(file, strings.Repeat("A step.\n", 4200)))
	s.expect(agent.Do(agenttest.Reply{Tool: "ExitPlanMode", Args: agenttest.Args{}}), "the limit is 32768")

	id := s.offerPlan(agent, file, firstPlan)
	agent.Dismiss(planPrompt, "2")
	s.expect(agent.Hear().News, "held "+id)
	s.expect(s.WS("show", id), "plan approved")
}

func TestE2ERunClaudePlan(t *testing.T) {
	s := runStage(t, claude())
	s.WS("rule", "add", "allow", "EnterPlanMode")
	agent, subject := s.runOn("Plan the login")
	agent.Do(agenttest.Reply{Tool: "EnterPlanMode", Args: agenttest.Args{}})
	s.reviewPlan(agent)
	s.expect(agent.Call(prompt.ListTool, agenttest.Args{}), "held "+subject, "a plan :: approved")
}
