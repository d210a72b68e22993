package mcp

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"io"
	"sync"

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
	running  sync.WaitGroup
	// notifications are only ever part of an answer, such as the one that
	// acknowledges a subscription, so they go out just before it.
	notifications chan mcp.JSONRPCNotification

	mutex    sync.Mutex
	out      *json.Encoder
	writeErr error
}

func serveStdio(ctx context.Context, protocol *server.MCPServer, in io.Reader, out io.Writer) error {
	ctx, stop := context.WithCancel(ctx)
	c := &connection{protocol: protocol, stop: stop, notifications: make(chan mcp.JSONRPCNotification, 1), out: json.NewEncoder(out)}
	err := c.receive(protocol.WithContext(ctx, c), bufio.NewReaderSize(in, readSize))
	stop() // Only calls that wait are still running.
	c.running.Wait()
	return errors.Join(err, c.writeErr)
}

// The connection is the protocol's one [server.ClientSession].

func (*connection) SessionID() string { return "stdio" }

func (*connection) Initialize() {}

func (*connection) Initialized() bool { return true }

func (c *connection) NotificationChannel() chan<- mcp.JSONRPCNotification { return c.notifications }

func (c *connection) receive(ctx context.Context, in *bufio.Reader) error {
	// A read cannot be interrupted, so it is left behind when the context ends.
	messages := make(chan message)
	var readErr error
	go func() {
		defer close(messages)
		for readErr == nil {
			var next message
			next, readErr = readMessage(in)
			select {
			case messages <- next:
			case <-ctx.Done():
				return
			}
		}
	}()
	for {
		select {
		case <-ctx.Done():
			return nil
		case next, more := <-messages:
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

// turnKey finds, in a request's context, the function that ends its turn.
type turnKey struct{}

// stepAside lets later messages be handled while this request goes on.
func stepAside(ctx context.Context) {
	if endTurn, ok := ctx.Value(turnKey{}).(func()); ok {
		endTurn()
	}
}

// handle returns once the message is answered, or has stepped aside.
func (c *connection) handle(ctx context.Context, received message) {
	if received.tooLarge {
		c.send(mcp.NewJSONRPCError(received.idAtEdge(), mcp.INVALID_REQUEST, prompt.MessageTooLarge(longestMessage), nil))
		return
	}
	if len(received.data) == 0 {
		return
	}
	ended := make(chan struct{})
	endTurn := sync.OnceFunc(func() { close(ended) })
	c.running.Go(func() {
		defer endTurn()
		if response := c.protocol.HandleMessage(context.WithValue(ctx, turnKey{}, endTurn), received.data); response != nil {
			select {
			case notification := <-c.notifications:
				c.send(notification)
			default:
			}
			c.send(response)
		}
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
