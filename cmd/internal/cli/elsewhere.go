package cli

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"git-ws/review"
	"git-ws/review/workspace"
)

// withWorkspaceOfID adds to a command's failure to find its heading which other workspace has that, if any.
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
	return errors.Join(err, namesErr)
}
