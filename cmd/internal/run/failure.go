package run

import (
	"errors"
	"fmt"

	"github.com/coder/acp-go-sdk"

	"git-ws/cmd/internal/run/agents"
)

// failure says what an agent's refusal of a request means for the run. Other errors stay as they are.
func (s *session) failure(err error) error {
	if !isRefusal(err) {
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

// giveUpConversation returns nil if a new conversation is to replace one that was not resumed, and otherwise the failure.
// One that the agent does not know goes at once. Not every agent says so by a code, so one that it fails on twice goes too.
func (s *session) giveUpConversation(failure error) error {
	refused := isRefusal(failure)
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

// isRefusal reports whether an error is the agent's own answer to a request.
func isRefusal(err error) bool {
	_, refused := errors.AsType[*acp.RequestError](err)
	return refused
}

// refusalOf words an agent's refusal of a setting, which no restart would cure.
func refusalOf(err error, format string, args ...any) error {
	if !isRefusal(err) {
		return err
	}
	_, words := agents.Explain(err)
	return fmt.Errorf("%s: %s", fmt.Sprintf(format, args...), words)
}
