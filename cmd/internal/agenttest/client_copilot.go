package agenttest

import (
	"bytes"
	"encoding/json"
	"os/exec"
)

const copilotModel = "scripted"

// Copilot drives GitHub Copilot CLI, with the flags given.
func Copilot(flags ...string) Client {
	return Client{
		Name:    "copilot",
		Dialect: copilotDialect{},
		Prepare: prepareCopilot,
		Connect: connectCopilot,
		Agent:   ".bin/copilot",
		Model:   copilotModel,
		Command: func(s *Sandbox, launch Launch) *exec.Cmd { return copilotCommand(s, launch, flags) },
		Ready:   "? help",
		Ours:    func(tool string, args Args) Reply { return Reply{Tool: "ws-" + tool, Args: args} },
		Shell: func(line string) Reply {
			return Reply{Tool: "bash", Args: Args{"command": line, "description": "Run a line"}}
		},
		Write: func(path, line string) Reply {
			return Reply{Tool: "create", Args: Args{"path": path, "file_text": line}}
		},
	}
}

// copilotDialect knows a request for a summary by its words, since the client offers its tools there too.
type copilotDialect struct{ ChatCompletions }

func (d copilotDialect) Read(path string, body []byte) (Request, error) {
	request, err := d.ChatCompletions.Read(path, body)
	request.Side = request.Side || bytes.Contains(body, []byte("The history is being compacted"))
	return request, err
}

func prepareCopilot(s *Sandbox) {
	s.tb.Helper()
	config, err := json.Marshal(Args{"trustedFolders": []string{s.Dir}})
	check(s.tb, err)
	s.Home.Write(".copilot/config.json", string(config))
}

func connectCopilot(_ *Sandbox, modelURL string) []string {
	return []string{
		"COPILOT_OFFLINE=true", "COPILOT_PROVIDER_BASE_URL=" + modelURL + "/v1",
		"COPILOT_PROVIDER_API_KEY=" + DummyKey, "COPILOT_MODEL=" + copilotModel,
	}
}

func copilotCommand(s *Sandbox, launch Launch, flags []string) *exec.Cmd {
	s.tb.Helper()
	// The launcher in .bin leaves it running when it is killed.
	cmd := s.Command(s.Tool("@github/copilot-linux-*/copilot"), flags...)
	if launch.Resume {
		cmd.Args = append(cmd.Args, "--continue")
	}
	if launch.Prompt != "" {
		cmd.Args = append(cmd.Args, "--prompt", launch.Prompt)
	}
	return cmd
}
