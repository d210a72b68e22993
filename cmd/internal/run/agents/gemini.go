package agents

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"syscall"

	"github.com/coder/acp-go-sdk"
	"github.com/pelletier/go-toml/v2"

	"git-ws/hooks/toolcall"
)

// geminiPolicy has Gemini CLI ask about all but the tools with which it only thinks. Without a pattern, it would
// still run the commands that it holds safe. A sub-agent's calls reach no client, so there is none.
const geminiPolicy = `[[rule]]
toolName = "*"
argsPattern = "."
decision = "ask_user"
priority = 0

[[rule]]
toolName = ["update_topic", "write_todos"]
decision = "allow"
priority = 1

[[rule]]
toolName = "invoke_agent"
decision = "deny"
priority = 999
`

// geminiGate has Gemini CLI, which runs no hook around a tool under the protocol, ask about every call.
// That takes a policy that outranks what the user has allowed, so it is given only under a deny rule.
func geminiGate(start Start) (Gate, error) {
	if !start.Denies {
		return Gate{Method: OnDemand}, nil
	}
	userHome, err := os.UserHomeDir()
	if err != nil {
		return Gate{}, err
	}
	home := filepath.Join(cmp.Or(os.Getenv("GEMINI_CLI_HOME"), userHome), ".gemini")
	if gap, err := geminiGap(start, home); gap != "" || err != nil {
		return Gate{Gap: gap}, err
	}
	asksToRead, err := carryPolicies(home, start.Scratch)
	if err != nil {
		return Gate{}, err
	}
	gate := Gate{Method: Asking, Unseen: toolcall.Glob, Args: []string{"--admin-policy", start.Scratch}}
	if !asksToRead {
		gate.Routine = isPlainLook
	}
	return gate, os.WriteFile(filepath.Join(start.Scratch, "git-ws.toml"), []byte(geminiPolicy), 0o600)
}

// geminiGap says why our policy would be ignored, or would void one that cannot be carried over. It is "" if neither.
func geminiGap(start Start, home string) (string, error) {
	system := "/etc/gemini-cli"
	if runtime.GOOS == "darwin" {
		system = "/Library/Application Support/GeminiCli"
	}
	switch managed, err := filesIn(filepath.Join(system, "policies"), ".toml"); {
	case start.Custom:
		return "a command of your own cannot be given the policy that makes it ask", nil
	case strings.Contains(start.Scratch, ","):
		return "it cannot be given a policy while TMPDIR has a comma", nil
	case len(managed) > 0 || err != nil:
		return "it takes no policy from git-ws beside those in " + system, err
	}
	for _, path := range []string{
		filepath.Join(home, "settings.json"),
		filepath.Join(start.Dir, ".gemini", "settings.json"),
		cmp.Or(os.Getenv("GEMINI_CLI_SYSTEM_SETTINGS_PATH"), filepath.Join(system, "settings.json")),
		cmp.Or(os.Getenv("GEMINI_CLI_SYSTEM_DEFAULTS_PATH"), filepath.Join(system, "system-defaults.json")),
	} {
		settings, err := os.ReadFile(path)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return "", err
		}
		for _, key := range []string{"policyPaths", "adminPolicyPaths", "confirmationRequired"} {
			if bytes.Contains(settings, []byte(`"`+key+`"`)) {
				return fmt.Sprintf("the policy that makes it ask would override %s in %s", key, path), nil
			}
		}
	}
	return "", nil
}

// carryPolicies copies the policies of the user and of extensions to where ours is, so that what they deny stays denied.
// AsksToRead means that one of them wants a prompt for some reading or searching.
func carryPolicies(home, dir string) (asksToRead bool, _ error) {
	extensions, err := filesIn(filepath.Join(home, "extensions"), "")
	if err != nil {
		return false, err
	}
	for i, owner := range append(extensions, home) {
		paths, err := filesIn(filepath.Join(owner, "policies"), ".toml")
		if err != nil {
			return false, err
		}
		for _, path := range paths {
			text, err := os.ReadFile(path)
			if err != nil {
				return false, err
			}
			carried, asks, err := carryPolicy(text)
			if err != nil {
				return false, fmt.Errorf("read Gemini CLI's policy %s: %w", path, err)
			}
			asksToRead = asksToRead || asks
			// A file each, since one that the client finds fault with is dropped whole.
			if err := os.WriteFile(filepath.Join(dir, fmt.Sprintf("%d-%s", i, filepath.Base(path))), carried, 0o600); err != nil {
				return false, err
			}
		}
	}
	return asksToRead, nil
}

// carryPolicy keeps a policy's rules in their order, above our last resort, and has them ask where they allowed.
func carryPolicy(text []byte) (carried []byte, asksToRead bool, _ error) {
	var policy struct {
		Rules []map[string]any `toml:"rule"` // Members that are not known here must be kept.
	}
	if err := toml.Unmarshal(text, &policy); err != nil {
		return nil, false, err
	}
	looks := regexp.MustCompile(`(^|[\[ ])(\*|read_\w+|glob|grep_search|search_file_content|list_directory|google_web_search)($|[\] ])`)
	for _, rule := range policy.Rules {
		if priority, given := rule["priority"].(int64); given {
			rule["priority"] = min(priority+2, 998)
		}
		if rule["decision"] == "deny" {
			continue
		}
		asksToRead = asksToRead || rule["decision"] == "ask_user" && rule["mcpName"] == nil && looks.MatchString(fmt.Sprint(rule["toolName"]))
		rule["decision"] = "ask_user"
		if rule["argsPattern"] == nil && rule["commandPrefix"] == nil && rule["commandRegex"] == nil {
			rule["argsPattern"] = "."
		}
	}
	carried, err := toml.Marshal(policy)
	return carried, asksToRead, err
}

// filesIn lists the paths in a directory that end so. There are none where there is no directory.
func filesIn(dir, suffix string) (paths []string, _ error) {
	if info, err := os.Stat(dir); errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) || err == nil && !info.IsDir() {
		return nil, nil
	}
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), suffix) {
			paths = append(paths, filepath.Join(dir, entry.Name()))
		}
	}
	return paths, err
}

// isPlainLook reports whether a call only reads or searches, and says in full where. A title's long path has its middle cut out.
func isPlainLook(r *Report) bool {
	_, place, _ := strings.Cut(r.title, " within ")
	return r.kind == acp.ToolKindRead && len(r.locations) > 0 || r.kind == acp.ToolKindSearch && !strings.Contains(place, "...")
}

// geminiSearch reads a search from its title, which is all that Gemini CLI says of it.
func geminiSearch(title string) (_ toolcall.Call, found bool) {
	if query, found := strings.CutPrefix(title, `Searching the web for: "`); found {
		return toolcall.Call{Tool: toolcall.WebSearch, Argument: strings.TrimSuffix(query, `"`)}, true
	}
	parts := regexp.MustCompile(`(?s)^'(.*)'(?: in (.+?))?(?: within (.+)| across all workspace directories)?$`).FindStringSubmatch(title)
	if parts == nil {
		return toolcall.Call{}, false
	}
	return toolcall.Grepping(parts[1], parts[3], parts[2]), true
}
