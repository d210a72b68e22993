package run

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/coder/acp-go-sdk"

	"git-ws/cmd/internal/run/agents"
	"git-ws/hooks"
	"git-ws/review"
	"git-ws/review/writers"
)

// cancelLimit is how long an agent may take to end a turn that was cancelled.
const cancelLimit = 10 * time.Second

// turn is one prompt, up to the agent's reply.
type turn struct {
	*session
	transcript
	watcher hooks.TurnWatcher
	calls   map[acp.ToolCallId]*toolCall
	// asking are the permission requests, of which the user has the first.
	asking []*request

	// held is the question that the writer is on, and since is when that last changed.
	held  review.ID
	since time.Time

	cut hooks.Interruption
	// overdue fires when the agent has been silent, or deaf to a cancel, for too long.
	overdue *time.Timer
	// unasked fires when a call has been running for so long that no request for it is to come.
	unasked <-chan time.Time
}

// ending is how a turn ended.
type ending struct {
	// next is the prompt that follows at once, if one does.
	next string
	// rateLimit has the agent's words for it. Stalled says why the writer rests with work left.
	rateLimit, stalled string
}

func (s *session) takeTurn(ctx context.Context, text string) (ending, error) {
	writer, err := s.writer()
	if err != nil {
		return ending{}, err
	}
	writerView, err := writer.Peek()
	if err == nil {
		err = s.checkRules(writerView.Workspace)
	}
	if err == nil {
		err = s.budget.spend(writerView.Workspace)
	}
	if err == nil {
		text, err = s.steering(writer).Brief(text)
	}
	if err = cmp.Or(err, s.report(writers.Busy, "")); err != nil {
		return ending{}, err
	}
	began := time.Now()
	t := &turn{session: s, calls: map[acp.ToolCallId]*toolCall{}, since: began, overdue: time.NewTimer(s.silence)}
	defer t.overdue.Stop()
	if err := s.log(writers.Output{Kind: writers.TurnBegan, Text: "turn begins with " + review.Count(len(writerView.Work()), "question")}); err != nil {
		return ending{}, err
	}
	reason, err := t.follow(ctx, text)

	if kind, words := agents.Explain(cmp.Or(err, errDone)); kind == agents.RateLimit {
		s.budget.refund()
		return ending{rateLimit: words}, errors.Join(t.close("rate-limited", time.Since(began)), t.rateLimited())
	} else if isRefusal(err) && t.cut != hooks.NoInterruption {
		err = nil // Some agents answer a cancel with an error.
	}
	if closeErr := t.close(t.describe(reason, err), time.Since(began)); err != nil || closeErr != nil {
		return ending{}, cmp.Or(closeErr, s.failure(err))
	}
	s.crashes = 0
	return t.whatFollows()
}

// follow sends the prompt, and deals with all that happens until the agent replies.
func (t *turn) follow(ctx context.Context, text string) (acp.StopReason, error) {
	err := ask(t.link, acp.AgentMethodSessionPrompt, acp.PromptRequest{SessionId: t.id, Prompt: []acp.ContentBlock{acp.TextBlock(text)}})
	err = cmp.Or(err, t.look())
	for err == nil {
		select {
		case reply := <-t.link.replies:
			response, err := result[acp.PromptResponse](reply)
			return response.StopReason, cmp.Or(err, t.failureInProse(), t.auditRunning())
		case update := <-t.link.updates:
			t.heard()
			err = t.hear(update)
		case asked := <-t.link.requests:
			err = t.ask(asked)
		case <-t.changed:
			err = t.look()
		case <-t.pause:
			err = t.flush()
		case <-t.unasked:
			err = t.auditRunning()
		case <-t.overdue.C:
			err = t.silent()
		case broken := <-t.link.broken:
			err = crashError{broken}
		case <-ctx.Done():
			err = context.Cause(ctx)
		}
	}
	return "", err
}

