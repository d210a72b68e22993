// Package process looks at the machine's other processes.
package process

import (
	"errors"
	"io/fs"
	"os"
	"slices"
)

// Process is one that was running when it was looked up.
type Process struct {
	ID, Parent int
	Name       string
}

// Client is the nearest ancestor of this process that is not a shell or
// git: the agent's client, for its hooks and its MCP server alike.
func Client() (Process, error) {
	wrappers := []string{"sh", "bash", "dash", "zsh", "fish", "ksh", "env", "git", "git-ws"}
	for id := os.Getppid(); ; {
		ancestor, err := find(id)
		if errors.Is(err, fs.ErrNotExist) {
			return Process{ID: id}, nil
		}
		if err != nil || ancestor.Parent <= 1 || !slices.Contains(wrappers, ancestor.Name) {
			return ancestor, err
		}
		id = ancestor.Parent
	}
}
