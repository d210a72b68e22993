package api

import (
	"context"
	"errors"
	"sync"
)

// subscription is a running watch.
type subscription struct {
	stop context.CancelFunc
	// answered is closed once its first state has been sent, which no later one may overtake.
	answered chan struct{}
	once     sync.Once
}

func (c *connection) release() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if s := c.subscription; s != nil {
		s.once.Do(func() { close(s.answered) })
	}
}

func (c *connection) replace(next *subscription) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.subscription != nil {
		c.subscription.stop()
	}
	c.subscription = next
}

func (c *call) subscribe(interest Interest) (State, error) {
	own, err := c.connection()
	if err != nil {
		return State{}, err
	}
	ctx, stop := context.WithCancel(own.ctx)
	next := &subscription{stop: stop, answered: make(chan struct{})}
	first, failed := make(chan State, 1), make(chan error, 1)
	own.watches.Go(func() {
		started := false
		err := c.Watch(ctx, c.name, interest, func(state State) {
			if !started {
				started = true
				first <- state
				return
			}
			select {
			case <-next.answered:
				own.send(notification{rpcVersion, "changed", state})
			case <-ctx.Done():
			}
		})
		if !started {
			failed <- err
		} else if !errors.Is(err, context.Canceled) { // A client that hears nothing more would show stale words for good.
			own.fail(err)
		}
	})
	select {
	case state := <-first:
		own.replace(next)
		return state, nil
	case err := <-failed:
		stop()
		return State{}, err
	}
}

func (c *call) unsubscribe(none) (none, error) {
	own, err := c.connection()
	if err == nil {
		own.replace(nil)
	}
	return none{}, err
}
