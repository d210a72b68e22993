package writers

import "git-ws/review"

// Occasion is a moment at which a writer could be spoken to.
type Occasion int

// The occasions.
const (
	// InWaitCall is while the writer has asked to wait for work.
	InWaitCall Occasion = iota
	// AtRest is after its turn has ended, in a session that the user started.
	AtRest
	// BetweenTurns is the same under a runner.
	BetweenTurns
	// Occupied is during a turn or a rate limit, which only the user's nudge cuts short.
	Occupied
	// AfterRateLimit is when the pause for a rate limit is over.
	AfterRateLimit
)

// IsDue reports whether there is reason to speak to a writer on the occasion.
func (o Occasion) IsDue(view review.WriterView) bool {
	if view.Record.Nudged {
		return true
	}
	switch o {
	case InWaitCall:
		_, news := view.News()
		return news || view.HasUnheard() || view.CanGoOn()
	case AtRest:
		return view.HasUnheard()
	case BetweenTurns: // A turn costs money, so news with no work waits for the next that has some.
		return view.HasUnheard() && len(view.Work()) > 0
	case AfterRateLimit:
		return len(view.Work()) > 0
	default:
		return false
	}
}
