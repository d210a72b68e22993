package claude

import (
	"cmp"
	"encoding/json"

	"git-ws/hooks/toolcall"
)

// toolInput has the main arguments of the built-in tools. No tool has two of a group.
type toolInput struct {
	Command  string `json:"command,omitempty"`
	Pattern  string `json:"pattern,omitempty"`
	URL      string `json:"url,omitempty"`
	Query    string `json:"query,omitempty"`
	Subagent string `json:"subagent_type,omitempty"`

	File     string `json:"file_path,omitempty"`
	Notebook string `json:"notebook_path,omitempty"`
	Path     string `json:"path,omitempty"`

	Glob string `json:"glob,omitempty"`
	Plan string `json:"plan,omitempty"`
}

// exitPlanMode asks the user to approve a plan. The client adds the plan file's text to its input.
const exitPlanMode toolcall.Tool = "ExitPlanMode"

// Call reads a call of one of Claude Code's tools.
func Call(tool string, arguments json.RawMessage) (toolcall.Call, error) {
	call := toolcall.Call{Tool: toolcall.Tool(tool)}
	switch call.Tool {
	case toolcall.Bash, toolcall.Read, toolcall.Edit, toolcall.Write, toolcall.Glob, toolcall.Grep,
		toolcall.WebFetch, toolcall.WebSearch, toolcall.Agent, exitPlanMode:
	case "Monitor": // It runs a shell line, so rules about Bash must hold for it.
		call.Tool = toolcall.Bash
	case "NotebookEdit":
		call.Tool = toolcall.Edit
	case "ToolSearch", "TodoWrite", "TaskCreate", "TaskGet", "TaskList", "TaskUpdate":
		call.Tool = toolcall.Think
		return call, nil
	default:
		return call, nil
	}

	var input toolInput
	if err := json.Unmarshal(arguments, &input); err != nil {
		return toolcall.Call{}, err
	}
	if call.Tool == exitPlanMode {
		return toolcall.Call{Tool: exitPlanMode, Plan: input.Plan}, nil
	}
	if call.Tool == toolcall.Grep {
		return toolcall.Grepping(input.Pattern, input.Path, input.Glob), nil
	}
	call.Argument = cmp.Or(input.Command, input.Pattern, input.URL, input.Query, input.Subagent)
	if path := cmp.Or(input.File, input.Notebook, input.Path); path != "" {
		call.Paths = []string{path}
	}
	return call, nil
}
