package export

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"errors"
	"fmt"
	"html/template"
	"path"
	"strings"

	"git-ws/cmd/internal/page"
	"git-ws/cmd/internal/service"
	"git-ws/review"
	"git-ws/review/view"
	"git-ws/review/workspace"
)

//go:embed document.html
var document string

// HTML writes one file that needs no other, and runs no script.
func HTML(opts service.Export) error {
	shell, err := template.New("").Funcs(template.FuncMap{
		"inline": page.Inline,
		"safe":   view.Safe,
		"fragments": (&fragments{
			Export: opts, locate: opts.Workspace.Repo().Locator(), index: opts.Snapshot.Index(),
		}).of,
	}).Parse(document)
	if err != nil {
		return err
	}
	style := page.Style()
	digest := sha256.Sum256(style)
	return shell.Execute(opts.Out, struct {
		Name, Goal, StyleDigest string
		Commit                  review.Hash
		Style                   template.CSS
		Sections                []section
	}{
		Name: string(opts.Workspace.Name()), Goal: opts.Snapshot.Goal(), Commit: opts.Snapshot.Commit,
		Style: template.CSS(style), StyleDigest: base64.StdEncoding.EncodeToString(digest[:]),
		Sections: sections(opts.Snapshot.Headings()),
	})
}

// fragments renders a heading when the document comes to it, so that only one is held at a time.
type fragments struct {
	service.Export
	locate view.Locator
	index  map[review.ID]review.Heading
}

type rendered struct{ Row, Under template.HTML }

func (f *fragments) of(heading review.Heading) (rendered, error) {
	var unreadable error
	// The reader is not whoever exports, so there is no Email: every answer has its author's name.
	renderer := page.Renderer{Locate: f.locate, Index: f.index, Proposed: f.Workspace.Repo().Proposed}
	renderer.Picture = func(place review.Place) (string, bool) {
		src, err := f.dataURL(place.Excerpt.Picture)
		if err != nil && !errors.Is(err, workspace.ErrNoPicture) {
			unreadable = fmt.Errorf("read the picture %s: %w", place.Path, err)
		}
		return src, err == nil
	}
	var row, under strings.Builder
	err := errors.Join(renderer.Row(&row, heading), renderer.Heading(&under, heading))
	return rendered{template.HTML(row.String()), template.HTML(under.String())}, errors.Join(err, unreadable)
}

// dataURL holds a picture of the workspace's tree. A private picture has no name there.
// An SVG is safe too, since a browser runs and loads nothing for one in an img.
func (f *fragments) dataURL(name string) (string, error) {
	var subtype string
	switch extension := path.Ext(name); extension {
	case ".png", ".jpeg", ".gif", ".webp":
		subtype = extension[1:]
	case ".jpg":
		subtype = "jpeg"
	case ".svg":
		subtype = "svg+xml"
	default:
		return "", workspace.ErrNoPicture
	}
	picture, err := f.Workspace.Repo().StoredPicture(f.Snapshot, name)
	return "data:image/" + subtype + ";base64," + base64.StdEncoding.EncodeToString(picture), err
}
