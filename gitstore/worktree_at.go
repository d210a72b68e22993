package gitstore

import "path/filepath"

// WorktreeAt returns the top of the innermost working tree that holds a path, among those that
// share the common directory. It is "" if none does. The path is absolute, and need not exist.
func WorktreeAt(commonDir, path string) string {
	for dir := filepath.Clean(path); ; dir = filepath.Dir(dir) {
		if dotGit := filepath.Join(dir, ".git"); exists(dotGit) && SameFile(commonDirOf(dotGit), commonDir) {
			if top, err := filepath.EvalSymlinks(dir); err == nil {
				return top
			}
		}
		if dir == filepath.Dir(dir) {
			return ""
		}
	}
}

func commonDirOf(dotGit string) string {
	gitDir, isPointer := followPointer(dotGit, "gitdir: ")
	if !isPointer {
		return dotGit
	}
	if common, isLinked := followPointer(filepath.Join(gitDir, "commondir"), ""); isLinked {
		return common
	}
	return gitDir
}
