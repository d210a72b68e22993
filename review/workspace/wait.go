package workspace

import (
	"cmp"
	"context"
	"errors"
	"time"

	"git-ws/review"
	"git-ws/review/prompt"
)

// Wait returns the listing as soon as there is something for the session's
// writer to do or hear, or says that nothing came. It holds no lock while it waits.
func (s *Session) Wait(ctx context.Context, limit time.Duration) (string, error) {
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
		switch due, err := writer.isDue(); {
		case err != nil:
			return "", err
		case due:
			return writer.List()
		case ctx.Err() != nil:
			return "", ctx.Err()
		case limited.Err() != nil:
			return writer.look(func(prompt.Reader) (string, error) { return prompt.NothingCame(limit), nil })
		}
		if err := s.idle(limited, writer); err != nil {
			return "", err
		}
	}
}

// idle returns when the writer is due, or the context ends.
func (s *Session) idle(ctx context.Context, writer *Writer) (err error) {
	watcher, err := writer.Watch()
	if err != nil {
		return err
	}
	defer s.discard(watcher)
	defer func() { err = errors.Join(err, s.setActivity(Busy)) }()
	if err := s.setActivity(Waiting); err != nil {
		return err
	}
	for {
		// The user may have renamed or deleted the workspace.
		if writer, err = s.Writer(); err != nil {
			return err
		}
		if err := watcher.follow(writer.Workspace); err != nil {
			return err
		}
		if due, err := writer.isDue(); err != nil || due {
			return err
		}
		switch err := watcher.Next(ctx); {
		case ctx.Err() != nil:
			return nil
		case err != nil:
			return err
		}
	}
}

// discard closes a watcher in the background: Linux takes some 10 ms over it,
// which would delay every wake-up. [Session.Close] reports a failure.
func (s *Session) discard(watcher *Watcher) {
	s.discarding.Go(func() {
		err := watcher.Close()
		s.mutex.Lock()
		defer s.mutex.Unlock()
		s.discardErr = cmp.Or(s.discardErr, err)
	})
}

func (s *Session) setActivity(activity Activity) error {
	return s.update(func(state *sessionState) { state.Activity = activity })
}

// isDue reports whether the writer has work, news, or a nudge.
func (w *Writer) isDue() (bool, error) {
	user, err := w.repo.User()
	if err != nil {
		return false, err
	}
	snapshot, err := w.Read()
	if _, gone := errors.AsType[*UnknownError](err); gone {
		return false, nil // A rename or a delete is half done, and the session's binding changes next.
	} else if err != nil {
		return false, err
	}
	record, err := load[review.Record](w.repo.state, w.recordFile(w.name))
	desk := review.Desk{Workspace: snapshot.Workspace, Writer: review.Actor{Person: user, Writer: w.name}.Holder(), Record: &record}
	_, news := desk.News()
	return news || record.Nudged || len(desk.Work()) > 0, err
}
