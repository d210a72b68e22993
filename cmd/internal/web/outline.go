package web

import (
	"fmt"
	"hash/fnv"
	"html/template"
	"io"
	"regexp"
	"strconv"

	"git-ws/cmd/internal/page"
	"git-ws/review"
	"git-ws/review/view"
)

// stamp stands for all that is shown of something, to tell when it must be drawn again.
type stamp string

func stampOf(parts ...any) stamp {
	hash := fnv.New64a()
	fmt.Fprintln(hash, parts...)
	return stamp(strconv.FormatUint(hash.Sum64(), 36))
}

func headingStamp(heading review.Heading) stamp { return stampOf(heading.Org(), heading.IsPending()) }

// outlineStamp takes in what is pending, since accepting makes no commit.
func (v *visit) outlineStamp() stamp {
	return stampOf(v.snapshot.Commit, v.snapshot.Pending().Headings)
}

// firstLoad is the page as it comes: one row for each heading, and the content of none.
type firstLoad struct {
	Header           header
	Rows             template.HTML
	Help             []helpSection
	Tools, RareTools []button
	Start            start
}

// start is what the script begins with.
type start struct {
	Workspace string `json:"workspace"`
	// Store is the name that a tab keeps this workspace's state under.
	Store  stamp             `json:"store"`
	Drafts map[string]string `json:"drafts"`
	Stamp  stamp             `json:"stamp"`
	Walk   []review.ID       `json:"walk"`
	Keys   keyMaps           `json:"keys"`
}

func (v *visit) outline() error {
	header, err := v.header()
	if err != nil {
		return err
	}
	rows, err := drawn(func(w io.Writer) error {
		for _, heading := range v.snapshot.Headings() {
			if err := v.drawRow(w, heading); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	drafts, err := v.drafts()
	if err != nil {
		return err
	}
	tools, rareTools := workspaceButtons()
	return v.show("outline.html", firstLoad{Header: header, Rows: rows, Help: v.help(), Tools: tools, RareTools: rareTools, Start: start{
		Workspace: string(v.ws.Name()), Store: stampOf(v.Repo.CommonDir(), v.ws.Name()), Drafts: drafts,
		Stamp: v.outlineStamp(), Walk: idsOf(v.snapshot.Walk()), Keys: v.keyMaps(),
	}})
}

// drawRow writes an item of the list. A template for it would double the time that a long list takes.
func (v *visit) drawRow(w io.Writer, heading review.Heading) error {
	fmt.Fprintf(w, `<li role="option" id="row-%s">`, template.HTMLEscapeString(string(heading.ID())))
	err := page.Renderer{}.Row(w, heading)
	fmt.Fprint(w, "</li>")
	return err
}

// search answers with the headings that have some words, in any case.
func (v *visit) search() error {
	words, err := regexp.Compile("(?i)" + regexp.QuoteMeta(v.param("for")))
	if err != nil {
		return badRequestError{err}
	}
	return v.reply(idsOf(view.Filter{Grep: words}.Apply(v.snapshot.Workspace)))
}

func idsOf(headings []review.Heading) []review.ID {
	ids := make([]review.ID, len(headings))
	for i, heading := range headings {
		ids[i] = heading.ID()
	}
	return ids
}
