package agenttest

import (
	"encoding/json"
	"os/exec"
)

// geminiModel is always named, or else the client first asks a model which one to use.
const geminiModel = "gemini-2.5-pro"

// Gemini drives Gemini CLI.
func Gemini() Client {
	return Client{
		Name:    "gemini",
		Dialect: GenerateContent{},
		Prepare: prepareGemini,
		Connect: connectGemini,
		Agent:   ".bin/gemini",
		Model:   geminiModel,
		Command: geminiCommand,
		Ready:   "Type your message",
		Ours:    func(tool string, args Args) Reply { return Reply{Tool: "mcp_ws_" + tool, Args: args} },
		Shell:   func(line string) Reply { return Reply{Tool: "run_shell_command", Args: Args{"command": line}} },
		Write: func(path, line string) Reply {
			return Reply{Tool: "write_file", Args: Args{"file_path": path, "content": line}}
		},
	}
}

func prepareGemini(s *Sandbox) {
	s.tb.Helper()
	s.Home.Write(".gemini/settings.json", `{
  "security": {"auth": {"selectedType": "gemini-api-key"}},
  "general": {"enableAutoUpdate": false, "maxAttempts": 1},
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

func connectGemini(_ *Sandbox, modelURL string) []string {
	return []string{"GOOGLE_GEMINI_BASE_URL=" + modelURL, "GEMINI_API_KEY=" + DummyKey}
}

func geminiCommand(s *Sandbox, launch Launch) *exec.Cmd {
	s.tb.Helper()
	cmd := s.Command(s.Tool(".bin/gemini"), "--model", geminiModel)
	if launch.Resume {
		cmd.Args = append(cmd.Args, "--resume", "latest")
	}
	if launch.Prompt != "" {
		cmd.Args = append(cmd.Args, "--prompt", launch.Prompt)
	}
	return cmd
}
