package ui

import (
	"time"

	"git-ws/review"
	"git-ws/review/screen"
)

// ErrTooEarly refuses a key that came before there was time to see what it would act on.
const ErrTooEarly = Refusal("This has only just come on screen, so nothing was sent.")

// HoldKeys says that something has come under the cursor which the user did not go to.
// Keys that act on it count only once there has been time to see it.
func (s *State) HoldKeys() { s.heldAt = s.Clock.Now() }

// ReleaseKeys ends a hold, after a change that the user made.
func (s *State) ReleaseKeys() { s.heldAt = time.Time{} }

// HoldsKeys reports whether a key would come too soon after [State.HoldKeys].
func (s *State) HoldsKeys() bool { return !s.heldAt.IsZero() && !s.Clock.VisibleLongEnough(s.heldAt) }

// WordsOf changes whenever a heading has new words to read.
func WordsOf(heading review.Heading) review.Digest {
	return heading.Digest() + screen.Newest(heading).Digest()
}

// NoteDrawn records that a heading's newest words are on screen.
func (s *State) NoteDrawn(heading review.Heading) {
	if s.drawn == nil {
		s.drawn = map[review.ID]review.Digest{}
	}
	s.drawn[heading.ID()] = WordsOf(heading)
}

// HasUndrawnWords reports whether a heading waits on the user with words that have not been on screen.
// A question that was never opened may be answered by its title, as in a diff, unless it has a result or is a teammate's.
func (s *State) HasUndrawnWords(heading review.Heading) bool {
	if heading.State().Turn() != review.UsersTurn && !heading.IsPending() {
		return false
	}
	if drawn, found := s.drawn[heading.ID()]; found {
		return drawn != WordsOf(heading)
	}
	return screen.Newest(heading).IsEntry() || heading.IsPending()
}
