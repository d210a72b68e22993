package code

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"git-ws/gitstore"
	"git-ws/review"
	"git-ws/review/proposal"
	"git-ws/review/workspace"
)

// MaxSideSize is the largest file that [FileIn] reads.
const MaxSideSize = 8 << 20

// FileIn returns a file as one side of a diff has it, and reports whether that side has one. Its path is from the top of the repository.
func FileIn(repo *workspace.Repo, diff Diff, path string, side review.Side) (content []byte, exists bool, err error) {
	if err := CheckPath(path); err != nil {
		return nil, false, err
	}
	switch {
	case diff.Excerpts != nil:
		return nil, false, errors.New(diff.Note)
	case diff.Proposal != "":
		content, err = proposedFile(repo, diff.Proposal, path, side)
	default:
		content, err = changedFile(repo, diff.Change, path, side)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil, false, nil
	}
	return content, err == nil, err
}

// CheckPath refuses a path that leaves the working tree, or goes into git's own files.
func CheckPath(path string) error {
	if filepath.IsLocal(path) && !gitstore.IsUnderDotGit(path) {
		return nil
	}
	return review.BadInputf("%q is no path of the project. Give one from the top of the repository.", path)
}

// workingFile reads a file as a change has it: a link is its target's name, and an ignored file is not there.
func workingFile(repo *workspace.Repo, path string) ([]byte, error) {
	if repo.Top() == "" {
		return nil, gitstore.ErrNoWorktree
	}
	path = filepath.ToSlash(filepath.Clean(path))
	if ignored, err := repo.Git().Ignored(path); err != nil {
		return nil, err
	} else if ignored[path] {
		return nil, fs.ErrNotExist
	}
	var target string
	if inTree(repo, func(root *os.Root) (err error) {
		target, err = root.Readlink(path)
		return err
	}) == nil {
		return []byte(target), nil
	}
	return ReadTreeFile(repo, path, MaxSideSize)
}

func changedFile(repo *workspace.Repo, change review.Change, path string, side review.Side) ([]byte, error) {
	sides, err := repo.Places().Range(change)
	switch {
	case err != nil:
		return nil, err
	case side == review.OldSide:
		return committedFile(repo, sides.Base, path)
	case change.IsStaged():
		return stagedFile(repo, change, sides.Base, path)
	case change.Tip == review.Worktree:
		return workingFile(repo, path)
	}
	return committedFile(repo, sides.Tip, path)
}

func committedFile(repo *workspace.Repo, commit gitstore.Hash, path string) ([]byte, error) {
	if commit == "" {
		return nil, fs.ErrNotExist
	}
	entry, err := repo.Git().BlobAt(commit, path)
	if _, lacking := errors.AsType[*gitstore.MissingCommitError](err); errors.Is(err, gitstore.ErrNotFound) && !lacking {
		return nil, fs.ErrNotExist
	} else if err != nil {
		return nil, err
	}
	return repo.Git().ReadBlob(entry.Hash, MaxSideSize)
}

func stagedFile(repo *workspace.Repo, change review.Change, base gitstore.Hash, path string) ([]byte, error) {
	files, err := ListFiles(repo, change)
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		if file.Path == path && file.New != "" {
			return repo.Git().ReadBlob(gitstore.Hash(file.New), MaxSideSize)
		} else if file.Path == path || file.OldPath == path {
			return nil, fs.ErrNotExist
		}
	}
	return committedFile(repo, base, path)
}

// proposedFile takes a file that the patch does not name from the working tree.
func proposedFile(repo *workspace.Repo, patch, path string, side review.Side) ([]byte, error) {
	files, err := proposal.ReadFiles(repo.Git(), patch)
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		if file.OldName != path && file.NewName != path {
			continue
		}
		if side == review.OldSide && file.IsNew || side == review.NewSide && file.IsDelete {
			return nil, fs.ErrNotExist
		}
		before, after, err := proposal.Sides(repo.Git(), file, func(name string) ([]byte, error) { return ReadTreeFile(repo, name, MaxSideSize) })
		if side == review.OldSide {
			return before, err
		}
		return after, err
	}
	return workingFile(repo, path)
}
