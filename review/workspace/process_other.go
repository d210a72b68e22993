//go:build !linux && !darwin

package workspace

// DescribeProcess knows no ancestors here, so sessions are joined by their tool calls alone.
func DescribeProcess(int) (name string, parent int, err error) { return "", 0, nil }
