package run

import (
	"context"
	"errors"
	"fmt"

	"github.com/coder/acp-go-sdk"

	"git-ws/cmd/internal/run/agents"
	"git-ws/review/writers"
)

// failure says what an agent's refusal of a request means for the run. Other errors stay as they are.
func (s *session) failure(err error) error {
	if _, refused := errors.AsType[*acp.RequestError](err); !refused {
		return err
	}
	switch kind, words := agents.Explain(err); {
	case kind == agents.NoQuota:
		return fmt.Errorf("the agent's quota is used up (%s); see to its account, then start it again", words)
	case kind != agents.NoLogin:
		return crashError{fmt.Errorf("the agent failed: %s", words)}
	case s.agent.Login != "":
		return fmt.Errorf("the agent is not logged in (%s); run `%s`, then start it again", words, s.agent.Login)
	default:
		return fmt.Errorf("the agent is not logged in (%s); log in with its own command, then start it again", words)
	}
}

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

// giveUpConversation returns nil if a new conversation is to replace one that was not resumed, and otherwise the failure.
// One that the agent does not know goes at once. Not every agent says so by a code, so one that it fails on twice goes too.
func (s *session) giveUpConversation(failure error) error {
	_, refused := errors.AsType[*acp.RequestError](failure)
	_, crashed := errors.AsType[crashError](failure)
	kind, words := agents.Explain(failure)
	if !refused && !crashed || kind == agents.NoLogin || kind == agents.NoQuota {
		return failure
	}
	if kind != agents.Unknown && !s.resumeFailed {
		s.resumeFailed = true
		return failure
	}
	s.resumeFailed, s.run.Previous = false, ""
	if err := s.remark("its last conversation cannot be resumed, so a new one begins: %s", words); err != nil || refused {
		return err
	}
	return failure
}
