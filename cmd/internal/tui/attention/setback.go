package attention

import (
	"time"

	"git-ws/review"
	"git-ws/review/writers"
)

// Setback is a kind of trouble that a writer can be in. The zero value is none.
type Setback string

// The setbacks.
const (
	Limit   Setback = "limit"
	Failure Setback = "failure"
)

func setbackOf(writer writers.WriterStatus) Setback {
	switch {
	case writer.Activity == writers.RateLimited:
		return Limit
	case writer.Trouble != "":
		return Failure
	}
	return ""
}

// recovery is how long a writer must work on for a setback to be over. Each retry looks like work for a while.
const recovery = 5 * time.Minute

// episodes are the setbacks that the user knows of, so that one calls once however often its runner tries again.
type episodes map[review.WriterName]episode

type episode struct {
	Setback
	// retried is when the writer went back to work, or zero while it has not.
	retried time.Time
}

// lasting returns the setbacks that are not over.
func (e episodes) lasting(now time.Time) map[review.WriterName]Setback {
	setbacks := map[review.WriterName]Setback{}
	for name, each := range e {
		if each.retried.IsZero() || now.Sub(each.retried) < recovery {
			setbacks[name] = each.Setback
		}
	}
	return setbacks
}

// after returns the episodes as of a new status. One ends with its runner, or when its writer comes to rest.
func (e episodes) after(status writers.Status, now time.Time) episodes {
	next := episodes{}
	for _, writer := range status.Writers {
		known, isKnown := e[writer.Name]
		switch setback := setbackOf(writer); {
		case writer.Activity == writers.Gone:
		case setback != "":
			next[writer.Name] = episode{Setback: setback}
		case isKnown && !rests(writer):
			if known.retried.IsZero() {
				known.retried = now
			}
			next[writer.Name] = known
		}
	}
	return next
}
