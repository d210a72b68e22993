//go:build e2e && linux

package agenttest_test

import (
	"testing"

	"git-ws/cmd/internal/agenttest"
	"git-ws/review/prompt"
)

func gemini() player {
	return player{Client: agenttest.Gemini(), steered: true, announcesHooks: true}
}

// geminiWrite is a call that needs a held question, and then a permission.
func geminiWrite() agenttest.Reply {
	return agenttest.Reply{Tool: "write_file", Args: agenttest.Args{"file_path": "new.go", "content": "package login\n"}}
}

// endGeminiTurn returns once the client takes commands again.
func endGeminiTurn(agent *agenttest.Session, prose string) {
	agent.Say(prose)
	agent.Await(prose)
	agent.AwaitGone("esc to cancel")
	agent.AwaitGone("Executing Hook")
}

func TestE2EGeminiEntersAndLeavesByCommand(t *testing.T) {
	s := newStage(t, gemini()).setUp()
	agent := s.start(agenttest.Launch{})
	agent.Type("/ws review the login")
	s.expect(agent.Hear().News, prompt.WaitTool, "review the login")
	s.expect(agent.Call(prompt.SetWorkspaceTool, agenttest.Args{"name": "login"}), "as gemini")
	s.expect(agent.Do(geminiWrite()), "you hold no question")

	agent.Send(s.player.Shell("go version"))
	s.awaitActivity("login", "permission")
	agent.Await("Allow once")
	agent.Press("Enter")
	endGeminiTurn(agent, "Looked.")

	agent.Type("/ws off")
	s.expect(agent.Hear().News, prompt.Released)
	agent.Send(geminiWrite())
	agent.Await("Apply this change?")
}

func TestE2EGeminiBindingSurvives(t *testing.T) {
	s := newStage(t, gemini()).setUp()
	agent := s.bound("login")
	s.WS("goal", "Ship the login")
	endGeminiTurn(agent, "Bound.")
	// Both the hooks and the server must still have the workspace.
	isStillBound := func(when string) {
		agent.Type("change it " + when)
		s.expect(agent.Hear().News, when)
		s.expect(agent.Do(geminiWrite()), "you hold no question", "Ship the login")
		s.expect(agent.Call(prompt.ListTool, agenttest.Args{}), "Ship the login")
		endGeminiTurn(agent, "Denied "+when)
	}

	agent.Type("/compress")
	agent.Await("history")
	isStillBound("after compressing")

	// From inside another conversation, /resume changes the id and runs no hook.
	agent.Close()
	agent = s.start(agenttest.Launch{})
	agent.Type("/resume")
	agent.Await("Chat Sessions (1 total)")
	agent.Press("Enter")
	agent.Await("Denied after compressing")
	isStillBound("after switching")

	agent.Type("/clear")
	agent.AwaitGone("Denied after switching")
	isStillBound("after clearing")

	agent.Close()
	agent = s.start(agenttest.Launch{Resume: true})
	isStillBound("after resuming")
}

// The client would drop the fifth of these calls, so the second must be the last.
func TestE2EGeminiGoesOnWaiting(t *testing.T) {
	s := newStage(t, gemini()).setUp()
	agent := s.bound("login")
	id := s.ask(agent, "Check the password?")
	brief := agenttest.Args{"seconds": 0}
	s.expect(agent.Call(prompt.WaitTool, brief), "Nothing came")
	agent.Send(s.player.Ours(prompt.WaitTool, brief))
	s.awaitActivity("login", "waiting")
	s.WS("answer", id, "against the hash")
	s.expect(agent.Hear().News, "against the hash")
}
