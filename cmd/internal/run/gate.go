package run

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/coder/acp-go-sdk"

	"git-ws/cmd/internal/run/agents"
	"git-ws/hooks/install"
	"git-ws/review"
)

// proofPace is how often the runner looks for the sign that an agent has loaded its hook.
const proofPace = 20 * time.Millisecond

// prepareGate settles what the agent is about to be started with. It refuses a start that is bound to break a rule.
func (r *runner) prepareGate(scratch string) error {
	ws, err := r.accepted()
	if err != nil {
		return err
	}
	_, denies := firstDenyRule(ws)
	r.gate, err = r.agent.Gate(agents.Start{
		GitWS: install.Command{r.Binary}, Dir: r.run.Dir, Scratch: scratch, Custom: r.run.Command != "", Denies: denies,
	})
	if err != nil || r.gate.Method != agents.Ungated {
		return err
	}
	return r.keepRules(ws)
}

// confirmGate asks the agent, if it can say, whether its hook is in force.
func (s *session) confirmGate(ctx context.Context) error {
	if s.gate.Confirm == nil {
		return nil
	}
	confirmed, err := s.gate.Confirm(func(method string, params map[string]string) (json.RawMessage, error) {
		return call[json.RawMessage](ctx, s, method, params)
	})
	if _, refused := errors.AsType[*acp.RequestError](err); confirmed || err != nil && !refused {
		return err
	}
	s.gate.Method = agents.Ungated
	ws, err := s.accepted()
	if err != nil {
		return err
	}
	return s.keepRules(ws)
}

// awaitGate gives the agent time to load its hook, if a rule depends on that.
func (s *session) awaitGate(ctx context.Context) error {
	ws, err := s.accepted()
	if err != nil {
		return err
	}
	for limit := time.Now().Add(min(serverLimit, s.silence)); ; {
		if err := s.keepRules(ws); err == nil || s.gate.Proof == "" || time.Now().After(limit) {
			return err
		}
		if _, err := s.idle(ctx, time.After(proofPace)); err != nil {
			return err
		}
	}
}

// keepRules fails if the agent, as it was started, could break a deny rule unseen, and the user has not allowed that.
func (r *runner) keepRules(ws *review.Workspace) error {
	rule, denies := firstDenyRule(ws)
	switch {
	case !denies || r.gate.Holds():
		return nil
	case r.gate.Method == agents.OnDemand:
		return crashError{errors.New("there is now a deny rule, which the agent keeps only from its start")}
	case r.AllowUngated:
		return nil
	}
	config, err := r.Workspace.Repo().Config()
	if err != nil {
		return err
	}
	key := "ws.writer." + string(r.run.Profile.Name) + ".allowUngated"
	if allowed, err := config.Bool(key, false); allowed || err != nil {
		return err
	}
	return fmt.Errorf("%s cannot be held to the deny rule `%s`: %s. To run it all the same, pass --allow-ungated or run `git config %s true`",
		r.run.Profile.Name, rule.Match, r.gate.Gap, key)
}

// accepted is the workspace as the writer has it.
func (r *runner) accepted() (*review.Workspace, error) {
	writer, err := r.writer()
	if err != nil {
		return nil, err
	}
	writerView, err := writer.Peek()
	return writerView.Workspace, err
}

func firstDenyRule(ws *review.Workspace) (_ review.Rule, found bool) {
	rules := ws.Rules()
	if i := slices.IndexFunc(rules, func(rule review.Rule) bool { return rule.Kind == review.DenyRule }); i >= 0 {
		return rules[i], true
	}
	return review.Rule{}, false
}
