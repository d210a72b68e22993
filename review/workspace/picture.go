package workspace

import (
	"errors"
	"os"
	"path"
	"regexp"

	"git-ws/review"
)

const (
	maxPictureSize = 2 << 20
	pictureCache   = "cache/pictures/"
)

// ErrNoPicture means that a place's picture is not in this clone.
var ErrNoPicture = errors.New("the picture is not in this clone")

// Picture returns the picture that a place shows.
func (r *Repo) Picture(snapshot *Snapshot, place review.Place) ([]byte, error) {
	if private, found := r.places.PrivatePicture(place); found {
		return os.ReadFile(private)
	}
	return r.StoredPicture(snapshot, place.Excerpt.Picture)
}

// StoredPicture returns a picture of the workspace's tree, which unlike a private one may be shared.
func (r *Repo) StoredPicture(snapshot *Snapshot, name string) ([]byte, error) {
	blob := snapshot.files[name]
	if blob == "" || name == fileName {
		return nil, ErrNoPicture
	}
	return r.git.ReadBlob(blob, maxPictureSize)
}

// PictureFile returns a file with a place's picture, for a viewer to open.
func (r *Repo) PictureFile(snapshot *Snapshot, place review.Place) (string, error) {
	if private, found := r.places.PrivatePicture(place); found {
		return private, nil
	}
	// The name may be anyone's, and the system picks a program by how it ends.
	extension := path.Ext(place.Excerpt.Picture)
	if !regexp.MustCompile(`^\.(png|jpe?g|gif|webp|svg)$`).MatchString(extension) {
		return "", ErrNoPicture
	}
	picture, err := r.StoredPicture(snapshot, place.Excerpt.Picture)
	if err != nil {
		return "", err
	}
	file := pictureCache + string(snapshot.files[place.Excerpt.Picture]) + extension
	return r.state.Path(file), r.state.Write(file, picture)
}
