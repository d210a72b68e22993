package run

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"time"

	"git-ws/hooks"
	"git-ws/review"
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

const (
	// Changes that follow each other within lull make one prompt, unless they go on for longestLull.
	lull        = 12 * time.Millisecond
	longestLull = 500 * time.Millisecond

	// The pause after a rate limit doubles from the first to the longest.
	firstPause   = 2 * time.Second
	longestPause = 15 * time.Minute
)

// serve gives the agent a turn whenever something is the writer's.
func (s *session) serve(ctx context.Context) error {
	s.isOpen = true
	var last ending
	pause := firstPause
	for {
		text, err := last.next, error(nil)
		if last.rateLimit != "" {
			text, err = s.waitOutLimit(ctx, last.rateLimit, pause)
			pause = min(2*pause, longestPause)
		} else {
			pause = firstPause
		}
		if text == "" && err == nil {
			text, err = s.awaitWork(ctx, last.stalled)
		}
		if err == nil {
			last, err = s.takeTurn(ctx, text)
		}
		if err != nil {
			return err
		}
	}
}

// awaitWork returns the next prompt. Stalled says why the writer rests with work left, if it does.
func (s *session) awaitWork(ctx context.Context, stalled string) (string, error) {
	if text, err := s.wakeUp(writers.BetweenTurns.IsDue); text != "" || err != nil {
		return text, err
	}
	if s.Once && stalled != "" {
		return "", errors.New(stalled)
	}
	if err := s.report(writers.Idle, stalled); err != nil {
		return "", err
	}
	s.stalled, s.missing = stalled, ""
	var seen review.Marks
	var settled <-chan time.Time
	var latest time.Time
	for s.changed.Raise(); ; {
		if elapsed, err := s.idle(ctx, settled); err != nil {
			return "", err
		} else if elapsed {
			if text, err := s.wakeUp(writers.BetweenTurns.IsDue); text != "" || err != nil {
				s.alarm = ""
				return text, err
			}
			settled = nil
		}
		writerView, due, err := s.lookForWork()
		if err != nil {
			return "", err
		}
		if !due {
			continue
		}
		if settled == nil {
			latest = time.Now().Add(longestLull)
		}
		if marks := writerView.Marks(); settled == nil || !maps.Equal(marks, seen) {
			seen, settled = marks, time.After(min(lull, time.Until(latest)))
		}
	}
}

func (s *session) lookForWork() (_ review.WriterView, due bool, _ error) {
	_, writerView, found, err := s.peek((*writers.Writer).PeekAndPrune)
	switch {
	case !found:
		return writerView, false, err
	case writers.BetweenTurns.IsDue(writerView):
		return writerView, true, nil
	}
	return writerView, false, s.keepWaiting(writerView)
}

// keepWaiting is for a writer with nothing to hear. With Once, it ends the run unless a delegate will bring something.
func (s *session) keepWaiting(writerView review.WriterView) error {
	coming, missing := s.startDelegates(writerView)
	switch {
	case missing != s.missing:
		// Look again before giving up: the delegate may have finished and gone since the workspace was read.
		s.missing = missing
		s.changed.Raise()
		return s.report(writers.Idle, cmp.Or(missing, s.stalled))
	case !s.Once || coming:
		return nil
	case missing != "":
		return errors.New(missing)
	}
	return errDone
}

// peek reads the writer's view. It finds none in the middle of a rename or a deletion, after which the session is bound anew.
func (s *session) peek(read func(*writers.Writer) (review.WriterView, error)) (_ *writers.Writer, _ review.WriterView, found bool, _ error) {
	writer, err := s.writer()
	if err != nil {
		return nil, review.WriterView{}, false, err
	}
	writerView, err := read(writer)
	if _, unknown := errors.AsType[*workspace.UnknownError](err); unknown {
		return nil, review.WriterView{}, false, nil
	}
	if err == nil {
		err = s.checkRules(writerView.Workspace)
	}
	return writer, writerView, err == nil, err
}

func (s *session) wakeUp(due func(review.WriterView) bool) (text string, err error) {
	err = s.steer(func(steering hooks.Steering) (err error) {
		text, err = steering.WakeUp(due)
		return err
	})
	return text, err
}

// waitOutLimit waits out a rate limit, or until the user nudges, and returns the prompt to try again with, if work is left.
func (s *session) waitOutLimit(ctx context.Context, words string, pause time.Duration) (string, error) {
	if err := s.pauseForLimit(ctx, words, pause); err != nil {
		return "", err
	}
	return s.wakeUp(writers.AfterRateLimit.IsDue)
}

// pauseForLimit tells the user of a rate limit, and waits until the pause is over or a nudge comes.
func (s *session) pauseForLimit(ctx context.Context, words string, pause time.Duration) error {
	trouble := fmt.Sprintf("%s; trying again at %s", words, time.Now().Add(pause).Format(time.TimeOnly))
	if err := s.report(writers.RateLimited, trouble); err != nil {
		return err
	}
	for over := time.After(pause); ; {
		if elapsed, err := s.idle(ctx, over); elapsed || err != nil {
			return err
		}
		_, writerView, found, err := s.peek((*writers.Writer).Peek)
		if err != nil {
			return err
		}
		// Only a prompt uses a nudge up. Before the first, one nudge would end every pause.
		if found && writers.Occupied.IsDue(writerView) && (s.isOpen || !s.nudgeSpent) {
			s.nudgeSpent = true
			return nil
		}
	}
}

// idle waits between turns, until something may have changed or the timer has elapsed.
func (s *session) idle(ctx context.Context, timer <-chan time.Time) (elapsed bool, _ error) {
	for {
		select {
		case <-timer:
			return true, nil
		case <-s.changed:
			return false, nil
		case <-s.link.updates:
		case asked := <-s.link.requests:
			asked.answer <- cancelled()
		case err := <-s.link.broken:
			return false, crashError{err}
		case <-ctx.Done():
			return false, context.Cause(ctx)
		}
	}
}
