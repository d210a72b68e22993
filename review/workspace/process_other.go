//go:build !linux && !darwin

package workspace

// describeProcess knows no ancestors here, so sessions are joined by their tool calls alone.
func describeProcess(int) (name string, parent int, err error) { return "", 0, nil }
