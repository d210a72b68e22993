package code

import (
	"errors"
	"os"
	"path"
	"regexp"

	"git-ws/review"
	"git-ws/review/workspace"
)

const (
	maxPictureSize = 2 << 20
	pictureCache   = "cache/pictures/"
)

// ErrNoPicture means that a place's picture is not in this clone.
var ErrNoPicture = errors.New("the picture is not in this clone")

// Picture returns the picture that a place shows.
func Picture(repo *workspace.Repo, snapshot *workspace.Snapshot, place review.Place) ([]byte, error) {
	if private, found := repo.Places().PrivatePicture(place); found {
		return os.ReadFile(private)
	}
	return StoredPicture(repo, snapshot, place.Excerpt.Picture)
}

// StoredPicture returns a picture of the workspace's tree, which unlike a private one may be shared.
func StoredPicture(repo *workspace.Repo, snapshot *workspace.Snapshot, name string) ([]byte, error) {
	blob := snapshot.Tree[name]
	if blob == "" || name == workspace.FileName {
		return nil, ErrNoPicture
	}
	return repo.Git().ReadBlob(blob, maxPictureSize)
}

// PictureFile returns a file with a place's picture, for a viewer to open.
func PictureFile(repo *workspace.Repo, snapshot *workspace.Snapshot, place review.Place) (string, error) {
	if private, found := repo.Places().PrivatePicture(place); found {
		return private, nil
	}
	// The name may be anyone's, and the system picks a program by how it ends.
	extension := path.Ext(place.Excerpt.Picture)
	if !regexp.MustCompile(`^\.(png|jpe?g|gif|webp|svg)$`).MatchString(extension) {
		return "", ErrNoPicture
	}
	picture, err := StoredPicture(repo, snapshot, place.Excerpt.Picture)
	if err != nil {
		return "", err
	}
	file := pictureCache + string(snapshot.Tree[place.Excerpt.Picture]) + extension
	return repo.State().Path(file), repo.State().Write(file, picture)
}

// ClearPictureCache removes the files that [PictureFile] has made.
func ClearPictureCache(repo *workspace.Repo) error {
	return os.RemoveAll(repo.State().Path(pictureCache))
}
