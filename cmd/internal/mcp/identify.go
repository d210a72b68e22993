package mcp

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/mark3labs/mcp-go/mcp"

	"git-ws/review/workspace"
	"git-ws/review/writers"
)

// identify tells the session what a call says of its conversation, which joins it to its hooks.
func (a *agent) identify(meta *mcp.Meta) error {
	if meta == nil {
		return nil
	}
	callID, _ := meta.AdditionalFields["claudecode/toolUseId"].(string)
	conversation, _ := meta.AdditionalFields["sessionId"].(string)
	thread, _ := meta.AdditionalFields["threadId"].(string)
	if callID == "" && conversation == "" {
		return nil
	}
	session, err := a.session()
	if err != nil || a.isRun {
		return err
	}
	if conversation != "" && thread != "" && thread != conversation {
		return a.workUnder(writers.Conversation(conversation))
	}
	return session.Identify(writers.Caller{CallID: callID, Conversation: writers.Conversation(conversation)})
}

// workUnder makes a server that was started for a sub-agent serve as its parent's writer.
func (a *agent) workUnder(parent writers.Conversation) (err error) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	a.opened, err = a.opened.WorkUnder(parent)
	return err
}

// acceptIntroduction is the tool by which a hook of Codex starts the server,
// which Codex would leave until the model's first call, and names its conversation.
func (a *agent) acceptIntroduction(_ context.Context, request mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	session, err := a.session()
	if err == nil && !a.isRun {
		err = session.Identify(writers.Caller{Conversation: writers.Conversation(request.GetString("conversation", ""))})
	}
	if err != nil && !errors.Is(err, workspace.ErrNoRepository) {
		return mcp.NewToolResultError(explain(err)), nil
	}
	return mcp.NewToolResultText(""), nil // Any text would be added to the model's context.
}

// refuseSharing makes Codex fall back on the handshake of the older protocols.
// Under the stateless one it has all its conversations share one server, and so one binding.
func refuseSharing(_ context.Context, _, message any) error {
	raw, _ := message.(json.RawMessage)
	var request struct {
		Method string
		Params struct {
			Meta struct {
				Client mcp.Implementation `json:"io.modelcontextprotocol/clientInfo"`
			} `json:"_meta"`
		}
	}
	// A request that cannot be read is the protocol's to refuse.
	if json.Unmarshal(raw, &request) == nil && request.Method == "server/discover" && writerNameOf(request.Params.Meta.Client.Name) == "codex" {
		return errors.New("each conversation needs a server of its own; use initialize")
	}
	return nil
}
