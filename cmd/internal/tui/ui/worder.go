package ui

import "git-ws/cmd/internal/tui/keys"

// Worder is a [View] in which what some keys do depends on what is under the cursor.
type Worder interface {
	// Word is the footer's word for an action just now, or "" for the usual one.
	Word(keys.Action) string
}
