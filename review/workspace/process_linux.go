package workspace

import (
	"bytes"
	"fmt"
	"os"
)

// DescribeProcess gives the name and the parent of a process.
func DescribeProcess(pid int) (name string, parent int, err error) {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	if err != nil {
		return "", 0, err
	}
	// The line is "PID (NAME) STATE PARENT ...", and a name may hold any character.
	start, end := bytes.IndexByte(stat, '(')+1, bytes.LastIndexByte(stat, ')')
	var state rune
	if _, err := fmt.Sscanf(string(stat[max(end, 0):]), ") %c %d", &state, &parent); err != nil {
		return "", 0, fmt.Errorf("read the parent of process %d: %w", pid, err)
	}
	return string(stat[start:end]), parent, nil
}
