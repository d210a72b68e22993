package mcp

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/mark3labs/mcp-go/mcp"

	"git-ws/review/prompt"
)

// A call is one use of a tool. Its arguments point at its own fields, and give
// both the tool's schema and its decoding, so that the two cannot disagree.
type call interface {
	arguments() object
	run(context.Context, *agent) (string, error)
}

// effect is the most that a tool does to what the user sees.
type effect int

const (
	reads effect = iota
	writes
	removes
)

type tool struct {
	name, help string
	effect     effect
	newCall    func() call
}

func tools() []tool {
	return []tool{
		{prompt.SetWorkspaceTool, prompt.SetWorkspaceHelp, writes, func() call { return &bindCall{} }},
		{prompt.ListTool, prompt.ListHelp, reads, func() call { return &listCall{} }},
		{prompt.QuestionTool, prompt.QuestionHelp, writes, func() call { return &questionCall{} }},
		{prompt.FactTool, prompt.FactHelp, writes, func() call { return &factCall{} }},
		{prompt.StateTool, prompt.StateHelp, writes, func() call { return &stateCall{} }},
		{prompt.DeleteTool, prompt.DeleteHelp, removes, func() call { return &deleteCall{} }},
		{prompt.DiffTool, prompt.DiffHelp, writes, func() call { return &diffCall{} }}, // It sets the default diff.
		{prompt.ProposeTool, prompt.ProposeHelp, writes, func() call { return &proposeCall{} }},
		{prompt.DelegateTool, prompt.DelegateHelp, writes, func() call { return &delegateCall{} }},
		{prompt.WaitTool, prompt.WaitHelp, reads, func() call { return &waitCall{seconds: defaultWait} }},
	}
}

func (t tool) definition() mcp.Tool {
	input := t.newCall().arguments().schema()
	properties := make(map[string]any, len(input.Properties))
	for name, property := range input.Properties {
		properties[name] = property
	}
	return mcp.Tool{
		Name:        t.name,
		Description: t.help,
		InputSchema: mcp.ToolInputSchema{Type: input.Type, Properties: properties, Required: input.Required},
		Annotations: mcp.ToolAnnotation{
			ReadOnlyHint:    new(t.effect == reads),
			DestructiveHint: new(t.effect == removes),
			OpenWorldHint:   new(false),
		},
	}
}

// decode makes a call out of its arguments, or refuses all their faults at once.
func (t tool) decode(arguments json.RawMessage) (call, error) {
	if isAbsent(arguments) {
		arguments = json.RawMessage("{}")
	}
	call := t.newCall()
	if faults := call.arguments().decode(arguments, path{tool: t.name}); len(faults) > 0 {
		return nil, prompt.BadArguments(faults)
	}
	return call, nil
}

// offered takes away the tools that the user's settings give no use for. If it cannot
// be told whether proposals are on, that tool stays, and a call of it gives the reason.
func (a *agent) offered(_ context.Context, tools []mcp.Tool) []mcp.Tool {
	proposes, delegates, isRun := true, false, false
	if session, err := a.session(); err == nil {
		taken, err := a.repo.TakesProposals()
		proposes, isRun = taken || err != nil, a.isRun
		profile, err := session.Profile()
		delegates = err == nil && len(profile.Delegates) > 0
	}
	tools = slices.Clone(tools)
	if isRun { // No set-up has told Claude Code to keep them out of its tool search.
		for i := range tools {
			tools[i].Meta = &mcp.Meta{AdditionalFields: map[string]any{"anthropic/alwaysLoad": true}}
		}
	}
	return slices.DeleteFunc(tools, func(tool mcp.Tool) bool {
		return tool.Name == prompt.ProposeTool && !proposes || tool.Name == prompt.DelegateTool && !delegates
	})
}
