package agenttest

import (
	"encoding/json"
	"os/exec"
)

// Without its install script, the npm package has only a stub in .bin.
const opencodeProgram = "opencode-linux-*/bin/opencode"

// Opencode drives opencode.
func Opencode() Client {
	return Client{
		Name:    "opencode",
		Dialect: ChatCompletions{},
		Prepare: prepareOpencode,
		Connect: connectOpencode,
		Agent:   opencodeProgram,
		Model:   "scripted/other",
		Command: opencodeCommand,
		Ready:   "Ask anything",
		Ours:    func(tool string, args Args) Reply { return Reply{Tool: "ws_" + tool, Args: args} },
		Shell: func(line string) Reply {
			return Reply{Tool: "bash", Args: Args{"command": line, "description": "Run a line"}}
		},
		Write: func(path, line string) Reply {
			return Reply{Tool: "write", Args: Args{"filePath": path, "content": line}}
		},
	}
}

// prepareOpencode has the client ask about all but two shell lines. By default
// it asks about almost nothing, which would hide a set-up that lets our tools prompt.
func prepareOpencode(s *Sandbox) {
	s.tb.Helper()
	s.Home.Write(".config/opencode/opencode.json", `{"permission": {"*": "ask", "bash": {"cat *": "allow", "git ws list": "allow"}}}`)
}

func connectOpencode(s *Sandbox, modelURL string) []string {
	s.tb.Helper()
	config, err := json.Marshal(Args{
		"model":      "scripted/model",
		"autoupdate": false,
		"provider": Args{"scripted": Args{
			"npm":     "@ai-sdk/openai-compatible",
			"options": Args{"baseURL": modelURL + "/v1", "apiKey": DummyKey},
			"models":  Args{"model": Args{}, "other": Args{}},
		}},
	})
	check(s.tb, err)
	// It loads no plug-in until it has given up on npm.
	return []string{"OPENCODE_CONFIG_CONTENT=" + string(config), "OPENCODE_DISABLE_MODELS_FETCH=1", "npm_config_fetch_retries=0"}
}

func opencodeCommand(s *Sandbox, launch Launch) *exec.Cmd {
	s.tb.Helper()
	cmd := s.Command(s.Tool(opencodeProgram))
	if launch.Prompt != "" {
		cmd.Args = append(cmd.Args, "run", launch.Prompt)
	}
	if launch.Resume {
		cmd.Args = append(cmd.Args, "--continue")
	}
	return cmd
}
