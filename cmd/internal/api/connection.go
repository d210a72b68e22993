package api

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"sync"
)

const (
	cancelMethod = "$/cancelRequest"
	// maxSlowReads is how many run at once. One that was cancelled counts until it has ended.
	maxSlowReads = 4
	// maxQueued is how many calls may wait before the connection stops reading.
	maxQueued  = 256
	bufferSize = 64 << 10
)

// connection is one client. Its calls start in the order in which they came, and each waits for the one before unless that is slow.
type connection struct {
	*Server
	ctx  context.Context
	fail context.CancelCauseFunc

	queue     chan func()
	slowReads chan struct{}
	// calls counts what is queued or running, and watches the subscriptions.
	calls, watches sync.WaitGroup

	writing sync.Mutex
	out     *bufio.Writer

	mu sync.Mutex
	// reads has a way to cancel each unanswered read, by its id.
	reads        map[string]*func()
	subscription *subscription
}

type connectionKey struct{}

func (s *Server) connect(ctx context.Context, out io.Writer) *connection {
	c := &connection{Server: s, out: bufio.NewWriterSize(out, bufferSize), queue: make(chan func(), maxQueued), slowReads: make(chan struct{}, maxSlowReads), reads: map[string]*func(){}}
	c.ctx, c.fail = context.WithCancelCause(context.WithValue(ctx, connectionKey{}, c))
	go func() {
		for start := range c.queue {
			start()
		}
	}()
	return c
}

// close answers what has come, and returns what ended the connection before that, if anything did.
func (c *connection) close() error {
	close(c.queue)
	c.calls.Wait()
	cause := context.Cause(c.ctx)
	c.fail(nil)
	c.watches.Wait()
	return cause
}

func (c *connection) send(message any) {
	c.writing.Lock()
	defer c.writing.Unlock()
	if err := errors.Join(write(c.out, message), c.out.Flush()); err != nil {
		c.fail(err)
	}
}

// receive takes a message, and does not wait for its answer.
func (c *connection) receive(message []byte) {
	requests, isBatch := parse(message)
	var mu sync.Mutex
	left, responses := len(requests), make([]*response, len(requests))
	for i, request := range requests {
		c.dispatch(request, func(result any, err error) {
			mu.Lock()
			defer mu.Unlock()
			if request.wantsAnswer() {
				responses[i] = new(respond(request.id, result, err))
			}
			if left--; left > 0 {
				return
			}
			responses = slices.DeleteFunc(responses, func(r *response) bool { return r == nil })
			if len(responses) > 0 && isBatch {
				c.send(responses)
			} else if len(responses) > 0 {
				c.send(responses[0])
			}
			if slices.ContainsFunc(requests, isSubscribe) {
				c.release()
			}
		})
	}
}

func isSubscribe(r request) bool { return r.method == "subscribe" }

// dispatch has a request answered, exactly once.
func (c *connection) dispatch(r request, answer func(any, error)) {
	if r.method == cancelMethod { // It must not wait behind what it cancels.
		answer(c.Call(c.ctx, r.method, r.params))
		return
	}
	method := methodsByName()[r.method]
	ctx, cancel := context.WithCancel(c.ctx)
	var once sync.Once
	finish := func(result any, err error) { once.Do(func() { answer(result, err) }) }
	forget := func() {}
	if method.isCancellable(r.params) && r.id != nil {
		forget = c.track(r.id, func() {
			cancel()
			finish(nil, errCancelled)
		})
	}
	run := func() {
		defer c.calls.Done()
		defer cancel()
		defer forget()
		switch {
		case r.fault != nil:
			finish(nil, r.fault)
		case ctx.Err() != nil && !method.writes:
			finish(nil, errCancelled)
		default:
			finish(c.Call(ctx, r.method, r.params))
		}
	}
	c.calls.Add(1)
	c.queue <- func() {
		switch {
		case !method.slow:
			run()
		case method.writes:
			go run()
		default:
			go func() {
				c.slowReads <- struct{}{}
				defer func() { <-c.slowReads }()
				run()
			}()
		}
	}
}

// isCancellable reports whether a call only reads. An act that was called cancelled might still have landed.
func (m method) isCancellable(params json.RawMessage) bool {
	if m.name == "review" {
		var given reviewParams
		return json.Unmarshal(params, &given) != nil || given.Revspec == nil
	}
	return !m.writes && m.name != "subscribe" && m.name != "unsubscribe"
}

func (c *connection) track(id json.RawMessage, cancel func()) (forget func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.reads[string(id)] = &cancel
	return func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		if c.reads[string(id)] == &cancel { // A client may have used the id again.
			delete(c.reads, string(id))
		}
	}
}

func (c *call) connection() (*connection, error) {
	if own, found := c.ctx.Value(connectionKey{}).(*connection); found {
		return own, nil
	}
	return nil, badParams("That method needs a connection of its own, such as git ws api.")
}

type cancelParams struct {
	ID json.RawMessage `json:"id" jsonschema:"The id of the request"`
}

func (c *call) cancel(params cancelParams) (none, error) {
	own, err := c.connection()
	if err != nil {
		return none{}, err
	}
	own.mu.Lock()
	cancel := own.reads[string(params.ID)]
	own.mu.Unlock()
	if cancel != nil {
		(*cancel)()
	}
	return none{}, nil
}
