//go:build !linux && !darwin

package process

// find knows no ancestors here, so sessions are joined by their tool calls alone.
func find(id int) (Process, error) { return Process{ID: id}, nil }

// All knows of no process here.
func All() ([]Process, error) { return nil, nil }

// Words knows of none here.
func (Process) Words() ([]string, error) { return nil, nil }
