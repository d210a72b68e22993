package toolcall

import (
	"os"
	"slices"
	"strings"
)

const (
	// takeRevisions are the subcommands of git whose operands may be refs.
	takeRevisions wordSet = "annotate archive blame branch bundle cat-file checkout cherry-pick describe diff diff-tree " +
		"fast-export for-each-ref format-patch grep log ls-remote ls-tree merge merge-base read-tree rebase reflog reset " +
		"restore rev-list rev-parse shortlog show show-ref switch symbolic-ref tag update-ref worktree"
	takeRefspecs wordSet = "fetch pull push"

	// textOptions take a value that is no revision.
	textOptions wordSet = "-S -G -e --grep --author --exclude --format --message"
	// revisionOptions take one that is.
	revisionOptions wordSet = "--glob --source"
)

func (c command) protectedGitAccess() string {
	sub, settings := c.git()
	switch {
	case sub.program == "ws" && userOnlyCommand(sub.args) != "":
		return userOnlyCommand(sub.args)
	case slices.ContainsFunc(settings, isOurSetting), sub.program == "config" && changesOurConfig(sub.args):
		return setsConfig
	case slices.ContainsFunc(sub.revisions(), sub.namesWorkspace):
		return touchesRef
	default:
		return ""
	}
}

func isOurSetting(key string) bool {
	section, _, _ := strings.Cut(key, ".")
	return strings.EqualFold(section, "ws")
}

// changesOurConfig judges the arguments of git config, in its old form and its new.
func changesOurConfig(words []string) bool {
	args := parseArguments(words, "-f --file --blob -t --type --default --comment --value")
	first, rest := shift(args.operands)
	switch {
	case first == "rename-section" || args.has("--rename-section"):
		return slices.ContainsFunc(args.operands, isOurSetting)
	case wordSet("set unset remove-section").has(first):
		key, _ := shift(rest)
		return isOurSetting(key)
	case args.has("--get --get-all --get-regexp"):
		return false
	default:
		return isOurSetting(first) && (len(rest) > 0 || args.has("--unset --unset-all --remove-section"))
	}
}

// revisions returns the words of a git subcommand that may be revisions.
func (c command) revisions() []string {
	words, valued := c.args, textOptions+" "+revisionOptions
	if end := slices.Index(words, "--"); end >= 0 {
		words = words[:end]
	}
	switch c.program {
	case "checkout", "switch", "worktree":
		valued += " -b -B -c -C" // A new branch may have any name.
	case "merge", "tag", "update-ref":
		valued += " -m"
	}
	args := parseArguments(words, valued)
	switch {
	case c.program == "grep":
		return args.withoutProgram("-e -f")
	case takeRefspecs.has(c.program):
		return strings.Split(strings.Join(args.operands, ":"), ":")
	case takeRevisions.has(c.program):
		return append(args.operands, args.values(revisionOptions)...)
	default:
		return nil
	}
}

// namesWorkspace reports whether a revision, or either end of a range, is a workspace.
func (c command) namesWorkspace(word string) bool {
	revision, _, hasPath := strings.Cut(c.expand(word), ":")
	for end := range strings.SplitSeq(revision, "..") {
		end = strings.TrimLeft(end, ".^+")
		if isWorkspaceRef(end) || strings.HasPrefix(end, "workspaces/") && (hasPath || !c.isFile(word)) {
			return true
		}
	}
	return false
}

// isFile tells the project's own workspaces/ from a revision as git does: by
// whether the word is a pattern, or a file that is there.
func (c command) isFile(word string) bool {
	_, err := os.Lstat(c.path(word))
	return err == nil || strings.ContainsAny(word, "*?[")
}
