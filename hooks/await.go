package hooks

import (
	"context"
	"errors"
	"time"

	"git-ws/review"
	"git-ws/review/workspace"
)

// serverStartLimit is how long after its client a session's server may start.
const serverStartLimit = 30 * time.Second

// Await waits for the user on behalf of a session, and wakes it. It returns the
// zero value at once if the session is not bound or another process waits for it,
// and later if it is unbound or ends.
func (h Hook) Await(ctx context.Context) (Exit, error) {
	waker, wakes := h.Adapter.(Waker)
	if !wakes || !waker.Wakeable(h.Event) {
		return Exit{}, nil
	}
	session, err := h.awaitServer(ctx)
	if session == nil {
		return Exit{}, err
	}
	if _, err := session.Writer(); err != nil {
		return Exit{}, unlessUnbound(err)
	}
	if claimed, err := session.ClaimWaking(); !claimed {
		return Exit{}, err
	}
	lifetime, cancel := session.Lifetime(ctx)
	defer cancel()

	watch := sleeper{waker: waker, event: h.Event, session: session}
	if err := session.Until(lifetime, watch.wakeIfDue); err != nil || watch.text == "" {
		return Exit{}, unlessUnbound(err)
	}
	return waker.Wake(ctx, h.Event, watch.text)
}

// awaitServer finds the event's session, whose server may be just starting.
func (h Hook) awaitServer(ctx context.Context) (*workspace.Session, error) {
	attachment, err := h.attach()
	if err != nil || attachment.Session != nil || !attachment.Expected || h.Event.Kind != Started && h.Event.Kind != Cleared {
		return attachment.Session, err
	}
	watcher, err := h.Repo.Watch()
	if err != nil {
		return nil, err
	}
	defer watcher.Discard()
	ctx, cancel := context.WithTimeout(ctx, serverStartLimit)
	defer cancel()
	for {
		if attachment, err = h.attach(); err != nil || attachment.Session != nil {
			return attachment.Session, err
		}
		if err := watcher.Next(ctx); ctx.Err() != nil {
			return nil, nil // No server came; the end of a turn tells the user so.
		} else if err != nil {
			return nil, err
		}
	}
}

// sleeper is a writer that is being waited for.
type sleeper struct {
	waker   Waker
	event   Event
	session *workspace.Session

	seen review.Marks // at the last look
	text string       // the wake-up, once it is due
}

// wakeIfDue reports whether the wait is over.
func (s *sleeper) wakeIfDue(writer *workspace.Writer) (bool, error) {
	if string(writer.Conversation()) != s.event.Conversation {
		return true, nil // The client has gone on to another, which has a waiter of its own.
	}
	if due, err := s.isDue(writer); !due {
		return false, err
	}
	steering := Steering{Writer: writer, Traits: s.waker.Traits()}
	text, err := steering.WakeUp(review.Desk.HasUnheard) // A turn may have begun since, and heard it.
	if err != nil || text == "" {
		return false, err
	}
	s.text, err = steering.Brief(text)
	return true, errors.Join(err, s.session.SetActivity(workspace.Busy))
}

func (s *sleeper) isDue(writer *workspace.Writer) (bool, error) {
	desk, err := writer.Peek()
	if _, unreadable := errors.AsType[*workspace.UnreadableError](err); unreadable {
		return false, nil // The gate reports it; it may yet be mended.
	} else if err != nil {
		return false, err
	}
	marks := desk.Marks()
	userActed := desk.Record.Nudged || s.seen != nil && marks.NewerThan(s.seen)
	s.seen = marks

	if len(marks) < len(desk.Record.Heard) { // Another writer has taken some, which is news again if it comes back.
		if err := writer.Tidy(); err != nil {
			return false, err
		}
	}

	switch activity := writer.Activity(); {
	case !desk.HasUnheard(), activity == workspace.Waiting:
		return false, nil
	case activity == workspace.Idle:
		return true, nil
	case activity == workspace.RateLimited:
		return desk.Record.Nudged, nil
	case !userActed:
		return false, nil
	}
	// It looks busy, but an interrupted turn looks the same, and waits for just such an act.
	return s.waker.WasInterrupted(s.event)
}

// holdPermission stays while the user has a prompt, and withdraws the prompt if
// they go away, take the work away, or make a rule that answers it.
func (h Hook) holdPermission(ctx context.Context, session *workspace.Session) (decision Decision, err error) {
	if err := workspace.ExpectAway(); err != nil {
		return Decision{}, err
	}
	lifetime, cancel := session.Lifetime(ctx)
	defer cancel()
	err = session.Until(lifetime, func(writer *workspace.Writer) (_ bool, err error) {
		if writer.Activity() != workspace.NeedsPermission {
			return true, nil // The user has answered it.
		}
		decision, _, err = h.steering(writer).Decide(h.Event)
		return decision.Verdict != Pass, err
	})
	if err != nil || decision.Verdict == Pass {
		return Decision{}, unlessUnbound(err)
	}
	return decision, session.SetActivity(activityAfter(h.Event, decision))
}

func unlessUnbound(err error) error {
	if errors.Is(err, workspace.ErrUnbound) {
		return nil
	}
	return err
}
