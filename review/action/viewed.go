package action

import (
	"path/filepath"

	"git-ws/review"
	"git-ws/review/viewed"
)

// markViewed marks files as they were drawn. Marks are local, so it makes no commit.
func markViewed(c *call) error {
	if len(c.Files) == 0 {
		return review.BadInputf("%s needs the files that were shown.", c.Name)
	}
	for _, file := range c.Files {
		if !filepath.IsLocal(string(file.Path)) || !file.Old.Exists() && !file.New.Exists() {
			return review.BadInputf("%q is not a file of a change. Send each file as it was listed.", file.Path)
		}
	}
	if err := viewed.Mark(c.ws, c.Files, c.Undo); err != nil {
		return err
	}
	what := review.Count(len(c.Files), "file")
	if len(c.Files) == 1 {
		what = string(c.Files[0].Path)
	}
	if c.receipt.Said = "Viewed " + what + "."; c.Undo {
		c.receipt.Said = "Marked " + what + " as not viewed."
	}
	return nil
}
