package action

import (
	"errors"
	"fmt"

	"git-ws/review"
	"git-ws/review/workspace"
)

// undo reverses a commit of the workspace, given as git takes one, in a new commit.
// With none it is the user's last act that is not undone yet, so each undo goes further back.
func undo(c *call) error {
	commit, err := c.ws.ToUndo(c.Commit)
	if err != nil {
		return err
	}
	if len(commit.Parents) != 1 {
		return fmt.Errorf("%s starts or merges the workspace, and cannot be undone", c.Commit)
	}
	before, err := c.ws.ReadEarlier(commit.Parents[0])
	if err != nil {
		return err
	}
	after, err := c.ws.ReadEarlier(commit.Hash)
	if err != nil {
		return err
	}
	act := review.Undo{
		Commit: after.Commit, Event: review.ParseEvent(commit.Message), Before: before.Workspace, After: after.Workspace,
	}
	c.Now = false // A writer hears of an undo as its turn ends.
	err = c.write(workspace.Write{Act: act, Restorable: before.SideFiles()})
	if err == nil && !c.receipt.Changed && c.Commit == "" {
		return errors.New("your last act has been reversed already; name an earlier commit to undo")
	}
	return err
}
