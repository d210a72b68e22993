package forge

import (
	"errors"
	"fmt"
	"strings"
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

// NoneOpen is the [ErrNoPullRequest] of [Forge.Find].
func NoneOpen(in, head Repository, branch string) error {
	if !head.Is(in) {
		branch += " of " + head.String()
	}
	return fmt.Errorf("%w is open in %s for the branch %s; open one, or give another's number", ErrNoPullRequest, in, branch)
}

// Quote makes one short line of what a server said, which may repeat the token. That goes first, since the cut could leave a part of it.
func Quote(host, said, token string) string {
	if token != "" {
		said = strings.ReplaceAll(said, token, "[token]")
	}
	return fmt.Sprintf("%s says %.300q", host, said)
}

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
