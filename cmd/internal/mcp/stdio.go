package mcp

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"io"
	"sync"
	"sync/atomic"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"git-ws/review/prompt"
)

// connection carries messages to the protocol's server, in the order that they came.
//
// It stands in for mcp-go's stdio server, which reads lines of any length, lets
// waiting calls use up its workers, reorders calls, and cancels them when input ends.
type connection struct {
	protocol *server.MCPServer
	stop     context.CancelFunc
	stopped  <-chan struct{}
	running  sync.WaitGroup
	// notifications are only ever part of an answer, such as the one that
	// acknowledges a subscription, so they go out just before it.
	notifications chan mcp.JSONRPCNotification
	// handshake is nil under a protocol that has none.
	handshake atomic.Pointer[handshake]

	// These belong to whichever message has its turn. The backlog came while it waited for the client.
	incoming chan message
	backlog  []message
	asked    int64

	mutex    sync.Mutex
	out      *json.Encoder
	writeErr error
}

// handshake is what initialize has settled.
type handshake struct {
	version  string
	hasRoots bool
}

func newConnection(out io.Writer) *connection {
	return &connection{notifications: make(chan mcp.JSONRPCNotification, 1), incoming: make(chan message), out: json.NewEncoder(out)}
}

func (c *connection) serve(ctx context.Context, protocol *server.MCPServer, in io.Reader) error {
	ctx, c.stop = context.WithCancel(ctx)
	c.protocol, c.stopped = protocol, ctx.Done()
	err := c.receive(protocol.WithContext(ctx, c), bufio.NewReaderSize(in, readSize))
	c.stop() // Only calls that wait are still running.
	c.running.Wait()
	return errors.Join(err, c.writeErr)
}

func (c *connection) noteHandshake(_ context.Context, _ any, request *mcp.InitializeRequest, result *mcp.InitializeResult) {
	c.handshake.Store(&handshake{version: result.ProtocolVersion, hasRoots: request.Params.Capabilities.Roots != nil})
}

// The connection is the protocol's one [server.ClientSession].

func (*connection) SessionID() string { return "stdio" }

func (*connection) Initialize() {}

func (*connection) Initialized() bool { return true }

func (c *connection) NotificationChannel() chan<- mcp.JSONRPCNotification { return c.notifications }

func (c *connection) receive(ctx context.Context, in *bufio.Reader) error {
	// A read cannot be interrupted, so it is left behind when the context ends.
	var readErr error
	go func() {
		defer close(c.incoming)
		for readErr == nil {
			var next message
			next, readErr = readMessage(in)
			select {
			case c.incoming <- next:
			case <-ctx.Done():
				return
			}
		}
	}()
	for {
		for len(c.backlog) > 0 {
			next := c.backlog[0]
			c.backlog = c.backlog[1:]
			c.handle(ctx, next)
		}
		select {
		case <-ctx.Done():
			return nil
		case next, more := <-c.incoming:
			switch {
			case more:
				c.handle(ctx, next)
			case errors.Is(readErr, io.EOF):
				return nil
			default:
				return readErr
			}
		}
	}
}

// turn is one message's hold on the connection. It is in the request's context.
type turn struct {
	end       func()
	cancelled bool
}

type turnKey struct{}

// releaseTurn lets later messages be handled while this request goes on.
func releaseTurn(ctx context.Context) {
	if own, ok := ctx.Value(turnKey{}).(*turn); ok {
		own.end()
	}
}

// noteCancelling marks a call that the client has cancelled, to which no version of the protocol wants an answer.
func (c *connection) noteCancelling(next server.ToolHandlerFunc) server.ToolHandlerFunc {
	return func(ctx context.Context, request mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		result, err := next(ctx, request)
		select {
		case <-c.stopped:
		default:
			if own, ok := ctx.Value(turnKey{}).(*turn); ok {
				own.cancelled = ctx.Err() != nil
			}
		}
		return result, err
	}
}

// handle returns once the message is answered, or has released its turn.
func (c *connection) handle(ctx context.Context, received message) {
	switch {
	case received.tooLarge:
		c.send(mcp.NewJSONRPCError(received.idAtEdge(), mcp.INVALID_REQUEST, prompt.MessageTooLarge(longestMessage), nil))
	case len(received.data) == 0:
	case received.data[0] == '[' && json.Valid(received.data):
		c.handleBatch(ctx, received.data)
	default:
		c.dispatch(ctx, received.data, func(response mcp.JSONRPCMessage) {
			if response != nil {
				c.send(response)
			}
		})
	}
}

// dispatch gives one message its turn. Done gets the response, or nil if none is due.
func (c *connection) dispatch(ctx context.Context, data []byte, done func(mcp.JSONRPCMessage)) {
	if _, isResponse := responseIn(data); isResponse { // It has come too late.
		done(nil)
		return
	}
	ended := make(chan struct{})
	own := &turn{end: sync.OnceFunc(func() { close(ended) })}
	c.running.Go(func() {
		defer own.end()
		response := c.protocol.HandleMessage(context.WithValue(ctx, turnKey{}, own), data)
		select {
		case notification := <-c.notifications:
			c.send(notification)
		default:
		}
		if own.cancelled {
			response = nil
		}
		done(response)
	})
	<-ended
}

func (c *connection) send(outgoing mcp.JSONRPCMessage) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if err := c.out.Encode(outgoing); err != nil {
		c.writeErr = err
		c.stop()
	}
}
