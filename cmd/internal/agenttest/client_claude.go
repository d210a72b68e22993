package agenttest

import (
	"cmp"
	"encoding/json"
	"os/exec"
)

// Claude drives Claude Code.
func Claude() Client {
	return Client{
		Name:    "claude",
		Dialect: Anthropic{},
		Prepare: prepareClaude,
		Connect: connectClaude,
		Agent:   ".bin/claude-agent-acp",
		Model:   "haiku",
		Command: claudeCommand,
		Ready:   "? for shortcuts",

		ReadyInMode: "❯",

		Ours:  func(tool string, args Args) Reply { return Reply{Tool: "mcp__ws__" + tool, Args: args} },
		Shell: func(line string) Reply { return Reply{Tool: "Bash", Args: Args{"command": line}} },
		Write: func(path, line string) Reply {
			return Reply{Tool: "Write", Args: Args{"file_path": path, "content": line}}
		},
	}
}

func prepareClaude(s *Sandbox) {
	s.tb.Helper()
	state, err := json.Marshal(Args{
		"hasCompletedOnboarding": true,
		// The client remembers a key by its last 20 characters.
		"customApiKeyResponses": Args{"approved": []string{DummyKey[len(DummyKey)-20:]}},
		"projects":              Args{s.Dir: Args{"hasTrustDialogAccepted": true}},
	})
	check(s.tb, err)
	s.Home.Write(".claude.json", string(state))
}

func connectClaude(_ *Sandbox, modelURL string) []string {
	return []string{"ANTHROPIC_BASE_URL=" + modelURL, "ANTHROPIC_API_KEY=" + DummyKey, "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1"}
}

func claudeCommand(s *Sandbox, launch Launch) *exec.Cmd {
	s.tb.Helper()
	// Without its install script, the npm package has only a stub in .bin.
	cmd := s.Command(s.Tool("@anthropic-ai/claude-code-linux-*/claude"), "--permission-mode", cmp.Or(launch.Mode, "default"))
	if launch.Mode == "bypassPermissions" { // The client wants to be told that it is cut off, and that the user means it.
		cmd.Env = append(cmd.Env, "IS_SANDBOX=1")
		cmd.Args = append(cmd.Args, "--settings", `{"skipDangerousModePermissionPrompt": true}`)
	}
	if launch.Resume {
		cmd.Args = append(cmd.Args, "--continue")
	}
	if launch.Prompt != "" {
		cmd.Args = append(cmd.Args, "--print", launch.Prompt)
	}
	return cmd
}
