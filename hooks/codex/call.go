package codex

import (
	"encoding/json"
	"strings"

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
		return toolcall.Call{Tool: toolcall.Edit, Paths: patchedPaths(input.Command)}, err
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

// patchedPaths returns every file that a patch adds, changes, deletes or moves to.
// Codex lets a header be indented, so a line of context that looks like one counts too.
func patchedPaths(patch string) (paths []string) {
	for line := range strings.Lines(patch) {
		header, path, _ := strings.Cut(strings.TrimSpace(line), ": ")
		switch header {
		case "*** Add File", "*** Update File", "*** Delete File", "*** Move to":
			paths = append(paths, path)
		}
	}
	return paths
}
