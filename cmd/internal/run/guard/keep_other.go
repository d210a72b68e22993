//go:build !linux && !darwin

package guard

import "errors"

// Keep needs process groups, and a way to list processes.
func Keep([]string) (Outcome, error) {
	return Outcome{Status: NotFound}, errors.New("git ws run works on Linux and macOS only")
}
