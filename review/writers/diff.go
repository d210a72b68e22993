package writers

import (
	"cmp"
	"path/filepath"

	"git-ws/review/code"
	"git-ws/review/prompt"
)

// ShowDiff returns one page of a diff, from page 1, and makes it the workspace's default diff.
func (w *Writer) ShowDiff(revspec string, paths []string, page int) (string, error) {
	diff, err := code.DiffOf(w.repo, revspec)
	if err != nil {
		return "", err
	}
	for _, path := range paths {
		// A writer copies relative paths from the diff itself, so those start at the top.
		if filepath.IsLocal(path) {
			path = filepath.Join(cmp.Or(w.repo.Top(), w.repo.Dir()), path)
		}
		if path, err = w.repo.FromTop(path); err != nil {
			return "", err
		}
		diff.Paths = append(diff.Paths, path)
	}
	files, err := code.Files(w.repo, diff)
	if err != nil {
		return "", err
	}
	return w.respond(func(reader *prompt.Reader) (string, error) {
		if len(files) == 0 && len(paths) > 0 {
			return "", prompt.NothingInPaths(revspec)
		}
		text, err := prompt.Diff(revspec, prompt.Withhold(files, reader.Workspace.DeniedFiles()), page)
		if err != nil {
			return "", err
		}
		return text, code.SetDefaultDiff(w.Workspace, revspec, diff.Paths)
	})
}
