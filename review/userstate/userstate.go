// Package userstate finds the directory for the state that a user's repositories share.
package userstate

import (
	"os"
	"path/filepath"
)

// Dir is git-ws under $XDG_STATE_HOME or, unless that is an absolute path, under ~/.local/state. It need not exist.
func Dir() (string, error) {
	if state := os.Getenv("XDG_STATE_HOME"); filepath.IsAbs(state) {
		return filepath.Join(state, "git-ws"), nil
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".local", "state", "git-ws"), err
}
