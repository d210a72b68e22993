package opener

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"git-ws/review/workspace"
)

// Editor is the shell line with which git would edit a file.
type Editor string

// EditorOf finds a repository's.
func EditorOf(repo *workspace.Repo) (Editor, error) {
	line, err := repo.Editor()
	if err != nil {
		return "", fmt.Errorf("there is no editor (%w); set one with `git config --global core.editor`", err)
	}
	return Editor(line), nil
}

// Command opens a file, at a line unless that is 0.
func (e Editor) Command(path string, line int) *exec.Cmd {
	return exec.Command("sh", append([]string{"-c", string(e) + ` "$@"`, "sh"}, editorArguments(string(e), path, line)...)...)
}

// editorArguments open a file at a line, in the way of the editor that a shell's line starts.
func editorArguments(editor, path string, line int) []string {
	if line == 0 {
		return []string{path}
	}
	number := strconv.Itoa(line)
	for word := range strings.FieldsSeq(editor) {
		switch strings.TrimSuffix(filepath.Base(strings.Trim(word, `"'`)), ".exe") {
		case "code", "code-insiders", "codium", "cursor", "windsurf":
			return []string{"--goto", path + ":" + number}
		case "subl", "sublime_text", "zed", "hx", "helix":
			return []string{path + ":" + number}
		case "idea", "goland", "pycharm", "webstorm", "clion", "kate", "mate", "xed":
			return []string{"--line", number, path}
		}
	}
	return []string{"+" + number, path} // vi, Emacs, nano and most others
}
