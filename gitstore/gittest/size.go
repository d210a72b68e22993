package gittest

import "os"

// Size is how large a reliability trial runs: small, unless GIT_WS_STRESS is set as make stress does.
func Size(small, full int) int {
	if os.Getenv("GIT_WS_STRESS") != "" {
		return full
	}
	return small
}
