package process

import (
	"bytes"
	"fmt"
	"os"
	"strconv"
	"strings"
)

func find(id int) (Process, error) {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", id))
	if err != nil {
		return Process{}, err
	}
	// The line is "PID (NAME) STATE PARENT ...", and a name may hold any character.
	start, end := bytes.IndexByte(stat, '(')+1, bytes.LastIndexByte(stat, ')')
	var state rune
	var parent int
	if _, err := fmt.Sscanf(string(stat[max(end, 0):]), ") %c %d", &state, &parent); err != nil {
		return Process{}, fmt.Errorf("read the parent of process %d: %w", id, err)
	}
	return Process{ID: id, Parent: parent, Name: string(stat[start:end])}, nil
}

// All returns every process.
func All() (all []Process, _ error) {
	entries, err := os.ReadDir("/proc")
	for _, entry := range entries {
		id, notProcess := strconv.Atoi(entry.Name())
		if notProcess != nil {
			continue
		}
		if process, ended := find(id); ended == nil {
			all = append(all, process)
		}
	}
	return all, err
}

// Words returns the words that the process was started with.
func (p Process) Words() ([]string, error) {
	line, err := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", p.ID))
	return strings.Split(string(line), "\x00"), err
}
