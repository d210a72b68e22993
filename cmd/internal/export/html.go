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
	reviewcode "git-ws/review/code"
	"git-ws/review/view"
)

//go:embed document.html
var document string

// HTML writes one file that needs no other, and runs no script.
func HTML(opts service.Export) error {
	shell, err := template.New("").Funcs(template.FuncMap{
		"inline":    page.Inline,
		"safe":      view.Safe,
		"fragments": newFragments(opts).all,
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

// headingsAtOnce are drawn side by side, since colouring code takes most of the time. No more are held.
const headingsAtOnce = 32

// fragments draws the headings as the document comes to them.
type fragments struct {
	service.Export
	index map[review.ID]review.Heading

	locating sync.Mutex
	locator  view.Locator
}

func newFragments(opts service.Export) *fragments {
	return &fragments{Export: opts, locator: reviewcode.Locator(opts.Workspace.Repo()), index: opts.Snapshot.Index()}
}

func (f *fragments) locate(heading review.Heading, place review.Place) (review.Position, error) {
	f.locating.Lock()
	defer f.locating.Unlock()
	return f.locator(heading, place)
}

// fragment is one heading as it is drawn.
type fragment struct {
	ID    review.ID
	Row   template.HTML
	under template.HTML
	err   error
}

// Under is what is under the row. Its error ends the document.
func (f fragment) Under() (template.HTML, error) { return f.under, f.err }

func (f *fragments) all(headings []review.Heading) iter.Seq[fragment] {
	return func(yield func(fragment) bool) {
		for batch := range slices.Chunk(headings, headingsAtOnce) {
			drawn := make([]fragment, len(batch))
			var drawing sync.WaitGroup
			for i, heading := range batch {
				drawing.Go(func() { drawn[i] = f.of(heading) })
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

func (f *fragments) of(heading review.Heading) fragment {
	var unreadable error
	// The reader is not whoever exports, so there is no Email: every answer has its author's name.
	renderer := page.Renderer{Locate: f.locate, Index: f.index, Redactor: f.Redactor}
	renderer.Proposed = func(carried *review.Proposal) ([]reviewcode.ProposedFile, error) { return proposed(f.Export, carried) }
	renderer.Picture = func(place review.Place) (string, bool) {
		if f.Redactor.HidesPicture(place) {
			return "", false
		}
		src, err := f.dataURL(place.Excerpt.Picture)
		if err != nil && !errors.Is(err, reviewcode.ErrNoPicture) {
			unreadable = fmt.Errorf("read the picture %s: %w", place.Path, err)
		}
		return src, err == nil
	}
	var row, under strings.Builder
	err := errors.Join(renderer.Row(&row, heading), renderer.Heading(&under, heading))
	return fragment{heading.ID(), template.HTML(row.String()), template.HTML(under.String()), errors.Join(err, unreadable)}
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
		return "", reviewcode.ErrNoPicture
	}
	picture, err := reviewcode.StoredPicture(f.Workspace.Repo(), f.Snapshot, name)
	return "data:image/" + subtype + ";base64," + base64.StdEncoding.EncodeToString(picture), err
}
