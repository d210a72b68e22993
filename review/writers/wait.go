package writers

import (
	"cmp"
	"context"
	"errors"
	"time"

	"git-ws/review"
	"git-ws/review/internal/local"
	"git-ws/review/prompt"
	"git-ws/review/workspace"
)

// Wait returns the listing as soon as there is something for the session's
// writer to do or hear, or says that nothing came. It holds no lock while it waits.
func (s *Session) Wait(ctx context.Context, limit time.Duration) (string, error) {
	if s.ranOut.Swap(false) {
		state, err := s.state()
		if err != nil {
			return "", err
		}
		limit = max(limit, state.LongWait)
	}
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	// Calls take turns, since the system allows each user only so many watchers.
	// One whose time runs out first still looks once.
	select {
	case s.waiting <- struct{}{}:
		defer func() { <-s.waiting }()
	case <-limited.Done():
	}
	for {
		writer, err := s.Writer()
		if err != nil {
			return "", err
		}
		switch due, err := writer.endsWait(); {
		case err != nil:
			return "", err
		case due:
			return writer.respond(func(reader *prompt.Reader) (string, error) { return listing(reader.Terse()) })
		case writer.state.Run != nil:
			return writer.respond(func(*prompt.Reader) (string, error) { return prompt.NoNeedToWait, nil })
		case ctx.Err() != nil:
			return "", ctx.Err()
		case limited.Err() != nil:
			s.ranOut.Store(true)
			return writer.respond(func(reader *prompt.Reader) (string, error) { return reader.NothingCame(limit), nil })
		}
		if err := s.SetActivity(Waiting); err != nil {
			return "", err
		}
		if err = s.Until(limited, (*Writer).endsWait); limited.Err() != nil {
			err = nil
		}
		if err := cmp.Or(err, s.SetActivity(Busy), ctx.Err()); err != nil { // What a cancelled call read would count as heard.
			return "", err
		}
	}
}

// PeekAndPrune is [Writer.Peek] for a process that waits on a writer's behalf. It also removes from the
// record the questions that are no longer the writer's, so that one which comes back counts as new.
func (w *Writer) PeekAndPrune() (review.WriterView, error) {
	writerView, err := w.Peek()
	if err == nil && len(writerView.Marks()) < len(writerView.Record.Heard) {
		err = w.WithView(func(*prompt.Reader) error { return nil }) // WithView prunes the record, and saves it.
	}
	return writerView, err
}

func (w *Writer) endsWait() (bool, error) {
	view, err := w.Peek()
	return err == nil && InWaitCall.IsDue(view), err
}

// Until asks done at once, and again whenever the workspace or the local state
// changes, until it says yes. It fails with [ErrUnbound] if the session is unbound or ends.
func (s *Session) Until(ctx context.Context, done func(*Writer) (bool, error)) error {
	watcher, err := Watch(s.repo)
	if err != nil {
		return err
	}
	defer watcher.Discard()
	for {
		// The user may have renamed or deleted the workspace.
		writer, err := s.Writer()
		if err != nil {
			return err
		}
		if err := watcher.Follow(writer.Workspace); err != nil {
			return err
		}
		finished, err := done(writer)
		if _, gone := errors.AsType[*workspace.UnknownError](err); gone {
			finished, err = false, nil // A rename or a delete is half done, and the binding changes next.
		}
		if err != nil || finished {
			return err
		}
		if err := watcher.Next(ctx); err != nil {
			return err
		}
	}
}

// Lifetime returns a context that ends with the session's server, however that dies.
func (s *Session) Lifetime(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancelCause(ctx)
	go func() { cancel(cmp.Or(s.repo.State().AwaitRelease(s.id.serverLock()), ErrUnbound)) }()
	return ctx, func() { cancel(nil) }
}

// ClaimWaking makes this process, for the rest of its life, the one that wakes
// the session in its present conversation. It reports false if another is.
func (s *Session) ClaimWaking() (bool, error) {
	state, err := s.state()
	if err != nil {
		return false, err
	}
	if s.waking, err = s.repo.State().Lock(s.id.waiterLock(state.Conversation)); err != nil {
		return false, err
	}
	// Long enough to outlast someone who is only checking whether it is held.
	ctx, cancel := context.WithTimeout(context.Background(), 5*local.LockRetry)
	defer cancel()
	claimed, err := s.waking.TryLockContext(ctx, local.LockRetry)
	if errors.Is(err, context.DeadlineExceeded) {
		return false, nil
	}
	return claimed, err
}
