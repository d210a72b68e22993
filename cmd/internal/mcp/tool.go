package mcp

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/mark3labs/mcp-go/mcp"

	"git-ws/hooks/toolcall"
	"git-ws/review/prompt"
	"git-ws/review/writers"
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
		{prompt.TourTool, prompt.TourHelp, writes, func() call { return &tourCall{} }},
		{prompt.StateTool, prompt.StateHelp, writes, func() call { return &stateCall{} }},
		{prompt.DeleteTool, prompt.DeleteHelp, removes, func() call { return &deleteCall{} }},
		{prompt.DiffTool, prompt.DiffHelp, writes, func() call { return &diffCall{} }}, // It sets the default diff.
		{prompt.ProposeTool, prompt.ProposeHelp, writes, func() call { return &proposeCall{} }},
		{prompt.PlanTool, prompt.PlanHelp, writes, func() call { return &planCall{} }},
		{prompt.DelegateTool, prompt.DelegateHelp, writes, func() call { return &delegateCall{} }},
		{prompt.SharedTool, prompt.SharedHelp, writes, func() call { return &sharedCall{} }},
		{prompt.RecallTool, prompt.RecallHelp, reads, func() call { return &recallCall{} }},
		{prompt.WaitTool, prompt.WaitHelp, reads, func() call { return &waitCall{seconds: defaultWait} }},
	}
}

func (t tool) definition() mcp.Tool {
	input := t.newCall().arguments().schema()
	properties := make(map[string]any, len(input.Properties))
	for name, property := range input.Properties {
		properties[name] = property
	}
	// A tool is not read-only unless it says so, and only then can it be destructive.
	hints := mcp.ToolAnnotation{OpenWorldHint: new(false)}
	if t.effect == reads {
		hints.ReadOnlyHint = new(true)
	} else {
		hints.DestructiveHint = new(t.effect == removes)
	}
	return mcp.Tool{
		Name:        t.name,
		Description: t.help,
		InputSchema: mcp.ToolInputSchema{Type: input.Type, Properties: properties, Required: input.Required},
		Annotations: hints,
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

// offer takes out of a list the tools that are not for models, or that the user's settings give no
// use for. They can still be called, so that the rules refuse them in words, and give the reason
// when the settings cannot be read.
func (a *agent) offer(_ context.Context, _ any, _ *mcp.ListToolsRequest, listed *mcp.ListToolsResult) {
	hidden := map[string]bool{toolcall.IntroduceTool: true, prompt.DelegateTool: true, prompt.SharedTool: true}
	if session, err := a.session(); err == nil {
		if taken, err := writers.TakesProposals(a.repo); err == nil {
			hidden[prompt.ProposeTool] = !taken
		}
		if profile, err := session.Profile(); err == nil {
			hidden[prompt.DelegateTool] = len(profile.Delegates) == 0
			hidden[prompt.SharedTool] = len(profile.Sets) == 0
		}
	}
	listed.Tools = slices.DeleteFunc(slices.Clone(listed.Tools), func(tool mcp.Tool) bool { return hidden[tool.Name] })
	if a.isRun { // No set-up has told Claude Code to keep them out of its tool search.
		for i := range listed.Tools {
			listed.Tools[i].Meta = &mcp.Meta{AdditionalFields: map[string]any{"anthropic/alwaysLoad": true}}
		}
	}
}
