package hooks

import (
	"context"
	"errors"
	"time"

	"git-ws/review/writers"
)

// serverStartLimit is how long after its client a session's server may start.
const serverStartLimit = 30 * time.Second

// Await waits for the user on behalf of a session, bound or not, and wakes it. It returns
// the zero value at once if another process waits for it, and later if its conversation ends.
func (h Hook) Await(ctx context.Context) (Exit, error) {
	waker, wakes := h.Adapter.(Waker)
	if !wakes || !waker.Wakeable(h.Event) {
		return Exit{}, nil
	}
	h, _, err := h.withOwnBind()
	if err != nil {
		return Exit{}, err
	}
	session, err := h.awaitServer(ctx)
	if session == nil {
		return Exit{}, err
	}
	if claimed, err := session.ClaimWaking(); !claimed {
		return Exit{}, err
	}
	lifetime, cancel := session.Lifetime(ctx)
	defer cancel()

	sleeper := &waiter{Hook: h, session: session, fresh: h.Event.Kind == Started}
	text, err := sleeper.wait(lifetime)
	if err != nil || text == "" {
		return Exit{}, unlessUnbound(err)
	}
	exit, err := waker.Wake(ctx, h.Event, text)
	if err != nil {
		err = errors.Join(err, sleeper.takeBack())
	}
	return exit, err
}

// awaitServer finds the event's session, whose server may be just starting.
func (h Hook) awaitServer(ctx context.Context) (*writers.Session, error) {
	attachment, err := h.attach()
	if err != nil || attachment.Session != nil || h.Event.Kind != Started && h.Event.Kind != Cleared {
		return attachment.Session, err
	}
	watcher, err := writers.Watch(h.Repo)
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

// holdPermission stays while the user has a prompt, and withdraws the prompt if
// they go away, take the work away, make a rule that answers it, or decide on the plan that it is for.
func (h Hook) holdPermission(ctx context.Context, session *writers.Session, activity writers.Activity) (decision Decision, err error) {
	if err := writers.MakeAwayDir(); err != nil {
		return Decision{}, err
	}
	lifetime, cancel := session.Lifetime(ctx)
	defer cancel()
	err = session.Until(lifetime, func(writer *writers.Writer) (_ bool, err error) {
		if writer.Activity() != activity {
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
	if errors.Is(err, writers.ErrUnbound) {
		return nil
	}
	return err
}
