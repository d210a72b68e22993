package workspace

import (
	"errors"
	"fmt"

	"git-ws/gitstore"
	"git-ws/review"
)

// ErrNothingToUndo means that the user has no act left to undo.
var ErrNothingToUndo = errors.New("you have done nothing here that could be undone")

// Undo reverses a commit of the workspace, given as git takes one, in a new commit.
// With none it is the user's last act that is not undone yet, so each undo goes further back.
func (w *Workspace) Undo(revision string) (Result, error) {
	commit, err := w.toUndo(revision)
	if err != nil {
		return Result{}, err
	}
	if len(commit.Parents) != 1 {
		return Result{}, fmt.Errorf("%s starts or merges the workspace, and cannot be undone", revision)
	}
	before, err := w.read(commit.Parents[0])
	if err != nil {
		return Result{}, err
	}
	after, err := w.read(commit.Hash)
	if err != nil {
		return Result{}, err
	}
	undo := review.Undo{
		Commit: after.Commit, Event: review.ParseEvent(commit.Message), Before: before.Workspace, After: after.Workspace,
	}
	result, err := w.doAsUser(write{act: undo, filesOf: before}, InTurn)
	if err == nil && !result.Changed && revision == "" {
		err = errors.New("your last act has been reversed already; name an earlier commit to undo")
	}
	return result, err
}

func (w *Workspace) toUndo(revision string) (gitstore.Commit, error) {
	user, err := w.repo.git.Identity()
	if err != nil {
		return gitstore.Commit{}, err
	}
	var named gitstore.Hash
	commits := w.ownLine()
	if revision != "" {
		commits = w.commits()
		if named, err = w.repo.git.ResolveCommit(revision); err != nil {
			return gitstore.Commit{}, err
		}
	}
	undone := map[review.Hash]bool{}
	for commit, err := range commits {
		if err != nil || commit.Hash == named {
			return commit, err
		}
		if named != "" || undone[review.Hash(commit.Hash)] {
			continue
		}
		if event := review.ParseEvent(commit.Message); event.Verb == review.Undid {
			undone[event.Undoes] = true
		} else if commit.Author == user && len(commit.Parents) == 1 {
			return commit, nil
		}
	}
	if named != "" {
		return gitstore.Commit{}, fmt.Errorf("%s is not a commit of workspace %s; git ws log lists those", revision, w.name)
	}
	return gitstore.Commit{}, ErrNothingToUndo
}
