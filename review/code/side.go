package code

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"github.com/bluekeyes/go-gitdiff/gitdiff"

	"git-ws/gitstore"
	"git-ws/review"
	"git-ws/review/proposal"
	"git-ws/review/workspace"
)

// maxSideSize is the largest file that [FileIn] reads.
const maxSideSize = 8 << 20

// FileIn returns a file as one side of a diff has it, and reports whether that side has one. Its path is from the top of the repository.
func FileIn(repo *workspace.Repo, diff Diff, path string, side review.Side) (content []byte, exists bool, err error) {
	switch {
	case !filepath.IsLocal(path) || gitstore.IsUnderDotGit(path):
		return nil, false, &review.Refusal{Reason: review.BadInput, Message: fmt.Sprintf("%q is not a file of the project. Give its path from the top of the repository.", path)}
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
		return ReadTreeFile(repo, path, maxSideSize)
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
	return repo.Git().ReadBlob(entry.Hash, maxSideSize)
}

func stagedFile(repo *workspace.Repo, change review.Change, base gitstore.Hash, path string) ([]byte, error) {
	files, err := ListFiles(repo, change)
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		if file.Path == path && file.New != "" {
			return repo.Git().ReadBlob(gitstore.Hash(file.New), maxSideSize)
		} else if file.Path == path || file.OldPath == path {
			return nil, fs.ErrNotExist
		}
	}
	return committedFile(repo, base, path)
}

// proposedFile takes the working tree as the side that the patch fits, and works out the other.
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
		var before []byte
		if !file.IsNew {
			if before, err = ReadTreeFile(repo, file.OldName, maxSideSize); err != nil {
				return nil, err
			}
		}
		var after bytes.Buffer
		if err := gitdiff.Apply(&after, bytes.NewReader(before), file); err != nil {
			return nil, fmt.Errorf("%s has changed since the proposal, so only its patch can be shown: %w", path, err)
		}
		if side == review.OldSide {
			return before, nil
		}
		return after.Bytes(), nil
	}
	return ReadTreeFile(repo, path, maxSideSize)
}
