package cli

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"git-ws/review"
	"git-ws/review/view"
	"git-ws/review/workspace"
)

// withWorkspaceOfID adds to a command's failure to find its heading which other workspace has that, or else which id was likely meant.
func (a *app) withWorkspaceOfID(cmd *cobra.Command, err error) error {
	if !workspace.IsNoneMeant(err) && review.ReasonOf(err) != review.UnknownID || !strings.Contains(cmd.Use, "ID") {
		return err
	}
	names, namesErr := a.opened.Names()
	id := review.ID(cmd.Flags().Arg(0))
	for _, name := range names {
		if id == "" || a.meant != nil && name == a.meant.Name() {
			continue
		}
		if snapshot, readErr := a.opened.Workspace(name).Read(); readErr == nil { // git ws status tells of one that is damaged.
			if heading, findErr := snapshot.Find(id); findErr == nil {
				return withHint(err, "%s is in workspace %s. Pass -w %[2]s.", heading.ID(), name)
			}
		}
	}
	if a.meant != nil {
		if snapshot, readErr := a.meant.Read(); readErr == nil {
			if heading, found := likelyHeading(snapshot.Workspace, string(id)); found {
				return withHint(err, "Did you mean %s, %s?", heading.ID(), view.Quote(heading.Title(), longestTitle))
			}
		}
	}
	return errors.Join(err, namesErr)
}

// withWayToReopen names the workspace that has refused an act because it is finished.
func (a *app) withWayToReopen(err error) error {
	if review.ReasonOf(err) != review.ReviewEnded {
		return err
	}
	name := workspace.Name("NAME")
	if a.meant != nil {
		name = a.meant.Name()
	}
	return withHint(err, "Reopen it with `git ws switch %[1]s`. To start afresh, move it aside with `git ws rename %[1]s OLD`, then run `git ws new`.", name)
}
