package code

import (
	"sync"

	"git-ws/review"
	"git-ws/review/place"
	"git-ws/review/view"
	"git-ws/review/workspace"
)

// Follow says where the first line of a selection is now, in the working tree.
func Follow(repo *workspace.Repo, selection Selection) (review.Position, error) {
	at, origin := selection.Places()[0], selection.Change.Tip
	if at.Side == review.OldSide {
		origin = selection.Change.Base
	}
	return repo.Places().Follower().FollowDrawn(at, origin)
}

// Locator returns a function that says where places are now. It reads each file
// once, so make a new one whenever the files may have changed.
func Locator(repo *workspace.Repo) view.Locator { return locator(repo, (*place.Follower).Follow) }

func locator(repo *workspace.Repo, follow func(*place.Follower, review.Place, review.Hash) (review.Position, error)) view.Locator {
	follower := sync.OnceValue(repo.Places().Follower) // Most calls of a hook follow no place.
	return func(heading review.Heading, at review.Place) (review.Position, error) {
		return follow(follower(), at, heading.Origin(at))
	}
}

// LocatorInFile is a quicker [Locator], which follows each place only within its own file.
func LocatorInFile(repo *workspace.Repo) view.Locator {
	return locator(repo, (*place.Follower).FollowInFile)
}
