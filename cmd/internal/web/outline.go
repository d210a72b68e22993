package web

import (
	"fmt"
	"hash/fnv"
	"html/template"
	"io"
	"io/fs"
	"strconv"

	"git-ws/cmd/internal/api"
	"git-ws/cmd/internal/page"
	"git-ws/review"
	"git-ws/review/code"
	"git-ws/review/screen"
	"git-ws/review/view"
)

// stamp stands for all that is shown of something, to tell when it must be drawn again.
type stamp string

func stampOf(parts ...any) stamp {
	hash := fnv.New64a()
	fmt.Fprintln(hash, parts...)
	return stamp(strconv.FormatUint(hash.Sum64(), 36))
}

func headingStamp(heading review.Heading) stamp {
	return stampOf(heading.Org(), heading.IsPending(), heading.Values())
}

// outlineStamp takes in what is pending, since accepting makes no commit.
func (v *visit) outlineStamp() stamp {
	return stampOf(v.snapshot.Commit, v.snapshot.Pending().Headings, v.snapshot.Pending().Rules != nil)
}

// firstLoad is the page as it comes: one row for each heading, and the content of none.
type firstLoad struct {
	Header         header
	Rows           template.HTML
	Help, MoreHelp []helpSection
	Tools          toolbar
	NoMatch        string
	Groupings      groupings
	// Scripts are all the modules, so that the browser asks for them at once.
	Scripts []string
	Start   start
}

// start is what the script begins with.
type start struct {
	Workspace string `json:"workspace"`
	// Store is the name that the browser keeps this workspace's state under.
	Store stamp   `json:"store"`
	Stamp stamp   `json:"stamp"`
	Keys  keyMaps `json:"keys"`
	// Reaction is ws.reactionTime, in milliseconds.
	Reaction int64 `json:"reaction"`
	// Surroundings is [code.Surroundings].
	Surroundings int `json:"surroundings"`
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
	scripts, err := fs.Glob(files, "static/*.js")
	if err != nil {
		return err
	}
	_, tools := workspaceButtons(v.snapshot.Workspace)
	return v.show("outline.html", firstLoad{Header: header, Rows: rows, Help: v.help(true), MoreHelp: v.help(false), Tools: tools, NoMatch: screen.NoMatch, Groupings: v.groupings(), Scripts: scripts, Start: start{
		Workspace: string(v.ws.Name()), Store: stampOf(v.Repo.CommonDir(), v.ws.Name()),
		Stamp: v.outlineStamp(), Keys: v.keyMaps(), Reaction: v.reaction.Milliseconds(), Surroundings: code.Surroundings,
	}})
}

// drawRow writes an item of the list. A template for it would double the time that a long list takes.
func (v *visit) drawRow(w io.Writer, heading review.Heading) error {
	fmt.Fprintf(w, `<li role="option" id="row-%s" data-version="%s">`, template.HTMLEscapeString(string(heading.ID())), heading.Version())
	err := page.Renderer{}.Row(w, heading)
	fmt.Fprint(w, "</li>")
	return err
}

// found is what the search and the filters leave of the outline.
type found struct {
	Groups []api.Group `json:"groups"`
	// Trouble is why the filter by values was not used.
	Trouble string `json:"trouble,omitempty"`
}

func (v *visit) search() error {
	groups, trouble, err := v.groups(v.grouping(""))
	if err != nil {
		return err
	}
	answer := found{Trouble: trouble}
	for _, group := range groups {
		answer.Groups = append(answer.Groups, api.Group{Label: view.Safe(group.Label), IDs: review.IDsOf(group.Headings)})
	}
	return v.reply(answer)
}
