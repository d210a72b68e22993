package copilot

import (
	"errors"
	"path/filepath"

	"git-ws/hooks/install"
	"git-ws/hooks/toolcall"
)

// ForRun gives the files, all in one directory, and the arguments with which one start
// of Copilot CLI has our server, which works in dir, and has every call gated.
// The file proof is made with the first prompt, to show that hooks run.
func ForRun(gitWS install.Command, dir, scratch, proof string) (files []install.File, args []string, _ error) {
	gate := hooksFor(gitWS.With("hook", name, "--run"), preToolUse, postToolUse, postToolUseFailure, preCompact)
	gate.Hooks[userPromptSubmitted] = []hook{{Type: "command", Bash: install.Command{"touch", proof}.Shell()}}

	hooks, hooksErr := jsonFile(filepath.Join(scratch, "hooks.json"), gate)
	plugin, pluginErr := jsonFile(filepath.Join(scratch, "plugin.json"), map[string]string{"name": install.Program, "hooks": "hooks.json"})
	// The client drops a server that the protocol hands it.
	servers, serversErr := jsonFile(filepath.Join(scratch, "servers.json"), map[string]map[string]server{
		"mcpServers": {toolcall.ServerName: serverFor(gitWS.With("-C", dir, "mcp"))},
	})
	args = []string{"--plugin-dir=" + scratch, "--additional-mcp-config=@" + servers.File, "--allow-tool=" + toolcall.ServerName}
	return []install.File{hooks, plugin, servers}, args, errors.Join(hooksErr, pluginErr, serversErr)
}
