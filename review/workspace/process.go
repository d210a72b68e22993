package workspace

import (
	"os"
	"slices"

	"git-ws/review/workspace/internal/local"
)

// clientProcess is the nearest ancestor of this process that is not a shell or
// git: the agent's client, for its hooks and its MCP server alike.
func clientProcess() (int, error) {
	wrappers := []string{"sh", "bash", "dash", "zsh", "fish", "ksh", "env", "git", "git-ws"}
	for pid := os.Getppid(); ; {
		name, parent, err := DescribeProcess(pid)
		if err != nil || parent <= 1 || !slices.Contains(wrappers, name) {
			return pid, local.UnlessMissing(err)
		}
		pid = parent
	}
}
