package claude

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"git-ws/hooks"
)

// wakeCode is the exit code that asks for a wake-up. The client wakes on 2,
// which is also how a Go program crashes, so the hook's shell line translates.
const wakeCode = 3

// Wakeable implements [hooks.Waker].
func (Adapter) Wakeable(hooks.Event) bool { return isAttended() }

// Wake implements [hooks.Waker].
func (Adapter) Wake(_ context.Context, _ hooks.Event, text string) (hooks.Exit, error) {
	return hooks.Exit{Stderr: text, Code: wakeCode}, nil
}

// IsIdle implements [hooks.IdleProber]. It reads the status that the client
// keeps for claude agents, since an Esc before the model's first word fires no
// hook and leaves no trace in the transcript.
func (Adapter) IsIdle(event hooks.Event) (bool, error) {
	// A transcript is CONFIG/projects/PROJECT/SESSION.jsonl.
	path := filepath.Join(event.Transcript, "..", "..", "..", "sessions", os.Getenv("CLAUDE_PID")+".json")
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && len(data) == 0 {
		return false, nil // The client keeps none, or is rewriting it.
	} else if err != nil {
		return false, err
	}
	var session struct{ Status string }
	if err := json.Unmarshal(data, &session); err != nil {
		return false, fmt.Errorf("read %s: %w", path, err)
	}
	return session.Status == "idle" || session.Status == "shell", nil
}
