package toolcall

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
)

// The kinds of protected access, apart from running a command.
const (
	touchesRef          = "reads or writes a workspace's ref directly"
	touchesState        = "reads or writes git-ws's local state directly"
	changesInstructions = "changes a writer's instructions"
	setsConfig          = "changes ws.* in git's config"
)

// ProtectedAccess reports whether the call bypasses the workspace's tools: whether it uses the
// ref, the local state or the settings directly, or runs a command that only the user may.
// The description completes "it ...", as in "runs git ws settle".
//
// It catches the usual ways in which an agent does that by mistake. It is no sandbox.
func (c Call) ProtectedAccess(site Site) (what string, found bool) {
	if len(site.Instructions) > 0 && slices.ContainsFunc(c.written(site), site.isInstructions) {
		return changesInstructions, true
	}
	paths := c.paths(site)
	switch c.Tool {
	case Glob:
		dir, _ := shift(paths)
		paths = append(paths, absolute(cmp.Or(dir, site.Dir), c.Argument))
	case Bash:
		script := c.script(site)
		for _, cmd := range script.commands {
			if what = cmd.protectedAccess(site); what != "" {
				return what, true
			}
		}
		paths = slices.Concat(paths, script.read, script.written)
	default:
	}
	what = firstProtected(paths, site.protectedAccess)
	return what, what != ""
}

// firstProtected returns the first protected access among the words, or "".
func firstProtected(words []string, protectedAccess func(string) string) string {
	for _, word := range words {
		if what := protectedAccess(word); what != "" {
			return what
		}
	}
	return ""
}

func (s Site) isInstructions(path string) bool {
	return slices.ContainsFunc(s.Instructions, func(file string) bool {
		_, found := within(file, path)
		return found
	})
}

// protectedAccess says what is wrong with using a path, or "".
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
		return userOnlyCommand(c.args)
	default:
		return firstProtected(c.files(), func(word string) string { return site.protectedAccess(c.path(word)) })
	}
}

// userOnlyCommand judges the arguments of git ws.
func userOnlyCommand(words []string) string {
	if args, isCheck := checkArguments(words); isCheck && !args.has("--forget") {
		return "" // What it runs is judged by itself.
	}
	args := parseArguments(words, "-C --directory -w --workspace")
	name, _ := shift(args.operands)
	asksForHelp := slices.ContainsFunc(words, wordSet("-h --help").has)
	if asksForHelp || name == "" && args.has("-v --version") || wordSet("help version status doctor demo diff").has(name) {
		return ""
	}
	return strings.TrimSpace("runs git ws " + name)
}
