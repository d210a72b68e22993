// Package pulls exchanges comments between a workspace and a pull request. [Bring] turns what a forge has into one act.
// [Preview] and [Push] post what it lacks, which they tell from the markers in its comments, so no failure has anything posted twice.
package pulls

import (
	"context"
	"errors"

	"git-ws/review/team/forge"
	"git-ws/review/workspace"
)

var connector forge.Connector //nolint:gochecknoglobals // It is set once, by the binary that links the forges' clients.

// UseConnector says how forges are reached. Call it before anything else in this package.
func UseConnector(c forge.Connector) { connector = c }

// Connect reaches the forge of a clone or, with a pull request's address, the one that has that.
func Connect(ctx context.Context, repo *workspace.Repo, pullURL string) (forge.Connection, error) {
	if connector == nil {
		return forge.Connection{}, errors.New("this program cannot reach a forge; run `git ws pr`")
	}
	return connector(ctx, repo.Git(), pullURL)
}
