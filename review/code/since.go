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
		// No version is known to have had its lines, so the file is compared as it was when the heading was written.
		isUnread := place.Side != review.NewSide || place.Blob == "" && place.Quote != nil && place.Excerpt.Lines != nil
		if isUnread {
			place, origin = review.Place{Path: place.Path}, heading.Origin(review.Place{})
		} else if view.Code(place).Lines == nil { // A picture, or content that is withheld.
			continue
		}
		if seen[place.Path] {
			continue
		}
		seen[place.Path] = true
		file, err := follower.Since(place, origin)
		if errors.Is(err, workspace.ErrNoOriginal) && isUnread {
			continue // There was no such file then.
		} else if err != nil {
			return nil, err
		}
		if file != nil {
			files = append(files, file)
		}
	}
	return files, nil
}
