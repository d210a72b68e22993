package workspace

import (
	"context"
	"errors"
	"time"

	"git-ws/review"
	"git-ws/review/prompt"
)

// Wait returns the listing as soon as there is something for the session's
// writer to do or hear, or says that nothing came. It holds no lock while it waits.
func (s *Session) Wait(ctx context.Context, limit time.Duration) (text string, err error) {
	writer, err := s.Writer()
	if err != nil {
		return "", err
	}
	watcher, err := writer.Watch()
	if err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, watcher.Close(), s.countWait(-1)) }()
	if err := s.countWait(+1); err != nil {
		return "", err
	}

	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	for {
		if due, err := writer.isDue(); err != nil {
			return "", err
		} else if due {
			return writer.List()
		}
		switch err := watcher.Next(limited); {
		case ctx.Err() != nil:
			return "", ctx.Err()
		case limited.Err() != nil:
			return writer.look(func(prompt.Reader) (string, error) { return prompt.NothingCame(limit), nil })
		case err != nil:
			return "", err
		}
		// The user may have renamed or deleted the workspace.
		if writer, err = s.Writer(); err != nil {
			return "", err
		}
		if err := watcher.follow(writer.Workspace); err != nil {
			return "", err
		}
	}
}

// countWait keeps the session's activity right when several of its calls wait at once.
func (s *Session) countWait(by int) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.waits += by
	return s.update(func(state *sessionState) {
		if state.Activity = Busy; s.waits > 0 {
			state.Activity = Waiting
		}
	})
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
