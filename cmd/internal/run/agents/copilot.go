package agents

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"git-ws/hooks/copilot"
)

var disablesHooks = pattern(`"disableAllHooks"\s*:\s*true`)

// copilotGate gives Copilot CLI a plug-in with our hooks.
func copilotGate(start Start) (Gate, error) {
	if start.Custom {
		return Gate{Gap: "a command of your own cannot be given the hooks that gate it"}, nil
	}
	gate := Gate{Method: Hooked, LateProof: start.proof(), Gap: "it has not run the hooks that it was given, as when a policy allows only managed ones"}
	files, args, err := copilot.ForRun(start.GitWS, start.Dir, start.Scratch, gate.LateProof)
	for _, file := range files {
		err = errors.Join(err, os.WriteFile(file.File, []byte(file.Content), 0o600))
	}
	if err != nil {
		return Gate{}, err
	}
	gate.Args = args
	// No hook runs before the first prompt, so the settings that are known to stop them are read here.
	for _, name := range []string{".github/copilot/settings.json", ".github/copilot/settings.local.json", ".claude/settings.json", ".claude/settings.local.json"} {
		settings, err := os.ReadFile(filepath.Join(start.Dir, name))
		if err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, syscall.ENOTDIR) {
			return Gate{}, err
		}
		if disablesHooks().Match(settings) {
			return Gate{Args: args, Gap: name + " has disableAllHooks"}, nil
		}
	}
	return gate, nil
}
