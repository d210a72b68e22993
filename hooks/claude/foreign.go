package claude

import (
	"encoding/json"
	"path/filepath"
)

// sender has the fields that give away another client. Copilot CLI, Cursor and
// VS Code run the hooks in Claude Code's settings too, on payloads much like its own.
type sender struct {
	Timestamp     json.RawMessage `json:"timestamp"`
	CursorVersion json.RawMessage `json:"cursor_version"`
	CursorRoots   json.RawMessage `json:"workspace_roots"`
}

// isForeign goes by the payload, since any of them can be started from another's shell, with its environment.
func (p payload) isForeign() bool {
	// Should Claude Code come to send such a field, its transcript keeps the gate from lapsing.
	ownTranscript := filepath.Base(filepath.Join(p.Transcript, "..", "..")) == "projects"
	return !ownTranscript && (p.Timestamp != nil || p.CursorVersion != nil || p.CursorRoots != nil)
}

// gateLine is the line of a hook that can deny a call. It fails with 1 like the others, except
// under Copilot CLI, which would then deny every call of a user who lacks git-ws.
func gateLine(command string) string { return command + ` || test -n "$COPILOT_CLI"` }
