package gitstore

import (
	"fmt"
	"strings"
)

// ValidBranchName reports whether git allows a branch to have the name.
func ValidBranchName(name string) bool {
	return name != "HEAD" && !strings.HasPrefix(name, "-") && validRefPath(name)
}

// validRefPath applies the rules of git check-ref-format to a part of a ref's name.
func validRefPath(path string) bool {
	forbidden := func(c rune) bool { return c <= ' ' || c == '\x7f' || strings.ContainsRune(`~^:?*[\`, c) }
	if strings.ContainsFunc(path, forbidden) || strings.HasSuffix(path, ".") ||
		strings.Contains(path, "..") || strings.Contains(path, "@{") {
		return false
	}
	for name := range strings.SplitSeq(path, "/") {
		if name == "" || strings.HasPrefix(name, ".") || strings.HasSuffix(name, ".lock") {
			return false
		}
	}
	return true
}

const headRef Ref = "HEAD"

func (ref Ref) check() error {
	if ref != headRef && (!strings.HasPrefix(string(ref), "refs/") || !validRefPath(string(ref))) {
		return fmt.Errorf("%q is not a valid name for a ref; see `git help check-ref-format`", ref)
	}
	return nil
}

// perWorktree reports whether each worktree has its own ref of this name.
func (ref Ref) perWorktree() bool {
	rest, underRefs := strings.CutPrefix(string(ref), "refs/")
	kind, _, _ := strings.Cut(rest, "/")
	return !underRefs || kind == "bisect" || kind == "worktree" || kind == "rewritten"
}
