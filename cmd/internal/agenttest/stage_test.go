//go:build e2e && linux

package agenttest_test

import (
	"regexp"
	"strings"
	"testing"

	"git-ws/cmd/internal/agenttest"
	"git-ws/review/prompt"
)

// player is a client, and how far it can go in the scenarios.
type player struct {
	agenttest.Client
	// steered means that it has hooks, and wakes that an answer starts a turn in it.
	steered, wakes bool
	// cannotEndTurn means that a denial only tells it to stop, and startsOnPrompt
	// that no hook hears of a conversation until the user types in it.
	cannotEndTurn, startsOnPrompt bool
	// announcesHooks means that it names a project's hooks to the user when it first sees them.
	announcesHooks bool
	// clear and compact are its commands for those, and compacted what it shows after the second.
	clear, compact, compacted string
}

func players() []player {
	return []player{
		claude(),
		codex(),
		copilot(),
		gemini(),
		opencode(),
	}
}

func claude() player {
	return player{
		Client: agenttest.Claude(), steered: true, wakes: true,
		clear: "/clear", compact: "/compact", compacted: "Compacted",
	}
}

func anyClient(player) bool   { return true }
func isSteered(p player) bool { return p.steered }
func canWake(p player) bool   { return p.wakes }

// play runs a scenario with each client that is able to, set up in a clean home.
func play(t *testing.T, able func(player) bool, scenario func(stage)) {
	for _, player := range players() {
		if able(player) {
			t.Run(player.Name, func(t *testing.T) { scenario(newStage(t, player).setUp()) })
		}
	}
}

// stage is a sandbox with one client in it.
type stage struct {
	*testing.T
	*agenttest.Sandbox
	player player
}

func newStage(t *testing.T, player player) stage {
	s := stage{t, agenttest.NewSandbox(t), player}
	player.Prepare(s.Sandbox)
	return s
}

func (s stage) setUp(flags ...string) stage {
	s.Helper()
	s.WS(append([]string{"setup", s.player.Name}, flags...)...)
	return s
}

func (s stage) start(launch agenttest.Launch) *agenttest.Session {
	s.Helper()
	return s.Start(s.player.Client, launch)
}

// bound starts the client in a terminal, and has it take a workspace in a chat turn.
func (s stage) bound(workspace string) *agenttest.Session {
	s.Helper()
	agent := s.start(agenttest.Launch{})
	agent.Type("review the login with git ws")
	s.expect(agent.Call(prompt.SetWorkspaceTool, agenttest.Args{"name": workspace}), "Bound to workspace "+workspace)
	return agent
}

// ask has the writer add a question, and returns its id.
func (s stage) ask(agent *agenttest.Session, label string) string {
	s.Helper()
	reply := agent.Call(prompt.QuestionTool, agenttest.Args{
		"label": label, "note": []string{"why :: any password passes"}, "file": "login.go", "line": 4,
	})
	return s.find(reply, `added (\w+)`)
}

func (s stage) act(agent *agenttest.Session, act, id string) string {
	s.Helper()
	return agent.Call(prompt.StateTool, agenttest.Args{"id": id, "act": act})
}

// rest has the writer stop until the user answers, in the way that its client allows.
func (s stage) rest(agent *agenttest.Session, workspace string) {
	s.Helper()
	if !s.player.wakes {
		agent.Send(s.player.Ours(prompt.WaitTool, agenttest.Args{"seconds": 600}))
		s.awaitActivity(workspace, "waiting")
		return
	}
	agent.Say("Asked.")
	s.awaitActivity(workspace, "idle")
}

// woken gives a writer that has just heard the answer to its question, and holds nothing.
func (s stage) woken() (agent *agenttest.Session, id string) {
	s.Helper()
	agent = s.bound("login")
	id = s.ask(agent, "Check the password?")
	s.rest(agent, "login")
	s.WS("answer", id, "against the hash")
	s.expect(agent.Hear().News, id, "against the hash")
	return agent, id
}

// working gives a woken writer that holds its question.
func (s stage) working() (agent *agenttest.Session, id string) {
	s.Helper()
	agent, id = s.woken()
	s.expect(s.act(agent, "work", id), "held "+id)
	return agent, id
}

func (s stage) awaitActivity(workspace, activity string) {
	s.Helper()
	s.AwaitOutput(`"`+activity+`"`, "status", "--json", "--workspace", workspace)
}

func (s stage) expect(text string, parts ...string) {
	s.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			s.Fatalf("%q is not in:\n%s", part, text)
		}
	}
}

func (s stage) refute(text, part string) {
	s.Helper()
	if strings.Contains(text, part) {
		s.Fatalf("%q is in:\n%s", part, text)
	}
}

// find returns what the pattern's group matches.
func (s stage) find(text, pattern string) string {
	s.Helper()
	match := regexp.MustCompile(pattern).FindStringSubmatch(text)
	if match == nil {
		s.Fatalf("nothing matches %q in:\n%s", pattern, text)
	}
	return match[1]
}
