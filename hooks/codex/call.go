package codex

import (
	"encoding/json"

	"git-ws/hooks/toolcall"
)

// decodeCall gives a call its common name. Codex already spells Bash and the
// tools of MCP servers that way. The input of a tool that is not known here can
// have any shape, and is not read.
func decodeCall(tool string, data json.RawMessage) (toolcall.Call, error) {
	var input struct {
		Command   string `json:"command"`
		Path      string `json:"path"`
		AgentType string `json:"agent_type"`
	}
	switch tool {
	case "Bash":
		err := json.Unmarshal(data, &input)
		return toolcall.Call{Tool: toolcall.Bash, Argument: input.Command}, err
	case "apply_patch":
		err := json.Unmarshal(data, &input)
		return toolcall.Call{Tool: toolcall.Edit, Paths: toolcall.PatchedPaths(input.Command)}, err
	case "view_image":
		err := json.Unmarshal(data, &input)
		return toolcall.Call{Tool: toolcall.Read, Paths: []string{input.Path}}, err
	case "spawn_agent", "collaborationspawn_agent": // A namespace is put before the name with nothing between.
		err := json.Unmarshal(data, &input)
		return toolcall.Call{Tool: toolcall.Agent, Argument: input.AgentType}, err
	case "update_plan", "tool_search":
		return toolcall.Call{Tool: toolcall.Think}, nil
	default:
		return toolcall.Call{Tool: toolcall.Tool(tool)}, nil
	}
}
