package ui

import "time"

// reactionTime is how long before a key something must have shown, for the user to have seen it.
const reactionTime = 500 * time.Millisecond

// VisibleLongEnough reports whether the user can have seen what came on screen at a time. The zero time is never.
func VisibleLongEnough(shown time.Time) bool {
	return !shown.IsZero() && time.Since(shown) > reactionTime
}
