package install

import "git-ws/hooks/toolcall"

// OpenFolder is what VS Code, and the editors made from it, replace with the folder that is open.
const OpenFolder = "${workspaceFolder}"

// StdioServer is our server as those editors list it, in the object named by key. GitWS calls git-ws.
func StdioServer(file, key string, gitWS Command) JSONValue {
	type server struct {
		Type    string   `json:"type"`
		Command string   `json:"command"`
		Args    []string `json:"args"`
	}
	serve := gitWS.With("mcp")
	return JSONValue{File: file, Path: []string{key, toolcall.ServerName}, Value: server{"stdio", serve.Program(), serve.Args()}}
}
