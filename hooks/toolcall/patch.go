package toolcall

import "strings"

// PatchedPaths returns every file that a call of apply_patch adds, changes, deletes or moves to.
// A header may be indented, so a line of context that looks like one counts too.
func PatchedPaths(patch string) (paths []string) {
	for line := range strings.Lines(patch) {
		header, path, _ := strings.Cut(strings.TrimSpace(line), ": ")
		switch header {
		case "*** Add File", "*** Update File", "*** Delete File", "*** Move to":
			paths = append(paths, path)
		}
	}
	return paths
}
