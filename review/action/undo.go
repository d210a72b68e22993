package action

import (
	"errors"
	"fmt"

	"git-ws/review"
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

// DoUndo reverses a commit of the workspace, given as git takes one, in a new commit.
// With none it is the user's last act that is not undone yet, so each undo goes further back.
func DoUndo(ws *workspace.Workspace, revision string) (Result, error) {
	commit, err := ws.ToUndo(revision)
	if err != nil {
		return Result{}, err
	}
	if len(commit.Parents) != 1 {
		return Result{}, fmt.Errorf("%s starts or merges the workspace, and cannot be undone", revision)
	}
	before, err := ws.ReadCommit(commit.Parents[0])
	if err != nil {
		return Result{}, err
	}
	after, err := ws.ReadCommit(commit.Hash)
	if err != nil {
		return Result{}, err
	}
	undo := review.Undo{
		Commit: after.Commit, Event: review.ParseEvent(commit.Message), Before: before.Workspace, After: after.Workspace,
	}
	result, err := doAsUser(ws, workspace.Write{Act: undo, Restorable: before.SideFiles()}, writers.InTurn)
	if err == nil && !result.Changed && revision == "" {
		err = errors.New("your last act has been reversed already; name an earlier commit to undo")
	}
	return result, err
}
