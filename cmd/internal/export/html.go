package export

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"errors"
	"fmt"
	"html/template"
	"iter"
	"path"
	"slices"
	"strings"
	"sync"

	"git-ws/cmd/internal/page"
	"git-ws/cmd/internal/service"
	"git-ws/review"
	"git-ws/review/checks"
	"git-ws/review/code"
	"git-ws/review/screen"
	"git-ws/review/view"
)

//go:embed document.html
var document string

// HTML writes one file that needs no other, and runs no script.
func HTML(opts service.Export) error {
	docs, err := read(opts)
	if err != nil {
		return err
	}
	renderer := page.Renderer{Picture: func(place review.Place) (string, error) { return dataURL(opts, place) }}
	shell, err := template.New("").Funcs(template.FuncMap{
		"inline":    page.Inline,
		"safe":      view.Safe,
		"fragments": func(docs []screen.Document) iter.Seq[fragment] { return fragments(renderer, docs) },
	}).Parse(document)
	if err != nil {
		return err
	}
	results, err := checks.Exported(opts.Workspace, opts.Snapshot)
	if err != nil {
		return err
	}
	style := page.Style()
	digest := sha256.Sum256(style)
	return shell.Execute(opts.Out, struct {
		Name, Goal, StyleDigest string
		Commit                  review.Hash
		Shared                  review.SharedState
		Style                   template.CSS
		Sections                []section
		Approvals               []code.Approval
		Checks                  []checks.Result
	}{
		Name: string(opts.Workspace.Name()), Goal: opts.Snapshot.Goal(), Commit: opts.Snapshot.Commit, Shared: opts.Snapshot.Shared(),
		Style: template.CSS(style), StyleDigest: base64.StdEncoding.EncodeToString(digest[:]),
		Sections: sections(docs), Approvals: code.Approvals(opts.Workspace.Repo(), opts.Snapshot), Checks: results,
	})
}

// fragment is the HTML of one heading.
type fragment struct {
	ID    review.ID
	Row   template.HTML
	under template.HTML
	err   error
}

// Under returns the HTML under the row. An error stops the template.
func (f fragment) Under() (template.HTML, error) { return f.under, f.err }

// fragments draws the headings as the page comes to them, some in parallel, since colouring code takes most of the time.
func fragments(renderer page.Renderer, docs []screen.Document) iter.Seq[fragment] {
	const atOnce = 64
	return func(yield func(fragment) bool) {
		for batch := range slices.Chunk(docs, atOnce) {
			drawn := make([]fragment, len(batch))
			var drawing sync.WaitGroup
			for i, doc := range batch {
				drawing.Go(func() {
					var row, under strings.Builder
					err := errors.Join(renderer.Row(&row, doc.Heading), renderer.Heading(&under, doc))
					drawn[i] = fragment{doc.ID(), template.HTML(row.String()), template.HTML(under.String()), err}
				})
			}
			drawing.Wait()
			for _, each := range drawn {
				if !yield(each) {
					return
				}
			}
		}
	}
}

// imageTypes has SVG too, since a browser runs and loads nothing for one in an img.
var imageTypes = map[string]string{".png": "png", ".jpg": "jpeg", ".jpeg": "jpeg", ".gif": "gif", ".webp": "webp", ".svg": "svg+xml"}

// dataURL holds a place's picture. It is "" for a private one, which the workspace does not store.
func dataURL(opts service.Export, place review.Place) (string, error) {
	imageType := imageTypes[path.Ext(place.Excerpt.Picture)]
	if imageType == "" {
		return "", nil
	}
	picture, err := code.StoredPicture(opts.Workspace.Repo(), opts.Snapshot, place.Excerpt.Picture)
	if errors.Is(err, code.ErrNoPicture) {
		return "", nil
	} else if err != nil {
		return "", fmt.Errorf("read the picture %s: %w", place.Path, err)
	}
	return "data:image/" + imageType + ";base64," + base64.StdEncoding.EncodeToString(picture), nil
}
