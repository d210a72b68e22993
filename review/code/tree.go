package code

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"git-ws/gitstore"
	"git-ws/review/internal/local"
	"git-ws/review/workspace"
)

// TreeEntry is a file or a directory of the working tree.
type TreeEntry struct {
	// Path is from the top of the repository, with forward slashes.
	Path  string
	IsDir bool
}

// inTree gives use the working tree, out of which no path or link can lead.
func inTree(repo *workspace.Repo, use func(*os.Root) error) error {
	if repo.Top() == "" {
		return gitstore.ErrNoWorktree
	}
	root, err := os.OpenRoot(repo.Top())
	if err != nil {
		return err
	}
	return errors.Join(use(root), root.Close())
}

// ListTree returns what is in some directories of the working tree, such as ".", the
// directories first. It leaves out git's own files, and those that git ignores.
func ListTree(repo *workspace.Repo, dirs ...string) ([]TreeEntry, error) {
	var subdirs, files []TreeEntry
	var paths []string
	err := inTree(repo, func(root *os.Root) error {
		for _, dir := range dirs {
			found, err := fs.ReadDir(root.FS(), dir)
			if local.UnlessMissing(err) != nil && !errors.Is(err, fs.ErrPermission) { // as git, which passes over both
				return err
			}
			for _, file := range found {
				entry := TreeEntry{Path: path.Join(dir, file.Name()), IsDir: file.IsDir()}
				switch {
				case file.Name() == ".git":
					continue
				case entry.IsDir:
					subdirs = append(subdirs, entry)
				default:
					files = append(files, entry)
				}
				paths = append(paths, entry.Path)
			}
		}
		return nil
	})
	if err != nil || len(paths) == 0 {
		return nil, err
	}
	ignored, err := repo.Git().Ignored(paths...)
	return slices.DeleteFunc(append(subdirs, files...), func(entry TreeEntry) bool { return ignored[entry.Path] }), err
}

// ReadTreeFile returns a file of the working tree, unless it has more bytes than the limit.
func ReadTreeFile(repo *workspace.Repo, name string, limit int64) (content []byte, _ error) {
	err := inTree(repo, func(root *os.Root) error {
		switch info, err := root.Stat(name); {
		case err != nil:
			return err
		case !info.Mode().IsRegular(): // To open a pipe would wait for ever.
			return errors.New("it is not a plain file")
		case info.Size() > limit:
			return fmt.Errorf("it is over the limit of %d MiB", limit>>20)
		}
		file, err := root.Open(name)
		if err != nil {
			return err
		}
		content, err = io.ReadAll(io.LimitReader(file, limit))
		return errors.Join(err, file.Close())
	})
	if inPath, is := errors.AsType[*fs.PathError](err); is {
		err = inPath.Err
	}
	if err != nil {
		return nil, fmt.Errorf("%s cannot be shown: %w", name, err)
	}
	return content, nil
}

// TreeDirs returns the directories to watch for a change to what is uncommitted: git's
// own, and up to limit of the working tree's, nearest the top first. All says that it is all of them.
func TreeDirs(repo *workspace.Repo, limit int) (dirs []string, all bool, _ error) {
	dirs = []string{repo.Git().GitDir()}
	for level := []string{"."}; len(level) > 0; {
		taken := level[:min(len(level), limit)]
		for _, dir := range taken {
			dirs = append(dirs, filepath.Join(repo.Top(), dir))
		}
		limit -= len(taken)
		if len(taken) < len(level) {
			return dirs, false, nil
		}
		entries, err := ListTree(repo, level...)
		if err != nil {
			return nil, false, err
		}
		level = nil
		for _, entry := range entries {
			if entry.IsDir {
				level = append(level, entry.Path)
			}
		}
	}
	return dirs, true, nil
}
