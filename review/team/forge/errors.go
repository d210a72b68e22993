package forge

import (
	"errors"
	"time"
)

// The ways in which an exchange with any forge fails. Wrap them with what the forge said.
var (
	// ErrNoToken means that none was found, or that the forge does not know it.
	ErrNoToken = errors.New("no valid token")
	// ErrNoRights means that the forge knows the token, and does not let it do this.
	ErrNoRights = errors.New("the token lacks the rights")
	// ErrNoPullRequest means that there is none, or none that the token may see.
	ErrNoPullRequest = errors.New("no pull request")
	// ErrUnavailable means that the forge failed or did not answer. It may have done what was asked.
	ErrUnavailable = errors.New("the forge is unavailable")
)

// RateLimitError means that the forge takes no more requests for now.
type RateLimitError struct {
	// Until is zero if the forge did not say.
	Until time.Time
}

func (e *RateLimitError) Error() string {
	if e.Until.IsZero() {
		return "the forge's rate limit is reached; try again in a few minutes"
	}
	return "the forge's rate limit is reached; try again after " + e.Until.Local().Format("15:04:05")
}
