package copilot

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"git-ws/hooks/toolcall"
)

const shellTool = "bash"

// commonNames are the names that rules have for the built-in tools. Which of them it has depends on the model.
var commonNames = map[string]toolcall.Tool{
	shellTool:            toolcall.Bash,
	"powershell":         toolcall.Bash,
	"write_bash":         toolcall.Bash, // It types into a running shell.
	"view":               toolcall.Read,
	"edit":               toolcall.Edit,
	"str_replace_editor": toolcall.Edit,
	"apply_patch":        toolcall.Edit,
	"create":             toolcall.Write,
	"glob":               toolcall.Glob,
	"grep":               toolcall.Grep,
	"rg":                 toolcall.Grep,
	"web_fetch":          toolcall.WebFetch,
	"web_search":         toolcall.WebSearch,
	"task":               toolcall.Agent,
	"report_intent":      toolcall.Think,
	"task_complete":      toolcall.Think,
}

// arguments are those of the built-in tools that rules look at.
type arguments struct {
	Command string `json:"command"`
	Input   string `json:"input,omitempty"`
	Patch   string `json:"patch,omitempty"`
	Pattern string `json:"pattern,omitempty"`
	URL     string `json:"url,omitempty"`
	Query   string `json:"query,omitempty"`
	Agent   string `json:"agent_type,omitempty"`
	Path    paths  `json:"path,omitempty"`
	Paths   paths  `json:"paths,omitempty"`
	Glob    string `json:"glob,omitempty"`
}

// paths are given as one, or as a list.
type paths []string

func (p *paths) UnmarshalJSON(data []byte) error {
	var one string
	if json.Unmarshal(data, &one) != nil {
		return json.Unmarshal(data, (*[]string)(p))
	}
	if one != "" {
		*p = paths{one}
	}
	return nil
}

// Call reads a call of one of Copilot CLI's tools.
func Call(tool string, input json.RawMessage) (toolcall.Call, error) {
	// A server's tool is SERVER-TOOL. Servers have hyphens in their names more often than tools do.
	if at := strings.LastIndex(tool, "-"); at >= 0 {
		return toolcall.Call{Tool: toolcall.MCP(tool[:at], tool[at+1:])}, nil
	}
	common, builtIn := commonNames[tool]
	if !builtIn || common == toolcall.Think {
		return toolcall.Call{Tool: cmp.Or(common, toolcall.Tool(tool))}, nil
	}
	args, err := readArguments(input)
	if err != nil {
		return toolcall.Call{}, err
	}
	call := toolcall.Call{Tool: common, Paths: slices.Concat(args.Path, args.Paths)}
	switch {
	case tool == "apply_patch":
		call.Paths = toolcall.PatchedPaths(cmp.Or(args.Input, args.Patch))
	case tool == "str_replace_editor" && args.Command == "view":
		call.Tool = toolcall.Read
	case common == toolcall.Bash:
		call.Argument = cmp.Or(args.Command, args.Input)
	case common == toolcall.Grep:
		return search(args), nil
	case common == toolcall.Glob:
		call.Argument = args.Pattern
	case common == toolcall.WebFetch:
		call.Argument = args.URL
	case common == toolcall.WebSearch:
		call.Argument = args.Query
	case common == toolcall.Agent:
		call.Argument = args.Agent
	}
	return call, nil
}

func search(args arguments) toolcall.Call {
	call := toolcall.Call{Tool: toolcall.Grep, Argument: args.Pattern}
	places := slices.Concat(args.Path, args.Paths)
	if len(places) == 0 {
		places = paths{""}
	}
	for _, place := range places {
		call.Paths = append(call.Paths, toolcall.Grepping(args.Pattern, place, args.Glob).Paths...)
	}
	return call
}

// readArguments also takes them as a string, which holds either their JSON or a patch.
func readArguments(input json.RawMessage) (args arguments, _ error) {
	var text string
	if json.Unmarshal(input, &text) == nil {
		if input = json.RawMessage(text); !json.Valid(input) {
			return arguments{Patch: text}, nil
		}
	}
	err := json.Unmarshal(input, &args)
	return args, err
}
