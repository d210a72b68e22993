package run

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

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
	r.gate, err = r.agent.Gate(agents.Start{
		GitWS: install.Command{r.Binary}, Dir: r.run.Dir, Scratch: scratch, Custom: r.run.Command != "", Denies: len(denyRules(ws)) > 0,
	})
	if err != nil {
		return err
	}
	atBest := r.gate
	atBest.Proof = ""
	return r.checkRulesWith(atBest, ws)
}

// confirmGate asks the agent, if it can say, whether its hook is in force.
func (s *session) confirmGate(ctx context.Context) error {
	if s.gate.Confirm == nil {
		return nil
	}
	confirmed, err := s.gate.Confirm(func(method string, params map[string]string) (json.RawMessage, error) {
		return call[json.RawMessage](ctx, s, method, params)
	})
	if confirmed || err != nil && !isRefusal(err) {
		return err
	}
	s.gate.Method = agents.Ungated
	return s.checkAcceptedRules()
}

// awaitGate gives the agent time to load its hook, if a rule depends on that.
func (s *session) awaitGate(ctx context.Context) error {
	ws, err := s.accepted()
	if err != nil {
		return err
	}
	for limit := time.Now().Add(min(serverLimit, s.silence)); ; {
		if err := s.checkRules(ws); err == nil || s.gate.Proof == "" || time.Now().After(limit) {
			return err
		}
		if _, err := s.idle(ctx, time.After(proofPace)); err != nil {
			return err
		}
	}
}

// checkLateProof ends a run whose agent has taken a prompt and has not run its hook, if a rule depends on that.
func (r *runner) checkLateProof() error {
	if r.gate.LateProof == "" {
		return nil
	}
	r.gate.Proof, r.gate.LateProof = r.gate.LateProof, ""
	return r.checkAcceptedRules()
}

func (r *runner) checkAcceptedRules() error {
	ws, err := r.accepted()
	if err != nil {
		return err
	}
	return r.checkRules(ws)
}

// checkRules fails if the agent, as it was started, could break a deny rule unseen, and the user has not allowed that.
func (r *runner) checkRules(ws *review.Workspace) error { return r.checkRulesWith(r.gate, ws) }

func (r *runner) checkRulesWith(gate agents.Gate, ws *review.Workspace) error {
	rules := denyRules(ws)
	if len(rules) > 0 && gate.Method == agents.OnDemand {
		return crashError{errors.New("there is now a deny rule, which the agent keeps only from its start")}
	}
	gap := gate.Gap
	if gate.Holds() {
		gap = fmt.Sprintf("its calls of %s cannot be checked", gate.Unseen)
		rules = slices.DeleteFunc(rules, func(rule review.Rule) bool {
			return gate.Unseen == "" || !strings.Contains(rule.Match, string(gate.Unseen))
		})
	}
	if len(rules) == 0 || r.AllowUngated {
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
		r.run.Profile.Name, rules[0].Match, gap, key)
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

func denyRules(ws *review.Workspace) []review.Rule {
	return slices.DeleteFunc(slices.Clone(ws.Rules()), func(rule review.Rule) bool { return rule.Kind != review.DenyRule })
}
