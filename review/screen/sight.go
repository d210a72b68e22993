package screen

import (
	"slices"
	"time"

	"git-ws/review"
	"git-ws/review/workspace"
)

const (
	reactionKey     = "ws.reactionTime"
	defaultReaction = 500 // in milliseconds
)

// Clock says whether the user has had the time to notice something.
type Clock struct {
	Now func() time.Time
	// Reaction is how long before a key something must have come on screen.
	Reaction time.Duration
}

// NewClock returns the real clock, with the user's ws.reactionTime.
func NewClock(config workspace.Config) (Clock, error) {
	milliseconds, err := config.Count(reactionKey, defaultReaction)
	return Clock{Now: time.Now, Reaction: time.Duration(milliseconds) * time.Millisecond}, err
}

// VisibleLongEnough reports whether the user can have seen what came on screen at a time. The zero time is never.
func (c Clock) VisibleLongEnough(shown time.Time) bool {
	return !shown.IsZero() && c.Now().Sub(shown) >= c.Reaction
}

// Sight tracks which version of each heading has been on screen long enough for the user to have seen it.
// A copy keeps what was seen at that moment, for a prompt that opens.
type Sight struct {
	Clock
	shown *review.Workspace
	// recent are the changes that may have come too late to be noticed, oldest first.
	recent []change
}

type change struct {
	at     time.Time
	before *review.Workspace
	// own are the questions and facts that the user changed in it, and so knows about.
	own []review.ID
}

// Show notes that a workspace has come on screen. Own are the headings in it that the user has just changed.
func (s *Sight) Show(ws *review.Workspace, own ...review.ID) {
	if s.shown != nil {
		noted := change{at: s.Now(), before: s.shown}
		for _, id := range own {
			if heading, found := ws.Get(id); found {
				id = heading.Top().ID()
			}
			noted.own = append(noted.own, id)
		}
		s.recent = append(s.unnoticed(), noted)
	}
	s.shown = ws
}

func (s Sight) unnoticed() []change {
	return slices.DeleteFunc(slices.Clone(s.recent), func(c change) bool { return s.VisibleLongEnough(c.at) })
}

// Versions returns what the user has seen by now, for [action.Request.SeenAs]. A heading that has only just come has no version.
func (s Sight) Versions() func(review.ID) review.Digest {
	unnoticed := s.unnoticed()
	return func(id review.ID) review.Digest {
		seen, top := s.shown, id
		if heading, found := seen.Get(id); found {
			top = heading.Top().ID()
		}
		for _, change := range slices.Backward(unnoticed) {
			if slices.Contains(change.own, top) {
				break
			}
			seen = change.before
		}
		return seen.VersionOf(id)
	}
}
