package web

import (
	"errors"
	"net/http"
	"net/url"
	"strings"

	"git-ws/review"
	"git-ws/review/code"
)

// picturePolicy is for an SVG that is opened in spite of being an attachment: it runs nothing and loads nothing.
const picturePolicy = "sandbox; default-src 'none'; style-src 'unsafe-inline'"

// pictureAddress names a picture by its heading, so that nothing can be asked for but what a heading shows.
// It is "" for one that this clone lacks. Any other failure shows when the picture is fetched.
func (v *visit) pictureAddress(heading review.Heading, place review.Place) string {
	if _, err := code.Picture(v.Repo, v.snapshot, place); errors.Is(err, code.ErrNoPicture) {
		return ""
	}
	query := url.Values{"w": {string(v.ws.Name())}, "id": {string(heading.ID())}, "picture": {pictureName(place)}}
	return "picture?" + query.Encode()
}

func pictureName(place review.Place) string {
	return string(stampOf(place.Path, place.Blob, place.Excerpt.Picture))
}

func (v *visit) picture() error {
	heading, err := v.snapshot.Find(review.ID(v.param("id")))
	if err != nil {
		return err
	}
	for _, part := range append(heading.Entries(), heading) {
		for _, place := range part.Body().Places {
			if place.Excerpt.Kind == review.PictureExcerpt && pictureName(place) == v.param("picture") {
				return v.sendPicture(place)
			}
		}
	}
	return code.ErrNoPicture
}

func (v *visit) sendPicture(place review.Place) error {
	picture, err := code.Picture(v.Repo, v.snapshot, place)
	if err != nil {
		return err
	}
	kind := http.DetectContentType(picture)
	if !strings.HasPrefix(kind, "image/") {
		kind = "image/svg+xml" // The one kind that is text, and has no signature.
	}
	header := v.w.Header()
	header.Set("Content-Type", kind)
	header.Set("Content-Security-Policy", picturePolicy)
	if kind == "image/svg+xml" {
		header.Set("Content-Disposition", "attachment")
	}
	_, err = v.w.Write(picture)
	return err
}
