package code

import (
	"errors"

	"github.com/bluekeyes/go-gitdiff/gitdiff"

	"git-ws/review"
	"git-ws/review/view"
	"git-ws/review/workspace"
)

// Since returns what has changed in a heading's files since it was asked.
func Since(repo *workspace.Repo, heading review.Heading) ([]view.DiffFile, error) {
	files, err := since(repo, heading)
	return view.Diff(files), err
}

// PatchSince is [Since] as git would print it.
func PatchSince(repo *workspace.Repo, heading review.Heading) ([]byte, error) {
	files, err := since(repo, heading)
	var patch []byte
	for _, file := range files {
		patch = append(patch, file.String()...)
	}
	return patch, err
}

func since(repo *workspace.Repo, heading review.Heading) ([]*gitdiff.File, error) {
	var files []*gitdiff.File
	follower, seen := repo.Places().Follower(), map[string]bool{}
	for _, place := range heading.Body().Places {
		origin := heading.Origin(place)
		onOldSide := place.Side == review.OldSide
		if onOldSide { // Its lines were gone already; compare the file as the change left it.
			place, origin = review.Place{Path: place.Path}, heading.Origin(review.Place{})
		} else if view.Code(place).Lines == nil { // A picture, or content that is withheld.
			continue
		}
		if seen[place.Path] {
			continue
		}
		seen[place.Path] = true
		file, err := follower.Since(place, origin)
		if errors.Is(err, workspace.ErrNoOriginal) && onOldSide {
			continue // The change deleted the file.
		} else if err != nil {
			return nil, err
		}
		if file != nil {
			files = append(files, file)
		}
	}
	return files, nil
}
