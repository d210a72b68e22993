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

	"github.com/coder/acp-go-sdk"

	"git-ws/review"
)

const (
	// longestMessage is the limit of the protocol's library.
	longestMessage = 10 << 20
	// mostRubbish is how many lines in a row may be no message. Some agents print a banner.
	mostRubbish = 200
)

// errHungUp means that the agent has closed its output.
var errHungUp = errors.New("the agent ended")

// link is the connection to an agent. What the agent sends comes out of its channels, in order.
type link struct {
	connection *acp.Connection
	updates    chan json.RawMessage
	requests   chan *request
	// broken gives the reason once the agent can be heard no more.
	broken chan error
	// rubbish is the last line that was no message. It is set when broken is.
	rubbish string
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

// newLink talks to an agent until the context ends. Stir is called when a request is withdrawn.
func newLink(ctx context.Context, to io.Writer, from io.Reader, stir func()) *link {
	l := &link{updates: make(chan json.RawMessage), requests: make(chan *request), broken: make(chan error, 1)}
	rest, passOn := io.Pipe()
	l.connection = acp.NewConnection(func(ctx context.Context, method string, params json.RawMessage) (any, *acp.RequestError) {
		if method != acp.ClientMethodSessionRequestPermission {
			return nil, acp.NewMethodNotFound(method) // We offer no files and no terminal.
		}
		defer stir()
		return l.askPermission(ctx, params)
	}, to, rest)
	l.connection.SetLogger(slog.New(slog.DiscardHandler)) // All that matters is also an error of ours.
	go func() {
		err := l.sift(ctx, from, passOn)
		l.broken <- err
		passOn.CloseWithError(err)
	}()
	return l
}

// sift hands on updates itself, and leaves the other messages to the library. That would queue
// updates, and hang up once 1,024 wait, as they do when an agent replays a long conversation.
func (l *link) sift(ctx context.Context, from io.Reader, library io.Writer) error {
	lines := bufio.NewScanner(from)
	lines.Buffer(nil, longestMessage-1)
	for rubbish := 0; lines.Scan(); {
		var message struct {
			JSONRPC, Method string
			Params          struct{ Update json.RawMessage }
		}
		line := lines.Bytes()
		if _ = json.Unmarshal(line, &message); message.JSONRPC == "" { // Other messages have other params.
			if len(bytes.TrimSpace(line)) > 0 {
				l.rubbish = review.Shorten(string(line), 80)
			}
			if rubbish++; rubbish > mostRubbish {
				return fmt.Errorf("the agent does not speak the Agent Client Protocol: it prints %q", l.rubbish)
			}
			continue
		}
		if rubbish, l.rubbish = 0, ""; message.Method != acp.ClientMethodSessionUpdate {
			if _, err := fmt.Fprintf(library, "%s\n", line); err != nil {
				return err
			}
			continue
		}
		select {
		case l.updates <- message.Params.Update:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return errors.New("the agent sent a message over the limit of 10 MiB")
	}
	return errors.Join(errHungUp, lines.Err())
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

// reply is the end of one of our requests.
type reply[T any] struct {
	value T
	err   error
}

// send makes a request. Its reply comes after every update that the agent sent before it.
// None comes if the link breaks.
func send[T any, P any](l *link, method string, params P) <-chan reply[T] {
	replied := make(chan reply[T], 1)
	go func() {
		value, err := acp.SendRequest[T](l.connection, context.Background(), method, params)
		if err == nil || !isDisconnection(err) {
			replied <- reply[T]{value, err}
		}
	}()
	return replied
}

// isDisconnection tells the library's own failures to reach the agent from the agent's answers.
func isDisconnection(err error) bool {
	failure, isFailure := errors.AsType[*acp.RequestError](err)
	return isFailure && (bytes.Contains(failure.Data, []byte("peer disconnected")) || bytes.Contains(failure.Data, []byte("broken pipe")))
}
