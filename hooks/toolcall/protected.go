package toolcall

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
)

// The ways to protected access, apart from running a command.
const (
	touchesRef   = "reads or writes a workspace's ref directly"
	touchesState = "reads or writes git-ws's local state directly"
	instructs    = "changes a writer's instructions"
	setsConfig   = "changes ws.* in git's config"
)

// ProtectedAccess reports whether the call goes behind the workspace's back: to its ref,
// its local state or its settings, or through a command that is the user's.
// What completes "it ...", as in "runs git ws settle".
//
// It knows the everyday spellings of an agent that drifts, and is no sandbox.
func (c Call) ProtectedAccess(site Site) (what string, found bool) {
	if len(site.Instructions) > 0 && slices.ContainsFunc(c.written(site), site.isInstructions) {
		return instructs, true
	}
	paths := c.paths(site)
	switch c.Tool {
	case Glob:
		dir, _ := shift(paths)
		paths = append(paths, absolute(cmp.Or(dir, site.Dir), c.Argument))
	case Bash:
		script := parseShell(c.Argument, site)
		for _, cmd := range script.commands {
			if what = cmd.protectedAccess(site); what != "" {
				return what, true
			}
		}
		paths = slices.Concat(paths, script.read, script.written)
	default:
	}
	what = firstOf(paths, site.protectedAccess)
	return what, what != ""
}

// firstOf returns the first protected access among the words, or "".
func firstOf(words []string, protectedAccess func(string) string) string {
	for _, word := range words {
		if what := protectedAccess(word); what != "" {
			return what
		}
	}
	return ""
}

func (s Site) isInstructions(path string) bool {
	return slices.ContainsFunc(s.Instructions, func(file string) bool {
		relative, found := within(file, path)
		return found && relative == "."
	})
}

// protected access says what is wrong with using a path, or "".
func (s Site) protectedAccess(path string) string {
	slashed := filepath.ToSlash(path) + "/"
	usersState := filepath.ToSlash(filepath.Join(stateHome(), "git-ws")) + "/"
	if strings.HasPrefix(slashed, usersState) || strings.Contains(slashed, "/.local/state/git-ws/") {
		return touchesState
	}
	if !strings.Contains(slashed, "/ws/") && !strings.Contains(slashed, "/refs/workspace") {
		return "" // Most words end here, with no look at the disk.
	}
	switch relative, inGit := within(s.CommonDir, path); {
	case inGit && strings.HasPrefix(relative+"/", "ws/"):
		return touchesState
	case inGit && isWorkspaceRef(strings.TrimPrefix(relative, "logs/")):
		return touchesRef
	default:
		return ""
	}
}

func isWorkspaceRef(name string) bool {
	rest, found := strings.CutPrefix(name, "refs/workspace")
	return found && (strings.HasPrefix(rest+"/", "s/") || strings.HasPrefix(rest, "-") || strings.HasPrefix(strings.TrimPrefix(rest, "s"), "*"))
}

func (c command) protectedAccess(site Site) string {
	switch {
	case c.wraps:
		return ""
	case c.program == "git":
		return c.protectedGitAccess()
	case c.program == "git-ws" || c.program == "git-ws--serve":
		return usersCommand(c.args)
	default:
		return firstOf(c.files(), func(word string) string { return site.protectedAccess(c.path(word)) })
	}
}

// usersCommand judges the arguments of git ws.
func usersCommand(words []string) string {
	args := parseArguments(words, "-C --directory -w --workspace")
	name, _ := shift(args.operands)
	asksForHelp := slices.ContainsFunc(words, names("-h --help").has)
	if asksForHelp || name == "" && args.has("-v --version") || names("help version status doctor demo diff").has(name) {
		return ""
	}
	return strings.TrimSpace("runs git ws " + name)
}
