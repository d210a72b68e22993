package proposal

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"git-ws/gitstore"
	"git-ws/review"
)

const longestPath = 1024

// clientSettings are the files and directories through which an agent could give itself rights.
var clientSettings = []string{".claude", ".claude.json", ".mcp.json", ".codex", ".copilot", ".gemini", ".opencode", "opencode.json", "opencode.jsonc", ".git-ws", ".cursor"}

// nestedSettings are more of them, in directories that hold other things too.
var nestedSettings = []string{".github/copilot", ".github/extensions", ".github/hooks", ".github/mcp.json", ".vscode/mcp.json"}

func isClientSetting(parts []string) bool {
	for i, part := range parts {
		if slices.Contains(clientSettings, gitstore.FoldName(part)) ||
			i > 0 && slices.Contains(nestedSettings, gitstore.FoldName(parts[i-1])+"/"+gitstore.FoldName(part)) {
			return true
		}
	}
	return false
}

// Instructs reports whether agents take their instructions from a file.
func Instructs(name string) bool {
	return slices.Contains([]string{"agents.md", "agents.override.md", "claude.md", "claude.local.md", "gemini.md", "skill.md"}, gitstore.FoldName(path.Base(name)))
}

// allowed returns a path from the top of the tree, if a proposal may change what is there.
func (t Tree) allowed(given string) (string, error) {
	name := strings.TrimPrefix(filepath.ToSlash(given), filepath.ToSlash(t.Git.Top())+"/")
	parts := strings.FieldsFunc(name, func(r rune) bool { return r == '/' || r == '\\' })
	switch {
	case path.Clean(name) == ".":
		return "", faultf("No file is named.")
	case len(name) > longestPath || !utf8.ValidString(name) || strings.ContainsFunc(name, unicode.IsControl):
		return "", faultf("%.100q cannot name a file.", given)
	case slices.Contains(parts, ".."):
		return "", faultf("%q has a \"..\"; give the path from the top of the repository.", given)
	case !filepath.IsLocal(name):
		return "", faultf("%q is outside the repository.", given)
	}
	name = path.Clean(name)
	if strings.HasPrefix(filepath.Join(t.Git.Top(), name)+string(filepath.Separator), t.Git.CommonDir()+string(filepath.Separator)) ||
		gitstore.IsUnderDotGit(name) {
		return "", faultf("%q is among git's own files.", given)
	}
	if review.IsFieldPart(name) {
		return "", faultf("%q names fields in a patch, and no file. Use the actions %s and %s.", given, EditSchema, EditNote)
	}
	if isClientSetting(parts) {
		return "", faultf("%q holds an agent client's settings, which only the user changes.", given)
	}
	if t.Denied != nil && t.Denied(name) {
		return "", faultf("A rule of the user's keeps %q from you.", given)
	}
	if !t.Dotfiles && slices.ContainsFunc(parts, func(part string) bool { return strings.HasPrefix(gitstore.FoldName(part), ".") }) {
		return "", faultf("%q is a dot-file; the user can allow those with git config ws.proposeDotfiles true.", given)
	}
	return name, nil
}

func (t Tree) checkIgnored(names []string) error {
	ignored, err := t.Git.Ignored(names...)
	if err != nil {
		return err
	}
	var faults []string
	for _, name := range names {
		if ignored[name] {
			faults = append(faults, fmt.Sprintf("Git ignores %q, and a proposal gets pushed with its workspace.", name))
		}
	}
	if len(faults) > 0 {
		return &FaultError{faults}
	}
	return nil
}

// checkFilters refuses a file whose stored form may be encrypted, scrubbed or kept elsewhere. A patch would quote it as it is on disk.
func (t Tree) checkFilters(names []string) error {
	filters, err := t.Git.Filters(names...)
	for _, name := range names {
		if filter := filters[name]; filter != "" {
			return faultf("Git stores %q through the filter %q, and a proposal gets pushed with its workspace.", name, filter)
		}
	}
	return err
}
