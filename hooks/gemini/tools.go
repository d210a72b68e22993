package gemini

import (
	"cmp"
	"encoding/json"
	"slices"

	"git-ws/hooks/toolcall"
)

const shellTool = "run_shell_command"

// toolUse is the part of a payload that describes a call.
type toolUse struct {
	Tool  string          `json:"tool_name,omitempty"`
	Input json.RawMessage `json:"tool_input,omitempty"`
	// MCP has what Tool leaves open: mcp_ws_a_b may be the tool b of a server ws_a.
	MCP struct {
		Server string `json:"server_name"`
		Tool   string `json:"tool_name"`
	} `json:"mcp_context,omitzero"`
}

// arguments are those of the built-in tools that rules look at.
type arguments struct {
	Command string   `json:"command"`
	File    string   `json:"file_path,omitempty"`
	Dir     string   `json:"dir_path,omitempty"`
	Include []string `json:"include,omitempty"`
	Pattern string   `json:"pattern,omitempty"`
	Query   string   `json:"query,omitempty"`
	URL     string   `json:"url,omitempty"`
	Prompt  string   `json:"prompt,omitempty"`
	Agent   string   `json:"agent_name,omitempty"`
}

func (use toolUse) call() (toolcall.Call, error) {
	if use.MCP.Server != "" {
		return toolcall.Call{Tool: toolcall.MCP(use.MCP.Server, use.MCP.Tool)}, nil
	}
	tool, builtIn := commonNames[use.Tool]
	if !builtIn {
		return toolcall.Call{Tool: toolcall.Tool(use.Tool)}, nil
	}
	var args arguments
	if err := json.Unmarshal(use.Input, &args); err != nil {
		return toolcall.Call{}, err
	}
	call := toolcall.Call{Tool: tool}
	for _, path := range slices.Concat([]string{args.File, args.Dir}, args.Include) {
		if path != "" {
			call.Paths = append(call.Paths, path)
		}
	}
	switch tool {
	case toolcall.Bash:
		call.Argument, call.Dir = args.Command, args.Dir
	case toolcall.Glob, toolcall.Grep:
		call.Argument = args.Pattern
	case toolcall.WebSearch:
		call.Argument = args.Query
	case toolcall.WebFetch:
		// Unless it is set to fetch directly, the tool takes a prompt with addresses in it.
		call.Argument = cmp.Or(args.URL, args.Prompt)
	case toolcall.Agent:
		call.Argument = args.Agent
	default:
	}
	return call, nil
}

// commonNames are the names that rules have for the built-in tools.
var commonNames = map[string]toolcall.Tool{
	shellTool:           toolcall.Bash,
	"read_file":         toolcall.Read,
	"read_many_files":   toolcall.Read,
	"list_directory":    toolcall.Read,
	"replace":           toolcall.Edit,
	"write_file":        toolcall.Write,
	"glob":              toolcall.Glob,
	"grep_search":       toolcall.Grep,
	"web_fetch":         toolcall.WebFetch,
	"google_web_search": toolcall.WebSearch,
	"invoke_agent":      toolcall.Agent,
	"write_todos":       toolcall.Think,
	"update_topic":      toolcall.Think,
	"complete_task":     toolcall.Think, // A sub-agent has no other way to end.
}
