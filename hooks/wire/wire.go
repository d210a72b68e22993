// Package wire has what is common to the hooks of Claude Code and Codex, which speak nearly the same protocol.
package wire

import "git-ws/hooks"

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

// StartKind says what the source of a [SessionStart] means.
func StartKind(source string) hooks.EventKind {
	switch source {
	case "clear":
		return hooks.Cleared
	case "compact":
		return hooks.Compacted
	}
	return hooks.Started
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
	// Interrupt is Claude Code's alone.
	Interrupt bool `json:"interrupt,omitempty"`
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
