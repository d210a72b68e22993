//go:build e2e && linux

package agenttest_test

import (
	"strings"
	"testing"

	"git-ws/cmd/internal/agenttest"
	"git-ws/review/prompt"
)

// playRun runs a scenario with each agent, in a workspace of a repository that has had no git ws setup.
func playRun(t *testing.T, scenario func(stage)) {
	for _, player := range players() {
		t.Run(player.Name, func(t *testing.T) { scenario(runStage(t, player)) })
	}
}

func runStage(t *testing.T, player player) stage {
	s := newStage(t, player)
	s.WS("new", "login")
	t.Cleanup(func() {
		if t.Failed() {
			t.Logf("the status is:\n%s\nthe log is:\n%s", s.WS("status"), s.WS("run", "--log"))
		}
		s.AwaitNoProcess()
	})
	return s
}

func (s stage) run(flags ...string) *agenttest.Session {
	s.Helper()
	return s.NewRunner(s.player.Client).Start(flags...)
}

// runOn gives a runner whose writer holds a subject.
func (s stage) runOn(subject string) (agent *agenttest.Session, id string) {
	s.Helper()
	id = s.raise(subject)
	agent = s.run()
	s.expect(agent.Hear().News, subject)
	s.take(agent, id)
	return agent, id
}

func (s stage) raise(subject string) string {
	s.Helper()
	return s.find(s.WS("raise", "--json", subject), `"id":"(\w+)"`)
}

func (s stage) take(agent *agenttest.Session, id string) {
	s.Helper()
	s.expect(s.act(agent, "work", id), "held "+id)
}

// finish closes a question, and returns what the writer is told.
func (s stage) finish(agent *agenttest.Session, id, result string) string {
	s.Helper()
	s.act(agent, "close", id)
	told := agent.Call(prompt.StateTool, agenttest.Args{"id": id, "act": "close-for-sure", "result": result})
	s.expect(s.WS("list", "--state", "CLOSING"), id)
	return told
}

// endTurn has the model stop, and sees that it is left in peace.
func (s stage) endTurn(agent *agenttest.Session) {
	s.Helper()
	agent.Say("Done.")
	s.isAtRest(agent)
}

func (s stage) isAtRest(agent *agenttest.Session) {
	s.Helper()
	s.awaitActivity("login", "idle")
	if agent.Asked() {
		s.Fatalf("a turn was spent on: %s", agent.Hear().News)
	}
}

// guarded is the model's call of a shell line that the agent asks a permission for.
func (s stage) guarded(line string) agenttest.Reply {
	call := s.player.Shell(line)
	if s.player.Name == "codex" { // It would try the line in its sandbox, and ask nothing.
		call.Args["sandbox_permissions"], call.Args["justification"] = "require_escalated", "it needs to"
	}
	return call
}

// askPermission has the model make a call, and waits until the user is asked about it in those words.
func (s stage) askPermission(agent *agenttest.Session, call agenttest.Reply, words string) {
	s.Helper()
	agent.Send(call)
	s.AwaitOutput(words, "status")
}

// hearsReason sees that a denial's reason has reached the model by its next call of ours.
func (s stage) hearsReason(agent *agenttest.Session, reason string) {
	s.Helper()
	if !strings.Contains(agent.Hear().News, reason) {
		s.expect(agent.Call(prompt.ListTool, agenttest.Args{}), reason)
	}
}

// changed sees what git status says of the working tree.
func (s stage) changed(want string) {
	s.Helper()
	if got := strings.TrimSpace(s.Git("status", "--porcelain")); got != want {
		s.Fatalf("git status says %q, want %q", got, want)
	}
}

// readsLogin has the model read a file in a way that needs no permission.
func (s stage) readsLogin(agent *agenttest.Session) {
	s.Helper()
	call := s.player.Shell(readLogin)
	if s.player.Name == "copilot" { // Under a runner it asks about every command.
		call = agenttest.Reply{Tool: "view", Args: agenttest.Args{"path": s.Path("login.go")}}
	}
	s.expect(agent.Do(call), loginText)
}
