package forge

import (
	"context"

	"git-ws/gitstore"
)

// Connection is a forge as a clone reaches it.
type Connection struct {
	Forge
	// Repository is the one that has the pull requests.
	Repository Repository
	// Remote is what to fetch their commits from: a remote's name, or an address if no remote is that repository.
	Remote string
	// Head is the repository that the current branch is pushed to, which may be a fork.
	Head Repository
	// Number is that of the pull request whose URL was given, or 0.
	Number Number
}

// Connector finds the forge of a clone's remotes, or with a pull request's URL the one that has that.
// Package connect has the real one.
type Connector func(ctx context.Context, git *gitstore.Repo, pullURL string) (Connection, error)
