package agents

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"github.com/coder/acp-go-sdk"
	"mvdan.cc/sh/v3/syntax"

	"git-ws/hooks/claude"
	"git-ws/hooks/toolcall"
	"git-ws/review/prompt"
)

// Report is all that an agent has said of one tool call so far.
type Report struct {
	Status acp.ToolCallStatus

	name, title string
	kind        acp.ToolKind
	input       json.RawMessage
	locations   []acp.ToolCallLocation
	content     []acp.ToolCallContent
	meta        acp.Meta
}

// Add takes in a further word on the call.
func (r *Report) Add(update acp.ToolCallUpdate) {
	patch(&r.Status, update.Status)
	patch(&r.name, update.Name)
	patch(&r.title, update.Title)
	if r.kind == "" || r.kind == acp.ToolKindOther { // opencode asks about any call outside the repository as "other".
		patch(&r.kind, update.Kind)
	}
	patch(&r.input, update.RawInput)
	patch(&r.locations, update.Locations)
	patch(&r.content, update.Content)
	if meta, given := update.Meta.Value(); given && r.meta == nil {
		r.meta = meta
	} else if given {
		maps.Copy(r.meta, meta)
	}
}

func patch[T any](field *T, patch acp.Patch[T]) {
	if value, given := patch.Value(); given {
		*field = value
	}
}

// input has the main arguments of agents' tools.
type input struct {
	Command             json.RawMessage
	Pattern, URL, Query string
	Path, FilePath      string
	Workdir, Cwd        string
	SnakeFilePath       string `json:"file_path"`
	Server, Tool        string
}

// Call gives the call in the terms of the policy.
func (r *Report) Call() toolcall.Call {
	var in input
	_ = json.Unmarshal(r.input, &in) // A tool's arguments can have any shape. What fits is kept.
	if tool, found := r.mcpTool(in); found {
		return toolcall.Call{Tool: tool}
	}
	if _, isClaude := r.meta["claudeCode"]; isClaude && r.name != "" {
		if call, err := claude.Call(r.name, r.input); err == nil {
			return call
		}
	}
	switch r.kind {
	case acp.ToolKindExecute:
		return toolcall.Call{Tool: toolcall.Bash, Argument: cmp.Or(shellLine(in.Command), r.title), Dir: cmp.Or(in.Workdir, in.Cwd)}
	case acp.ToolKindRead:
		return toolcall.Call{Tool: toolcall.Read, Paths: r.paths(in)}
	case acp.ToolKindEdit, acp.ToolKindDelete, acp.ToolKindMove:
		if r.input == nil && strings.HasPrefix(r.title, "Writing to ") { // Gemini CLI's write_file
			return toolcall.Call{Tool: toolcall.Write, Paths: r.paths(in)}
		}
		return toolcall.Call{Tool: toolcall.Edit, Paths: r.paths(in)}
	case acp.ToolKindSearch:
		if call, isGeminis := geminiSearch(r.title); isGeminis && r.input == nil {
			return call
		}
		return toolcall.Call{Tool: toolcall.Grep, Argument: cmp.Or(in.Pattern, in.Query, r.title), Paths: r.paths(in)}
	case acp.ToolKindFetch:
		return toolcall.Call{Tool: toolcall.WebFetch, Argument: cmp.Or(in.URL, in.Query, r.title)}
	default: // Even what an agent calls thinking is the user's to allow, if it asks.
		return toolcall.Call{Tool: "Other", Argument: cmp.Or(r.title, r.name), Paths: r.paths(in)}
	}
}

// mcpTool recognises the call of a server's tool, by what the model cannot word for itself.
func (r *Report) mcpTool(in input) (_ toolcall.Tool, found bool) {
	var gemini struct {
		MCP struct {
			Server string `json:"server_name"`
			Tool   string `json:"tool_name"`
		}
	}
	var isCodex bool
	switch {
	case strings.HasPrefix(r.name, "mcp__"):
		return toolcall.Tool(r.name), true
	case r.meta.Get("gemini-cli", &gemini) == nil && gemini.MCP.Server != "":
		return toolcall.MCP(gemini.MCP.Server, gemini.MCP.Tool), true
	case r.meta.Get("is_mcp_tool_call", &isCodex) == nil && isCodex:
		return toolcall.MCP(in.Server, in.Tool), true
	case r.kind != acp.ToolKindOther && r.kind != "", in.Command != nil:
		return "", false
	}
	for _, prefix := range []string{"mcp__ws__", "mcp_ws_", "ws_"} {
		if tool, found := strings.CutPrefix(cmp.Or(r.name, r.title), prefix); found && prompt.IsTool(tool) {
			return toolcall.MCP(toolcall.ServerName, tool), true
		}
	}
	return "", false
}

// shellLine reads a command that is given as one line or as its words, or is "".
func shellLine(command json.RawMessage) (line string) {
	var words []string
	if json.Unmarshal(command, &line) == nil || json.Unmarshal(command, &words) != nil {
		return line
	}
	for i, word := range words {
		quoted, err := syntax.Quote(word, syntax.LangBash)
		if err != nil {
			return ""
		}
		words[i] = quoted
	}
	return strings.Join(words, " ")
}

func (r *Report) paths(in input) []string {
	var paths []string
	for _, location := range r.locations {
		paths = append(paths, location.Path)
	}
	for _, content := range r.content {
		if content.Diff != nil {
			paths = append(paths, content.Diff.Path)
		}
	}
	if path := cmp.Or(in.SnakeFilePath, in.FilePath, in.Path); len(paths) == 0 && path != "" {
		return []string{path}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// Detail is what a user needs to see beside the call before allowing it: its diff, or else its arguments.
func (r *Report) Detail() string {
	var diffs strings.Builder
	for _, content := range r.content {
		if diff := content.Diff; diff != nil {
			diffs.WriteString(udiff.Unified(diff.Path, diff.Path, *cmp.Or(diff.OldText, new("")), diff.NewText))
		}
	}
	if diffs.Len() > 0 || r.Call().Tool == toolcall.Bash || len(r.input) <= len("{}") {
		return diffs.String()
	}
	return string(r.input)
}
