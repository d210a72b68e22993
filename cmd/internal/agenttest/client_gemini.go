package agenttest

import (
	"encoding/json"
	"os/exec"
)

// Gemini drives Gemini CLI.
func Gemini() Client {
	return Client{
		Name:    "gemini",
		Dialect: GenerateContent{},
		Prepare: prepareGemini,
		Command: geminiCommand,
		Ready:   "Type your message",
		Ours:    func(tool string, args Args) Reply { return Reply{Tool: "mcp_ws_" + tool, Args: args} },
		Shell:   func(line string) Reply { return Reply{Tool: "run_shell_command", Args: Args{"command": line}} },
	}
}

func prepareGemini(s *Sandbox) {
	s.tb.Helper()
	s.Home.Write(".gemini/settings.json", `{
  "security": {"auth": {"selectedType": "gemini-api-key"}},
  "general": {"enableAutoUpdate": false},
  "privacy": {"usageStatisticsEnabled": false}
}`)
	s.Home.Write(".gemini/policies/reading.toml", `[[rule]]
toolName = "run_shell_command"
commandPrefix = ["cat", "git ws list"]
decision = "allow"
priority = 100
`)
	trusted, err := json.Marshal(Args{s.Dir: "TRUST_FOLDER"})
	check(s.tb, err)
	s.Home.Write(".gemini/trustedFolders.json", string(trusted))
}

func geminiCommand(s *Sandbox, launch Launch) *exec.Cmd {
	s.tb.Helper()
	// With no model named, the client first asks one which to use.
	cmd := s.Command(s.Tool(".bin/gemini"), "--model", "gemini-2.5-pro")
	cmd.Env = append(cmd.Env, "GOOGLE_GEMINI_BASE_URL="+launch.ModelURL, "GEMINI_API_KEY="+DummyKey)
	if launch.Resume {
		cmd.Args = append(cmd.Args, "--resume", "latest")
	}
	if launch.Prompt != "" {
		cmd.Args = append(cmd.Args, "--prompt", launch.Prompt)
	}
	return cmd
}
