package run

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"sync/atomic"

	"github.com/coder/acp-go-sdk"

	"git-ws/review"
)

const (
	// longestMessage is the limit of the protocol's library.
	longestMessage = 10 << 20
	// mostStrayLines is how many lines in a row may be no message. Some agents print a banner.
	mostStrayLines = 200
	// mostUnread is how many of our messages may wait for an agent to read them.
	mostUnread = 8
	// withdrawMethod takes back a request.
	withdrawMethod = "$/cancel_request"
)

// errHungUp means that the agent has closed its output.
var errHungUp = errors.New("the agent ended")

// link is the connection to an agent. What the agent sends comes out of its channels, in order.
//
// The protocol's library only serves the agent's requests. Given the rest, it would hang up once
// 1,024 updates wait, as they do in the replay of a long conversation; lose a reply that the agent's
// exit follows closely; and let a cancel overtake its prompt.
type link struct {
	updates  chan json.RawMessage
	requests chan *request
	replies  chan message
	// broken gives the reason once the agent can be heard no more.
	broken chan error
	// strayLine is the last line that was no message. It is set when broken is.
	strayLine string

	outbox chan []byte
	// asked counts our requests, and awaited is the id of the one that has no reply yet, or 0.
	asked   int64
	awaited atomic.Int64
}

// message is what the link needs to know of a line from the agent.
type message struct {
	JSONRPC, Method string
	ID, Result      json.RawMessage
	Params          struct{ Update json.RawMessage }
	Error           *acp.RequestError
}

// request is the agent asking for a permission.
type request struct {
	acp.RequestPermissionRequest
	// answer has room for the one answer. Withdrawn is closed if the agent no longer wants it.
	answer    chan acp.RequestPermissionOutcome
	withdrawn <-chan struct{}

	call *toolCall
	// shown means that the user has it.
	shown bool
}

// newLink talks to an agent until the context ends. Notify is called when a request is withdrawn.
func newLink(ctx context.Context, to io.Writer, from io.Reader, notify func()) *link {
	l := &link{
		updates: make(chan json.RawMessage), requests: make(chan *request), replies: make(chan message),
		broken: make(chan error, 1), outbox: make(chan []byte, mostUnread),
	}
	rest, passOn := io.Pipe()
	acp.NewConnection(func(ctx context.Context, method string, params json.RawMessage) (any, *acp.RequestError) {
		if method != acp.ClientMethodSessionRequestPermission {
			return nil, acp.NewMethodNotFound(method) // We offer no files and no terminal.
		}
		defer notify()
		return l.askPermission(ctx, params)
	}, to, rest).SetLogger(slog.New(slog.DiscardHandler)) // All that matters is also an error of ours.
	go l.deliver(ctx, to)
	go func() {
		err := l.route(ctx, from, passOn)
		l.broken <- err
		passOn.CloseWithError(err)
	}()
	return l
}

// deliver writes in the background, so that an agent that has stopped reading cannot block the runner.
func (l *link) deliver(ctx context.Context, to io.Writer) {
	for {
		select {
		case line := <-l.outbox:
			_, _ = to.Write(line) // An agent that cannot hear is found out by its end, or its silence.
		case <-ctx.Done():
			return
		}
	}
}

// route sorts the agent's lines, until it can be heard no more.
func (l *link) route(ctx context.Context, from io.Reader, library io.Writer) (err error) {
	lines := bufio.NewScanner(from)
	lines.Buffer(nil, longestMessage-1)
	for strays := 0; err == nil && lines.Scan(); {
		var heard message
		line := lines.Bytes()
		_ = json.Unmarshal(line, &heard) // Other messages have other params.
		if heard.JSONRPC == "" {
			if len(bytes.TrimSpace(line)) > 0 {
				l.strayLine = review.Shorten(string(line), 80)
			}
			strays++
			if strays > mostStrayLines {
				return fmt.Errorf("the agent does not speak the Agent Client Protocol: it prints %q", l.strayLine)
			}
			continue
		}
		strays, l.strayLine = 0, ""
		switch {
		case heard.Method == acp.ClientMethodSessionUpdate:
			err = send(ctx, l.updates, heard.Params.Update)
		case heard.Method == "" && l.claimReply(heard.ID):
			err = send(ctx, l.replies, heard)
		case heard.Method != "" && heard.ID != nil, heard.Method == withdrawMethod:
			_, err = fmt.Fprintf(library, "%s\n", line)
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return errors.New("the agent sent a message over the limit of 10 MiB")
	}
	return errors.Join(errHungUp, lines.Err(), err)
}

// claimReply reports, once, that an id is that of the request which waits.
func (l *link) claimReply(id json.RawMessage) bool {
	var number int64
	return json.Unmarshal(id, &number) == nil && number != 0 && l.awaited.CompareAndSwap(number, 0)
}

func send[T any](ctx context.Context, to chan<- T, value T) error {
	select {
	case to <- value:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (l *link) askPermission(ctx context.Context, params json.RawMessage) (acp.RequestPermissionResponse, *acp.RequestError) {
	asked := &request{answer: make(chan acp.RequestPermissionOutcome, 1), withdrawn: ctx.Done()}
	if err := json.Unmarshal(params, &asked.RequestPermissionRequest); err != nil {
		return acp.RequestPermissionResponse{}, acp.NewInvalidParams(err.Error())
	}
	outcome := cancelled()
	select {
	case l.requests <- asked:
		select {
		case outcome = <-asked.answer:
		case <-ctx.Done():
		}
	case <-ctx.Done():
	}
	return acp.RequestPermissionResponse{Outcome: outcome}, nil
}

// ask makes a request, whose reply comes out of replies. Only one can wait at a time.
func ask[P any](l *link, method string, params P) error {
	l.asked++
	l.awaited.Store(l.asked)
	return post(l, l.asked, method, params)
}

// post sends a message. One with no id needs no reply.
func post[P any](l *link, id int64, method string, params P) error {
	line, err := json.Marshal(struct {
		JSONRPC string `json:"jsonrpc"`
		ID      int64  `json:"id,omitempty"`
		Method  string `json:"method"`
		Params  P      `json:"params"`
	}{"2.0", id, method, params})
	if err != nil {
		return err
	}
	select {
	case l.outbox <- append(line, '\n'):
		return nil
	default:
		return crashError{errors.New("the agent does not read what it is sent")}
	}
}

// result reads a reply. The agent's refusal is an [acp.RequestError].
func result[T any](reply message) (value T, _ error) {
	if reply.Error != nil {
		return value, reply.Error
	}
	if len(reply.Result) > 0 {
		if err := json.Unmarshal(reply.Result, &value); err != nil {
			return value, crashError{fmt.Errorf("the agent's reply is not the Agent Client Protocol: %w", err)}
		}
	}
	return value, nil
}
