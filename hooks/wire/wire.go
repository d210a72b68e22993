// Package wire has what is common to the hooks of Claude Code and Codex, which speak nearly the same protocol.
package wire

import (
	"encoding/json"
	"slices"

	"git-ws/hooks"
	"git-ws/hooks/toolcall"
)

// Hook is the clients' word for an event.
type Hook string

// The hooks that both have.
const (
	SessionStart      Hook = "SessionStart"
	UserPromptSubmit  Hook = "UserPromptSubmit"
	PreToolUse        Hook = "PreToolUse"
	PermissionRequest Hook = "PermissionRequest"
	PostToolUse       Hook = "PostToolUse"
	Stop              Hook = "Stop"
)

// IsOtherThan reports whether a payload has named a hook that is not known. Its other members can then have any shape.
func (h Hook) IsOtherThan(known []Hook) bool { return h != "" && !slices.Contains(known, h) }

// Payload is what both give a hook on stdin.
type Payload struct {
	Hook     Hook            `json:"hook_event_name"`
	Session  string          `json:"session_id"`
	Dir      string          `json:"cwd"`
	Subagent string          `json:"agent_id,omitempty"`
	Source   string          `json:"source,omitempty"`
	Prompt   string          `json:"prompt,omitempty"`
	Tool     string          `json:"tool_name,omitempty"`
	Input    json.RawMessage `json:"tool_input,omitempty"`
	Prose    string          `json:"last_assistant_message,omitempty"`
}

// ShellPayload is what both send before their main agent runs a shell line.
func ShellPayload(conversation, dir, line string) ([]byte, error) {
	input, err := json.Marshal(map[string]string{"command": line})
	if err != nil {
		return nil, err
	}
	return json.Marshal(Payload{Hook: PreToolUse, Session: conversation, Dir: dir, Tool: string(toolcall.Bash), Input: input})
}

// Event is as much of an event as both report alike.
func (p Payload) Event(kind hooks.EventKind, call toolcall.Call) hooks.Event {
	return hooks.Event{Kind: kind, Conversation: p.Session, Dir: p.Dir, Call: call, Prose: p.Prose, Subagent: p.Subagent != ""}
}

// Kind says what has happened, for the hooks that mean the same in both.
func (p Payload) Kind() hooks.EventKind {
	switch {
	case p.Hook == SessionStart && p.Source == "clear":
		return hooks.Cleared
	case p.Hook == SessionStart && p.Source == "compact":
		return hooks.Compacted
	}
	return map[Hook]hooks.EventKind{
		SessionStart: hooks.Started, PreToolUse: hooks.BeforeTool, PermissionRequest: hooks.PermissionAsked,
		PostToolUse: hooks.AfterTool, Stop: hooks.Stopped,
	}[p.Hook]
}

// HookOf names the hook that reports an event, or is "" unless both clients pass words on from it.
func HookOf(kind hooks.EventKind) Hook {
	switch kind {
	case hooks.Started, hooks.Cleared, hooks.Compacted:
		return SessionStart
	case hooks.Typed, hooks.Woken, hooks.Left:
		return UserPromptSubmit
	case hooks.BeforeTool:
		return PreToolUse
	case hooks.PermissionAsked:
		return PermissionRequest
	case hooks.AfterTool:
		return PostToolUse
	default:
		return ""
	}
}

// Output is what both take from a hook.
type Output struct {
	Notice   string   `json:"systemMessage,omitempty"`
	Specific Specific `json:"hookSpecificOutput,omitzero"`
}

// Specific is the part of an [Output] that depends on the hook.
type Specific struct {
	Hook    Hook          `json:"hookEventName"`
	Context string        `json:"additionalContext,omitempty"`
	Verdict hooks.Verdict `json:"permissionDecision,omitempty"`
	Reason  string        `json:"permissionDecisionReason,omitempty"`
	Answer  Answer        `json:"decision,omitzero"`
}

// Answer answers a permission prompt in the user's stead.
type Answer struct {
	Verdict hooks.Verdict `json:"behavior"`
	Reason  string        `json:"message,omitempty"`
	// Interrupt and Input are Claude Code's alone.
	Interrupt bool      `json:"interrupt,omitempty"`
	Input     PlanInput `json:"updatedInput,omitzero"`
}

// PlanInput has the text of a plan that an [Answer] approves.
type PlanInput struct {
	Plan string `json:"plan"`
}

// Encode gives as much of a decision as both take from that hook.
func Encode(hook Hook, decision hooks.Decision) Output {
	out := Output{Notice: decision.Notice}
	switch {
	case hook == PermissionRequest && decision.Verdict != hooks.Pass:
		out.Specific = Specific{Hook: hook, Answer: Answer{Verdict: decision.Verdict, Reason: decision.Text}}
	case hook == PreToolUse && decision.Verdict == hooks.Deny:
		out.Specific = Specific{Hook: hook, Verdict: hooks.Deny, Reason: decision.Text}
	case hook != "" && decision.Text != "":
		out.Specific = Specific{Hook: hook, Context: decision.Text}
	}
	return out
}
