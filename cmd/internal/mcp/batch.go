package mcp

import (
	"context"
	"encoding/json"
	"sync"

	"github.com/mark3labs/mcp-go/mcp"
)

// lastWithBatches is the last version of the protocol that has them. Versions are dates.
const lastWithBatches = mcp.ProtocolVersion20250326

// handleBatch runs an array's messages in order, and answers with one array once the last of them has ended.
func (c *connection) handleBatch(ctx context.Context, data []byte) {
	if agreed := c.handshake.Load(); agreed == nil || agreed.version > lastWithBatches {
		c.send(invalidRequest("a batch needs protocol " + lastWithBatches + "; send each message on a line of its own"))
		return
	}
	var members []json.RawMessage
	if err := json.Unmarshal(data, &members); err != nil || len(members) == 0 {
		c.send(invalidRequest("the batch has no message"))
		return
	}
	var (
		mutex     sync.Mutex
		responses []mcp.JSONRPCMessage
		left      = len(members)
	)
	collect := func(response mcp.JSONRPCMessage) {
		mutex.Lock()
		defer mutex.Unlock()
		if response != nil {
			responses = append(responses, response)
		}
		if left--; left == 0 && len(responses) > 0 {
			c.send(responses)
		}
	}
	for _, member := range members {
		if member[0] == '{' {
			c.dispatch(ctx, member, collect)
		} else {
			collect(invalidRequest("a member of a batch must be an object"))
		}
	}
}

func invalidRequest(reason string) mcp.JSONRPCError {
	return mcp.NewJSONRPCError(mcp.RequestId{}, mcp.INVALID_REQUEST, reason, nil)
}
