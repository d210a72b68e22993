package run

import (
	"context"
	"fmt"
	"time"

	"git-ws/cmd/internal/run/agents"
	"git-ws/review/writers"
)

// call is [requestOnce], made again for as long as the agent is rate-limited.
func call[T any, P any](ctx context.Context, s *session, method string, params P) (T, error) {
	for pause := firstPause; ; pause = min(2*pause, longestPause) {
		value, err := requestOnce[T](ctx, s, method, params)
		if err == nil {
			return value, nil
		}
		kind, words := agents.Explain(err)
		if kind != agents.RateLimit {
			return value, err
		}
		if err := s.pauseForLimit(ctx, words, pause); err != nil {
			return value, err
		}
		if err := s.report(writers.Starting, ""); err != nil {
			return value, err
		}
	}
}

// requestOnce makes a request outside a turn, and waits for its reply.
func requestOnce[T any, P any](ctx context.Context, s *session, method string, params P) (value T, _ error) {
	limit := min(startLimit, s.silence)
	if err := ask(s.link, method, params); err != nil {
		return value, err
	}
	for overdue := time.After(limit); ; {
		select {
		case reply := <-s.link.replies:
			return result[T](reply)
		case <-overdue:
			return value, crashError{fmt.Errorf("the agent is silent: no answer to %s in %s", method, limit)}
		case <-s.changed:
			if _, err := s.writer(); err != nil {
				return value, err
			}
		case <-s.link.updates: // the replay of a conversation
		case asked := <-s.link.requests:
			asked.answer <- cancelled()
		case err := <-s.link.broken:
			return value, crashError{err}
		case <-ctx.Done():
			return value, context.Cause(ctx)
		}
	}
}
