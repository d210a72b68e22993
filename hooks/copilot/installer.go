package copilot

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"git-ws/hooks/install"
	"git-ws/hooks/toolcall"
)

var (
	//go:embed skill.md
	skill string
	//go:embed extension.mjs
	extension string
)

// Installer is the [install.Hooked] for Copilot CLI.
type Installer struct{}

// Client implements [install.Installer].
func (Installer) Client() install.Client {
	return install.Client{Name: name, Title: "Copilot CLI", Program: name}
}

type server struct {
	Command string   `json:"command"`
	Args    []string `json:"args"`
	Timeout int64    `json:"timeout"`
}

func serverFor(serve install.Command) server {
	return server{Command: serve.Program(), Args: serve.Args(), Timeout: install.ToolTimeout.Milliseconds()}
}

// eventName is the client's name for an event.
type eventName string

const (
	sessionStart        eventName = "sessionStart"
	userPromptSubmitted eventName = "userPromptSubmitted"
	preToolUse          eventName = "preToolUse"
	permissionRequest   eventName = "permissionRequest"
	notification        eventName = "notification"
	postToolUse         eventName = "postToolUse"
	postToolUseFailure  eventName = "postToolUseFailure"
	preCompact          eventName = "preCompact"
	agentStop           eventName = "agentStop"
)

type hookFile struct {
	Version int                  `json:"version"`
	Hooks   map[eventName][]hook `json:"hooks"`
}

type hook struct {
	Type    string `json:"type"`
	Matcher string `json:"matcher,omitempty"`
	Bash    string `json:"bash"`
}

// hooksFor runs a command on the events. The client denies a call whose hook
// fails in any way, so a failure is turned into a line for the user.
func hooksFor(command install.Command, events ...eventName) hookFile {
	const onFailure = ` || echo '{"type":"progress","message":"git ws: its hook failed. Run git ws doctor."}'`
	file := hookFile{Version: 1, Hooks: map[eventName][]hook{}}
	for _, event := range events {
		file.Hooks[event] = []hook{{Type: "command", Bash: command.Shell() + onFailure}}
	}
	return file
}

// allowOurTools spares them their prompts, which the gate can do only for a shell line. The
// line checks the tool itself, since VS Code reads the same file and ignores matchers.
func allowOurTools() hook {
	const tools = toolcall.ServerName + "/[a-z_]+"
	return hook{Type: "command", Matcher: tools, Bash: `if grep -Eq '"toolName":"` + tools + `"'; then echo '{"behavior":"allow"}'; fi`}
}

func jsonFile(path string, value any) (install.File, error) {
	content, err := json.MarshalIndent(value, "", "  ")
	return install.File{File: path, Content: string(content) + "\n"}, err
}

// Plan implements [install.Installer]. The scopes Local and Project differ only in whether git sees the files.
func (Installer) Plan(scope install.Scope, target install.Target) (install.Plan, error) {
	dir := filepath.Join(target.Top, ".github")
	if scope == install.User {
		dir = cmp.Or(target.Getenv("COPILOT_HOME"), filepath.Join(target.Home, ".copilot"))
	}
	decide := target.Command.With("hook", name)
	all := hooksFor(decide, sessionStart, userPromptSubmitted, preToolUse, notification, postToolUse, postToolUseFailure, preCompact, agentStop)
	all.Hooks[permissionRequest] = []hook{allowOurTools()}

	hooks, hooksErr := jsonFile(filepath.Join(dir, "hooks", "git-ws.json"), all)
	serve, serveErr := serverEntry(scope, dir, target)
	words, wordsErr := json.Marshal(decide)
	return install.Plan{
		Entries: []install.Entry{
			serve,
			hooks,
			install.File{File: filepath.Join(dir, "skills", "ws", "SKILL.md"), Content: skill},
			install.File{File: filepath.Join(dir, "extensions", "git-ws", "extension.mjs"), Content: strings.Replace(extension, "GIT_WS_HOOK", string(words), 1)},
		},
		NextSteps: []string{
			"Start copilot, trust the folder if it asks, and type: /ws review this branch",
			"With copilot --experimental your answers wake it, so it need not wait for them in a call.",
		},
	}, errors.Join(hooksErr, serveErr, wordsErr)
}

// serverEntry puts the server where the client looks. It reads .github/mcp.json only if there is no .mcp.json.
func serverEntry(scope install.Scope, dir string, target install.Target) (install.JSONValue, error) {
	file, command := filepath.Join(dir, "mcp-config.json"), target.Command
	if scope != install.User {
		// Claude Code reads this one too, so the entry is no more than its own, and either will do for both.
		file, command = filepath.Join(target.Top, ".mcp.json"), install.Command{install.Program}
		if _, err := os.Stat(file); errors.Is(err, fs.ErrNotExist) {
			file, command = filepath.Join(dir, "mcp.json"), target.Command
		} else if err != nil {
			return install.JSONValue{}, err
		}
	}
	return install.JSONValue{File: file, Path: []string{"mcpServers", toolcall.ServerName}, Value: serverFor(command.With("mcp"))}, nil
}

// ShellPayload implements [install.Hooked].
func (Installer) ShellPayload(conversation, dir, line string) ([]byte, error) {
	input, err := json.Marshal(arguments{Command: line})
	if err != nil {
		return nil, err
	}
	return json.Marshal(payload{Session: conversation, Dir: dir, Tool: shellTool, Input: input})
}