// look sees what the user, and the writer itself, have done.
func (t *turn) look() error {
	writer, writerView, found, err := t.peek((*writers.Writer).Peek)
	if !found {
		return err
	}
	var held review.ID
	if question, holds := writerView.Held(); holds {
		held = question.ID()
	}
	if t.cut == hooks.NoInterruption {
		reason, err := t.watcher.Look(writer, writerView)
		if isWorkspaceMoved(err) {
			return nil // The session's binding changes next, which brings another look.
		}
		if err = cmp.Or(err, t.interrupt(reason)); err != nil {
			return err
		}
	}
	if err := t.nowHolds(held); err != nil {
		return err
	}
	t.startDelegates(writerView) // One that is missing is reported once the writer rests.
	if err := t.reconsider(writer); !isWorkspaceMoved(err) {
		return err
	}
	return nil // The request stands until that next look.
}

// nowHolds counts the time towards each question that the writer has been on.
func (t *turn) nowHolds(held review.ID) error {
	if held == t.held {
		return nil
	}
	err := t.flush()
	if err == nil && t.held != "" {
		err = t.log(writers.Output{Kind: writers.Worked, Held: t.held, Took: time.Since(t.since)})
	}
	t.held, t.since = held, time.Now()
	return err
}

// interrupt cancels the turn, once.
func (t *turn) interrupt(reason hooks.Interruption) error {
	if reason == hooks.NoInterruption || t.cut != hooks.NoInterruption {
		return nil
	}
	t.cut = reason
	t.overdue.Reset(min(cancelLimit, t.silence))
	return cmp.Or(post(t.link, 0, acp.AgentMethodSessionCancel, acp.CancelNotification{SessionId: t.id}), t.dismissRequests())
}

func (t *turn) heard() {
	if t.cut == hooks.NoInterruption {
		t.overdue.Reset(t.silence)
	}
}

// silent gives up on an agent that has no reason to say nothing.
func (t *turn) silent() error {
	switch {
	case t.cut != hooks.NoInterruption:
		return crashError{errors.New("the agent did not end its turn when told to")}
	case len(t.asking) > 0 || t.isCalling():
		t.heard()
		return nil
	}
	return crashError{fmt.Errorf("the agent has been silent for %s (%s sets that)", t.silence, silenceKey)}
}

func (t *turn) describe(reason acp.StopReason, err error) string {
	switch {
	case err != nil:
		return "turn broken off"
	case t.cut != hooks.NoInterruption:
		return "turn cancelled: " + string(t.cut)
	case reason == acp.StopReasonEndTurn, reason == acp.StopReasonCancelled: // The latter is how Codex takes a denial.
		return "turn ends"
	}
	return "turn ends: " + string(reason)
}

// close writes the turn into the log and the stats.
func (t *turn) close(how string, took time.Duration) error {
	return errors.Join(t.dismissRequests(), t.flush(), t.nowHolds(""),
		t.log(writers.Output{Kind: writers.TurnEnded, Text: how, Took: took}), t.run.CountTurn(took))
}

func (t *turn) rateLimited() error {
	_, err := t.decide(hooks.Event{Kind: hooks.RateLimited})
	return errors.Join(err, t.run.LoseContext()) // The prompt that was refused may have had the briefing.
}

// whatFollows asks the policy what follows the turn.
func (t *turn) whatFollows() (ending, error) {
	if text, err := t.wakeUp(writers.Occupied.IsDue); text != "" || err != nil {
		return ending{next: text}, err
	}
	decision, err := t.decide(hooks.Event{Kind: hooks.Stopped, Prose: t.prose.String()})
	if err != nil || decision.Verdict == hooks.GoOn {
		return ending{next: decision.Text}, err
	}
	if decision.Stalled {
		return ending{stalled: decision.Notice}, nil
	}
	if decision.Notice != "" {
		err = t.remark("%s", decision.Notice)
	}
	return ending{}, err
}
