package run

import (
	"encoding/json"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/coder/acp-go-sdk"

	"git-ws/cmd/internal/run/agents"
	"git-ws/hooks"
	"git-ws/review/prompt"
	"git-ws/review/writers"
)

const (
	// An unfinished line is logged after a pause of the agent's, or when it is long.
	longestPauseInLine = 300 * time.Millisecond
	longestLine        = 500
)

// transcript gathers an agent's words, which come in scraps, into lines.
type transcript struct {
	kind  writers.OutputKind
	line  string
	pause <-chan time.Time
	// prose is what it has said since its last tool call.
	prose strings.Builder
	// failed means that the prose is the cause of a failure.
	failed bool
}

// hear takes one update from the agent. One that is not understood changes nothing.
func (t *turn) hear(raw json.RawMessage) error {
	var update struct {
		Kind    string `json:"sessionUpdate"`
		Status  string
		Content struct{ Text string }
	}
	_ = json.Unmarshal(raw, &update) // The content of a tool call is a list.
	switch update.Kind {
	case "agent_thought_chunk":
		return t.write(writers.Thought, update.Content.Text)
	case "agent_message_chunk":
		return t.say(update.Content.Text)
	case "tool_call", "tool_call_update":
		if call := (acp.ToolCallUpdate{}); json.Unmarshal(raw, &call) == nil {
			return t.hearCall(call)
		}
	case "usage_update": // Copilot CLI sends one as it turns to its model.
		return t.checkLateProof()
	case "session_info_update":
		if agents.AnnouncesFailure(raw) {
			t.failed = true
			t.prose.Reset()
		}
	case "compaction_update":
		if update.Status == "completed" && !t.gate.IsHooked() {
			return t.run.LoseContext()
		}
	}
	return nil
}

// failureInProse is the error that an agent has put in words, and left out of its reply.
func (t *turn) failureInProse() error {
	if !t.failed || t.prose.Len() == 0 && t.agent.FailurePrefix != "" { // A call has followed those words.
		return nil
	}
	return &acp.RequestError{Message: strings.TrimSpace(t.prose.String())}
}

func (t *turn) say(text string) error {
	if prefix := t.agent.FailurePrefix; prefix != "" {
		if t.failed = strings.HasPrefix(text, prefix); t.failed {
			t.prose.Reset()
		}
	}
	if t.cut == hooks.NoInterruption {
		t.prose.WriteString(text)
		if utf8.RuneCountInString(t.prose.String()) > prompt.LongProse {
			if err := t.interrupt(hooks.LongProse); err != nil {
				return err
			}
		}
	}
	return t.write(writers.Said, text)
}

func (t *turn) write(kind writers.OutputKind, text string) error {
	if kind != t.kind {
		if err := t.flush(); err != nil {
			return err
		}
	}
	t.kind = kind
	for scrap := range strings.Lines(text) {
		t.line += scrap
		if strings.HasSuffix(scrap, "\n") || len(t.line) > longestLine {
			if err := t.flush(); err != nil {
				return err
			}
		}
	}
	if t.line != "" {
		t.pause = time.After(longestPauseInLine)
	}
	return nil
}

func (t *turn) flush() error {
	line := strings.TrimRight(t.line, " \t\r\n")
	t.line, t.pause = "", nil
	if line == "" {
		return nil
	}
	return t.log(writers.Output{Kind: t.kind, Held: t.held, Text: line})
}
