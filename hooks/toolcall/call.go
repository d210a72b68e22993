// Package toolcall describes an agent's call of a tool in the same terms for
// every client, and says what it does: which rules it matches, whether it
// writes files, and whether it bypasses the workspace's tools.
package toolcall

import (
	"path/filepath"
	"strings"
)

// Tool is a tool's name as rules spell it, whatever the client calls it.
// A tool of an MCP server is mcp__SERVER__TOOL. Any other keeps the client's name.
type Tool string

// The tools that every client has in some form, with their main argument.
const (
	Bash      Tool = "Bash"      // the shell line
	Read      Tool = "Read"      // the path
	Edit      Tool = "Edit"      // the path
	Write     Tool = "Write"     // the path
	Glob      Tool = "Glob"      // the pattern
	Grep      Tool = "Grep"      // the pattern
	WebFetch  Tool = "WebFetch"  // the address
	WebSearch Tool = "WebSearch" // the query
	Agent     Tool = "Agent"     // the kind of sub-agent

	// Think stands for every tool with which an agent only thinks, plans,
	// compacts its context or fetches a tool's schema.
	Think Tool = "Think"
)

// Tools returns the tools that have a main argument.
func Tools() []Tool { return []Tool{Bash, Read, Edit, Write, Glob, Grep, WebFetch, WebSearch, Agent} }

// ServerName is the name that our MCP server is registered under.
const ServerName = "ws"

// IntroduceTool is the tool of our server that only a client's hook calls. No model is offered it.
const IntroduceTool = "introduce_session"

// MCP names a tool of an MCP server.
func MCP(server, tool string) Tool { return Tool("mcp__" + server + "__" + tool) }

// Call is one call of a tool.
type Call struct {
	// ID is the client's id for the call. A hook gives it only if the MCP request carries the same one.
	ID   string
	Tool Tool
	// Argument is the main argument, unless that is a path.
	Argument string
	// Paths are the files and directories that the call names, as the agent gave
	// them. They are the main argument of Read, Edit and Write; a patch has several.
	Paths []string
	// Dir is where a shell tool is told to run its line, if the call says so.
	Dir string
	// Plan is the text with which the call asks to leave the client's plan mode, if it does.
	Plan string
}

// Ours returns the name of the tool if it is one of our own server's.
func (c Call) Ours() (tool string, ours bool) {
	tool, ours = strings.CutPrefix(string(c.Tool), string(MCP(ServerName, "")))
	return tool, ours && !strings.Contains(tool, "__") // which would be a server whose name only starts like ours
}

// Edits reports whether the call is to one of the client's tools for changing files.
func (c Call) Edits() bool { return c.Tool == Edit || c.Tool == Write }

// Grepping is a search of a file or directory, among the files that match a glob. Either may be "".
func Grepping(pattern, path, glob string) Call {
	call := Call{Tool: Grep, Argument: pattern}
	if path != "" {
		call.Paths = []string{path}
	}
	if glob != "" {
		call.Paths = append(call.Paths, filepath.Join(path, glob))
	}
	return call
}
