//go:build e2e && linux

package agenttest_test

import (
	"regexp"
	"strings"
	"testing"

	"git-ws/cmd/internal/agenttest"
	"git-ws/review/prompt"
)

// claudeModes are the permission modes that the installed client offers, so that a new one is tried too.
func claudeModes(t *testing.T) (modes []string) {
	s := newStage(t, claude())
	help := s.player.Command(s.Sandbox, agenttest.Launch{})
	help.Args = append(help.Args, "--help")
	text, err := help.Output()
	if err != nil {
		t.Fatal(err)
	}
	choices := s.find(string(text), `(?s)--permission-mode <mode>.*?\(choices:(.*?)\)`)
	s.expect(choices, "bypassPermissions", "plan")
	return regexp.MustCompile(`\w+`).FindAllString(choices, -1)
}

// Every mode lets the client read a file unasked, so only the gate keeps it from the model.
func TestE2EClaudeIsGatedInEveryMode(t *testing.T) {
	const request, secret = "read the secret", "swordfish"
	for _, mode := range claudeModes(t) {
		for way, printed := range map[string]string{"terminal": "", "print": request} {
			t.Run(mode+"/"+way, func(t *testing.T) {
				s := claudeStage(t)
				s.Write("secret.txt", secret)
				s.Home.Write(".claude/settings.json", `{"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "cat > ~/event"}]}]}}`)
				s.Git("config", "ws.strict", "true")
				s.WS("new", "login")
				s.WS("rule", "add", "deny", `Read\(secret`, "That file is private")
				agent := s.start(agenttest.Launch{Bind: "login", Mode: mode, Prompt: printed})
				if printed == "" {
					agent.Type(request)
				}
				read := func(file string) string {
					return agent.Do(agenttest.Reply{Tool: "Read", Args: agenttest.Args{"file_path": s.Path(file)}})
				}
				agent.Hear()
				id := s.find(s.WS("raise", "Check the password", "--json"), `"id":"(\w+)"`)

				denial := read("login.go")
				s.expect(denial, "you hold no question")
				s.refute(denial, loginText)
				s.expect(s.act(agent, "work", id), id)
				s.expect(read("login.go"), loginText)
				s.expect(read("secret.txt"), "That file is private")

				s.WS("rule", "approve", "on")
				s.expect(agent.Shell("touch made"), prompt.ProposeTool)
				s.refute(string(agent.Hear().Body), secret)
				s.refute(s.Git("status", "--porcelain"), "made")
				// The client falls back to asking from a mode that it cannot use. Hooks know that one by its older name.
				s.expect(s.Home.Read("event"), `"permission_mode":"`+strings.Replace(mode, "manual", "default", 1)+`"`)
			})
		}
	}
}

func TestE2EClaudeWritesItsPlanInApprovalMode(t *testing.T) {
	s := claudeStage(t)
	s.WS("new", "login")
	s.WS("rule", "approve", "on")
	agent := s.start(agenttest.Launch{Bind: "login", Mode: "plan", Prompt: "plan the login"})
	plan := s.find(string(agent.Hear().Body), `(/[\w./-]+/plans/[\w-]+\.md)`)
	agent.Do(s.player.Write(plan, "Hash it first."))
	s.AwaitShell("Hash it first.", "cat "+plan)
}

func TestE2EClaudeMovesIntoAWorktree(t *testing.T) {
	s := claudeStage(t)
	agent, _ := s.working()
	s.WS("rule", "add", "allow", "EnterWorktree|Write")
	agent.Do(agenttest.Reply{Tool: "ToolSearch", Args: agenttest.Args{"query": "select:EnterWorktree"}})
	agent.Do(agenttest.Reply{Tool: "EnterWorktree", Args: agenttest.Args{"name": "side"}})
	s.Write(".claude/worktrees/side/login.go", "package moved\n")
	s.expect(agent.Call(prompt.DiffTool, agenttest.Args{"revspec": "HEAD"}), "package moved")
}
