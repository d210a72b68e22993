package codex

import (
	"bytes"
	"context"
	"fmt"
	"os/exec"

	"git-ws/hooks"
)

// Wakeable implements [hooks.Waker].
func (Adapter) Wakeable(hooks.Event) bool { return true }

// Wake implements [hooks.Waker]. An idle Codex starts a turn on what is in its queue.
func (Adapter) Wake(ctx context.Context, event hooks.Event, text string) (hooks.Exit, error) {
	queue := exec.CommandContext(ctx, name, "queue", "--thread="+event.Conversation, "--message="+text)
	if said, err := queue.CombinedOutput(); err != nil {
		return hooks.Exit{}, fmt.Errorf("wake the writer with codex queue: %w\n%s", err, bytes.TrimSpace(said))
	}
	return hooks.Exit{}, nil
}
