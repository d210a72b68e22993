package code

import (
	"cmp"
	"errors"
	"path"
	"slices"
	"strings"

	"git-ws/gitstore"
	"git-ws/review"
	"git-ws/review/view"
	"git-ws/review/workspace"
)

// ChangedFile is one file of a change. It has hunks only once they have been read.
type ChangedFile struct {
	view.DiffFile
	// Old and New name its content on the two sides as git would store it, or are "" on a side that lacks it.
	// What is uncommitted need not be an object.
	Old, New review.Hash
	// Large means that it is too large to read unasked. If it is uncommitted, New then stands for its size and time.
	Large bool
	// Generated means that a program wrote it, by its attribute linguist-generated or else by its name.
	Generated bool
}

// IsFolded reports whether the file's lines are shown only when they are asked for.
func (f ChangedFile) IsFolded() bool { return f.Generated || f.Large }

// ChangedFiles lists the files of a change by path, with their counts and without their hunks.
func ChangedFiles(repo *workspace.Repo, change review.Change) ([]ChangedFile, error) {
	return listFiles(repo, change, true)
}

// ListFiles is [ChangedFiles] without the counts, and so compares no lines.
func ListFiles(repo *workspace.Repo, change review.Change) ([]ChangedFile, error) {
	return listFiles(repo, change, false)
}

func listFiles(repo *workspace.Repo, change review.Change, counted bool) ([]ChangedFile, error) {
	sides, err := repo.Places().Range(change)
	if err != nil {
		return nil, err
	}
	listed, err := repo.Git().ChangedFiles(sides, gitstore.ListOptions{Staged: change.IsStaged(), Counted: counted})
	if err != nil {
		return nil, err
	}
	files := make([]ChangedFile, len(listed))
	for i, file := range listed {
		name := cmp.Or(file.Path, file.OldPath)
		files[i] = ChangedFile{
			DiffFile: view.DiffFile{
				Path: name, OldPath: file.OldPath, Status: statusOf(file), Binary: file.Binary,
				Added: file.Added, Removed: file.Removed, OldMode: file.OldMode, Mode: file.Mode,
			},
			Old: review.Hash(file.Old), New: review.Hash(file.New), Large: file.Large,
			Generated: *cmp.Or(file.Generated, new(isLockFile(name))),
		}
		files[i].markIfLarge(repo)
	}
	return files, nil
}

// markIfLarge corrects a file that is listed as binary only because git was told to treat large files so.
func (f *ChangedFile) markIfLarge(repo *workspace.Repo) {
	isLarge := func(blob review.Hash) bool {
		_, err := repo.Git().Offline().ReadBlob(gitstore.Hash(blob), gitstore.LargeFile)
		return errors.Is(err, gitstore.ErrTooLarge)
	}
	if f.Binary && (f.Large || isLarge(f.New) || isLarge(f.Old)) {
		f.Binary, f.Large = false, true
	}
}

func statusOf(file gitstore.ChangedFile) view.FileStatus {
	switch {
	case file.OldPath == "":
		return view.FileAdded
	case file.Path == "":
		return view.FileDeleted
	case file.Path != file.OldPath:
		return view.FileRenamed
	}
	return view.FileModified
}

func isLockFile(file string) bool {
	name := path.Base(file)
	return slices.ContainsFunc([]string{".lock", ".lockb", ".lockfile", "-lock.json", "-lock.yaml", ".lock.json", ".lock.hcl"},
		func(ending string) bool { return strings.HasSuffix(name, ending) }) ||
		slices.Contains([]string{"go.sum", "go.work.sum", "npm-shrinkwrap.json", "Package.resolved"}, name)
}
