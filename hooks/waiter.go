package hooks

import (
	"context"
	"errors"
	"time"

	"git-ws/review"
	"git-ws/review/prompt"
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

// probeInterval is how often an [IdleProber] is asked about a turn that is under way.
const probeInterval = time.Second

// waiter waits for the user on behalf of one session, and wakes its writer.
type waiter struct {
	Hook
	session *writers.Session

	// fresh means that the session has just started, and may still count as told of what the last one was.
	fresh bool

	seen review.Marks // the writer's work, at the last look
	// busy means that a turn was under way at the last look, and idleSince is since when the client has denied that.
	busy      bool
	idleSince time.Time
	// untold is the writer's record from before the wake-up.
	untold review.Record
}

// wait returns the wake-up once it is due, or "" if the conversation ends first.
func (s *waiter) wait(ctx context.Context) (string, error) {
	watcher, err := writers.Watch(s.Repo)
	if err != nil {
		return "", err
	}
	defer watcher.Discard()
	for {
		// The client may have gone on to another, which has a waiter of its own.
		if conversation, err := s.session.Conversation(); err != nil || string(conversation) != s.Event.Conversation {
			return "", err
		}
		text, err := s.look(watcher)
		if text != "" || err != nil && !isTransient(err) {
			return text, err
		}
		if err := s.next(ctx, watcher); err != nil {
			return "", err
		}
	}
}

// isTransient reports whether an error is one to wait out: the user may yet bind the
// session, finish renaming its workspace, or repair that. The gate reports the last.
func isTransient(err error) bool {
	_, unknown := errors.AsType[*workspace.UnknownError](err)
	_, unreadable := errors.AsType[*workspace.UnreadableError](err)
	return unknown || unreadable || errors.Is(err, writers.ErrUnbound)
}

// next waits for a change, but no longer than probeInterval during a turn that could end with no event.
func (s *waiter) next(ctx context.Context, watcher *workspace.Watcher) error {
	if _, canProbe := s.Adapter.(IdleProber); !canProbe || !s.busy {
		return watcher.Next(ctx)
	}
	brief, cancel := context.WithTimeout(ctx, probeInterval)
	defer cancel()
	if err := watcher.Next(brief); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return nil
}

// look returns the wake-up, if it is due.
func (s *waiter) look(watcher *workspace.Watcher) (string, error) {
	s.busy = false
	writer, err := s.session.Writer()
	if err != nil {
		return "", err
	}
	if err := watcher.Follow(writer.Workspace); err != nil {
		return "", err
	}
	if err := s.begin(writer); err != nil {
		return "", err
	}
	if due, err := s.isDue(writer); !due {
		return "", err
	}
	steering := s.steering(writer)
	text, err := steering.WakeUp(func(view review.WriterView) bool {
		s.untold = view.Record.Clone()
		return writers.AtRest.IsDue(view) // A turn may have begun since, and heard it.
	})
	if err != nil || text == "" {
		return "", err
	}
	text, err = steering.Brief(text)
	return text, errors.Join(err, s.session.SetActivity(writers.Busy))
}

// begin has a new, idle session told of all its work. The policy does that too,
// but misses a start that comes before the session's server is running.
func (s *waiter) begin(writer *writers.Writer) error {
	fresh := s.fresh
	if s.fresh = false; !fresh || writer.Activity() != writers.Idle {
		return nil
	}
	return writer.WithView(func(reader *prompt.Reader) error {
		reader.Record.Heard = nil
		return nil
	})
}

// takeBack undoes a wake-up that did not reach the writer, which then hears it with the next prompt.
func (s *waiter) takeBack() error {
	writer, err := s.session.Writer()
	if err != nil {
		return err
	}
	err = writer.WithView(func(reader *prompt.Reader) error {
		reader.Record.RollBack(s.untold)
		return nil
	})
	return errors.Join(err, s.session.LoseContext(), s.session.SetActivity(writers.Idle))
}

func (s *waiter) isDue(writer *writers.Writer) (bool, error) {
	writerView, err := writer.PeekAndPrune()
	if err != nil {
		return false, err
	}
	marks := writerView.Marks()
	userActed := writerView.Record.Nudged || marks.NewerThan(s.seen) && s.seen != nil
	s.seen = marks

	switch writer.Activity() {
	case writers.Idle:
		return writers.AtRest.IsDue(writerView), nil
	case writers.RateLimited:
		return writers.Occupied.IsDue(writerView), nil
	case writers.Waiting:
		return false, nil
	default:
		s.busy = true
		return s.probeTurn(writer, userActed && writerView.HasUnheard())
	}
}

// probeTurn detects a turn that the user has interrupted. The writer then stays stopped until the user's
// next act, so it is due only if there has just been one.
func (s *waiter) probeTurn(writer *writers.Writer, userActed bool) (due bool, _ error) {
	prober, canProbe := s.Adapter.(IdleProber)
	if !canProbe {
		return false, nil
	}
	idle, err := prober.IsIdle(s.Event)
	switch {
	case !idle:
		s.idleSince = time.Time{}
	case userActed:
		return true, nil
	case s.idleSince.IsZero():
		s.idleSince = time.Now() // The client's account may lag behind the start of a turn.
	case time.Since(s.idleSince) >= probeInterval:
		s.idleSince = time.Time{}
		return false, s.noteInterruption(writer)
	}
	return false, err
}

// noteInterruption has the writer rest. An act of the user's since the last look still wakes it.
func (s *waiter) noteInterruption(writer *writers.Writer) error {
	err := writer.WithView(func(reader *prompt.Reader) error {
		if !reader.Record.Nudged && !reader.Marks().NewerThan(s.seen) {
			Situation{Reader: *reader}.endTurn()
		}
		return nil
	})
	return errors.Join(err, s.session.SetActivity(writers.Idle))
}
