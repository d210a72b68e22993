// Package opencode connects opencode to the steering policy. The client has no hooks,
// so a plug-in of ours reports its events to git ws hook, where [Adapter] reads them.
//
// Nothing wakes this client or sends it on, so its writer waits in wait_for_workspace.
package opencode

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"git-ws/hooks"
	"git-ws/hooks/toolcall"
	"git-ws/review/prompt"
)

// eventName is the plug-in's name for an event.
type eventName string

const (
	typed      eventName = "chat.message"
	beforeTool eventName = "tool.execute.before"
	afterTool  eventName = "tool.execute.after"
	idle       eventName = "session.idle"
	compacted  eventName = "session.compacted"
	switched   eventName = "session.switched"
)

// Adapter translates between the plug-in and the policy.
type Adapter struct{}

// Traits implements [hooks.Adapter].
func (Adapter) Traits() hooks.Traits { return hooks.Traits{Name: name, Resume: "opencode --session"} }

// payload is what the plug-in sends.
type payload struct {
	Event    eventName       `json:"event"`
	Session  string          `json:"session_id"`
	Dir      string          `json:"cwd"`
	Subagent bool            `json:"subagent"`
	Tool     string          `json:"tool,omitempty"`
	Args     json.RawMessage `json:"args,omitempty"`
	// Servers names the MCP servers in the client's settings.
	Servers []string `json:"servers,omitempty"`
}

// Decode implements [hooks.Adapter].
func (Adapter) Decode(data []byte) (hooks.Event, error) {
	var p payload
	if err := json.Unmarshal(data, &p); err != nil {
		return hooks.Event{}, fmt.Errorf("read opencode's event: %w", err)
	}
	event := hooks.Event{Conversation: p.Session, Dir: p.Dir, Subagent: p.Subagent}
	switch {
	case p.Event == beforeTool:
		event.Kind, event.Call = hooks.BeforeTool, p.call()
	case p.Event == afterTool:
		event.Kind, event.Call = hooks.AfterTool, p.call()
	case p.Event == switched: // One server has all conversations of the process, so they share its binding.
		event.Kind, event.DropsContext = hooks.Cleared, true
	case p.Subagent:
	case p.Event == typed:
		event.Kind = hooks.Typed
	case p.Event == idle: // The turn is over by then, so it cannot be sent on.
		event.Kind, event.DropsContext = hooks.Interrupted, true
	case p.Event == compacted:
		event.Kind, event.DropsContext = hooks.Compacted, true
	}
	return event, nil
}

// call gives a call its common name.
func (p payload) call() toolcall.Call {
	var args struct {
		Command, Workdir, FilePath, Path, Pattern, Include, PatchText, URL, Query string

		Agent string `json:"subagent_type"`
	}
	_ = json.Unmarshal(p.Args, &args) // The client checks them only later, so they can have any shape. What fits is kept.
	switch p.Tool {
	case "bash":
		return toolcall.Call{Tool: toolcall.Bash, Argument: args.Command, Dir: args.Workdir}
	case "read", "list", "lsp":
		return toolcall.Call{Tool: toolcall.Read, Paths: []string{cmp.Or(args.FilePath, args.Path)}}
	case "edit":
		return toolcall.Call{Tool: toolcall.Edit, Paths: []string{args.FilePath}}
	case "write":
		return toolcall.Call{Tool: toolcall.Write, Paths: []string{args.FilePath}}
	case "apply_patch":
		return toolcall.Call{Tool: toolcall.Edit, Paths: toolcall.PatchedPaths(args.PatchText)}
	case "glob":
		return toolcall.Call{Tool: toolcall.Glob, Argument: args.Pattern, Paths: []string{args.Path}}
	case "grep":
		return toolcall.Grepping(args.Pattern, args.Path, args.Include)
	case "webfetch":
		return toolcall.Call{Tool: toolcall.WebFetch, Argument: args.URL}
	case "websearch":
		return toolcall.Call{Tool: toolcall.WebSearch, Argument: args.Query}
	case "task":
		return toolcall.Call{Tool: toolcall.Agent, Argument: args.Agent}
	case "todowrite", "invalid": // The second only tells the model that its call was malformed.
		return toolcall.Call{Tool: toolcall.Think}
	}
	return toolcall.Call{Tool: p.otherTool()}
}

// otherTool tells a server's tool, which the client calls SERVER_TOOL, by the longest name that fits.
func (p payload) otherTool() toolcall.Tool {
	if tool, found := strings.CutPrefix(p.Tool, toolcall.ServerName+"_"); found && prompt.IsTool(tool) {
		return toolcall.MCP(toolcall.ServerName, tool)
	}
	var owner string
	for _, server := range p.Servers {
		if server != toolcall.ServerName && len(server) > len(owner) && strings.HasPrefix(p.Tool, server+"_") {
			owner = server
		}
	}
	if owner == "" {
		return toolcall.Tool(p.Tool)
	}
	return toolcall.MCP(owner, p.Tool[len(owner)+1:])
}

// answer is what the plug-in takes. It has no say in a permission prompt, so nothing is allowed here.
type answer struct {
	Decision hooks.Verdict `json:"decision,omitempty"`
	Reason   string        `json:"reason,omitempty"`
	Context  string        `json:"context,omitempty"`
	Notice   string        `json:"notice,omitempty"`
}

// Encode implements [hooks.Adapter].
func (Adapter) Encode(_ hooks.Event, decision hooks.Decision) ([]byte, error) {
	out := answer{Context: decision.Text, Notice: decision.Notice}
	if decision.Verdict == hooks.Deny {
		out = answer{Decision: hooks.Deny, Reason: decision.Text, Notice: decision.Notice}
	}
	if out == (answer{}) {
		return nil, nil
	}
	return json.Marshal(out)
}
