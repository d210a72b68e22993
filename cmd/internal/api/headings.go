package api

import (
	"regexp"
	"time"

	"git-ws/cmd/internal/reports"
	"git-ws/review"
	"git-ws/review/code"
	"git-ws/review/place"
	"git-ws/review/screen"
	"git-ws/review/view"
)

// Heading is what the commands give of one, and what a screen needs beside that.
type Heading struct {
	view.Heading
	Label string   `json:"label" jsonschema:"Its state in plain words, such as Asked or Fact"`
	Marks []string `json:"marks,omitempty" jsonschema:"What its state does not say, such as unread"`
	Mine  bool     `json:"mine" jsonschema:"It waits on the user"`
	Acts  []Act    `json:"acts,omitempty" jsonschema:"What it allows, in the order in which to show that"`
}

// withActs is a parameter of each method that gives many headings.
type withActs struct {
	Acts *bool `json:"acts,omitempty" jsonschema:"False leaves out the acts, which are most of a long list"`
}

// describer adds what a screen needs to the headings of one snapshot.
type describer struct {
	mine map[review.ID]bool
	// offerer is nil if there are to be no acts.
	offerer *offerer
}

func (c *call) describer(with withActs) (describer, error) {
	d := describer{mine: review.SetOf(review.IDsOf(c.snapshot.Walk()))}
	if c.opts.ReadOnly || with.Acts != nil && !*with.Acts {
		return d, nil
	}
	offerer, err := c.offerer()
	d.offerer = &offerer
	return d, err
}

// heading puts the acts in room, as far as they fit.
func (d describer) heading(heading review.Heading, given view.Heading, room []Act) Heading {
	described := Heading{Heading: given, Label: heading.State().Label(), Marks: screen.RowOf(heading).Marks, Mine: d.mine[heading.ID()]}
	if d.offerer != nil {
		described.Acts = d.offerer.appendOn(room[:0], heading, given.Version)
	}
	return described
}

func (c *call) detail(heading review.Heading, with withActs) (Heading, error) {
	d, err := c.describer(with)
	if err != nil {
		return Heading{}, err
	}
	detail, err := view.Detail(heading.Top(), code.Locator(c.repo))
	return d.heading(heading.Top(), detail, nil), err
}

type listParams struct {
	Mine   bool             `json:"mine,omitempty" jsonschema:"Only what waits on the user, in the order to go through it"`
	State  []string         `json:"state,omitempty" jsonschema:"Only these states, or fact, note, unsent or approval"`
	Path   string           `json:"path,omitempty" jsonschema:"Only those with a place in a file or a directory, or at FILE:LINE-LINE"`
	Grep   string           `json:"grep,omitempty" jsonschema:"Only those whose words match a regular expression"`
	Search string           `json:"search,omitempty" jsonschema:"Only those that have all of some words, as a screen searches"`
	Where  []string         `json:"where,omitempty" jsonschema:"Conditions on fields, such as severity=major"`
	Group  review.FieldName `json:"group,omitempty" jsonschema:"A field to group by, or state"`
	Sort   string           `json:"sort,omitempty" jsonschema:"A field to sort by, or state. A leading - reverses it."`
	withActs
}

func (p listParams) filter() (filter view.Filter, err error) {
	filter.Mine = p.Mine
	for _, word := range p.State {
		state, err := reports.ParseState(word)
		if err != nil {
			return filter, badParams("%v", err)
		}
		filter.States = append(filter.States, state)
	}
	if p.Grep != "" {
		if filter.Grep, err = regexp.Compile(p.Grep); err != nil {
			return filter, badParams("%v", err)
		}
	}
	return filter, nil
}

func (c *call) list(params listParams) (*lazyListing, error) {
	filter, err := params.filter()
	if err != nil {
		return nil, err
	}
	headings := screen.NewSearch(params.Search).Among(filter.Apply(c.snapshot.Workspace))
	if params.Path != "" {
		at, err := place.ParseRequest(params.Path)
		if err != nil {
			return nil, badParams("%v", err)
		}
		if headings, _, err = reports.HeadingsAt(at, c.repo, c.snapshot, headings, code.Locator(c.repo)); err != nil {
			return nil, err
		}
	}
	groups, err := view.Query{Where: params.Where, Group: params.Group, Sort: params.Sort}.Run(c.snapshot.Workspace, headings, time.Now())
	if err != nil {
		return nil, err
	}
	listing, err := c.listing(groups.Headings(), nil, params.withActs)
	if params.Group != "" {
		for _, group := range groups {
			listing.Groups = append(listing.Groups, Group{group.Label, review.IDsOf(group.Headings)})
		}
	}
	return listing, err
}

func (c *call) walk(params withActs) (*lazyListing, error) {
	return c.listing(c.snapshot.Walk(), code.Locator(c.repo), params)
}

type nextParams struct {
	ID   review.ID `json:"id,omitempty" jsonschema:"The whole id of the heading to go on from. The walk wraps around."`
	Back bool      `json:"back,omitempty" jsonschema:"Goes the other way"`
}

func (c *call) next(params nextParams) (*Heading, error) {
	by := 1
	if params.Back {
		by = -1
	}
	cursor, waits := screen.Cursor{ID: params.ID}.Step(c.snapshot.Workspace, by)
	if !waits {
		return nil, nil
	}
	heading, _ := c.snapshot.Get(cursor.ID)
	detail, err := c.detail(heading, withActs{})
	return &detail, err
}

// whichHeading names a heading or, with no id, all of them.
type whichHeading struct {
	ID review.ID `json:"id,omitempty" jsonschema:"A heading, or an entry of one. The start of its id will do."`
	At string    `json:"at,omitempty" jsonschema:"A commit of the workspace's log, to show it as it was then"`
}

// readAt has the call read an earlier commit, if one is given.
func (c *call) readAt(commit string) (err error) {
	if commit != "" {
		c.snapshot, err = c.ws.ReadAt(commit)
	}
	return err
}

type showParams struct {
	whichHeading
	withActs
}

func (c *call) show(params showParams) (any, error) {
	if err := c.readAt(params.At); err != nil {
		return nil, err
	}
	if params.ID == "" {
		return c.listing(c.snapshot.Headings(), code.Locator(c.repo), params.withActs)
	}
	heading, err := c.snapshot.Find(params.ID)
	if err != nil {
		return nil, err
	}
	return c.detail(heading, params.withActs)
}

// Org is the result of org.
type Org struct {
	Workspace string                      `json:"workspace"`
	Commit    review.Hash                 `json:"commit"`
	Org       string                      `json:"org"`
	Versions  map[review.ID]review.Digest `json:"versions" jsonschema:"The version of each heading and entry in the text, to send as seen"`
}

func (c *call) org(params whichHeading) (Org, error) {
	if err := c.readAt(params.At); err != nil {
		return Org{}, err
	}
	org, headings := Org{Workspace: string(c.ws.Name()), Commit: c.snapshot.Commit, Versions: map[review.ID]review.Digest{}}, c.snapshot.Headings()
	if params.ID == "" {
		text, err := c.repo.Org(c.snapshot)
		if err != nil {
			return org, err
		}
		org.Org = string(text)
	} else {
		heading, err := c.snapshot.Find(params.ID)
		if err != nil {
			return org, err
		}
		org.Org, headings = heading.Top().Org(), []review.Heading{heading.Top()}
	}
	for _, heading := range headings {
		for _, part := range append(heading.Entries(), heading) {
			org.Versions[part.ID()] = part.Version()
		}
	}
	return org, nil
}
