package api

import (
	"path/filepath"
	"sync"

	"git-ws/review"
	"git-ws/review/code"
	"git-ws/review/place"
	"git-ws/review/view"
	"git-ws/review/workspace"
)

// Places is the result of places.
type Places struct {
	Workspace workspace.Name `json:"workspace"`
	Commit    review.Hash    `json:"commit"`
	Path      string         `json:"path" jsonschema:"From the top of the repository"`
	Places    []Placed       `json:"places" jsonschema:"By line. A heading with two places in the file is there twice."`
}

// Placed is an open heading at one of its places.
type Placed struct {
	ID      review.ID      `json:"id"`
	Line    int            `json:"line" jsonschema:"It is within the text, even if the code is gone. It is 0 for the file as a whole."`
	EndLine int            `json:"end_line" jsonschema:"The same as line, unless it is a range"`
	Status  review.Drift   `json:"status" jsonschema:"same, moved, changed or gone"`
	Absent  review.Absence `json:"absent,omitempty" jsonschema:"Why this checkout never had the code, if so"`
	Heading Heading        `json:"heading"`
}

type placesParams struct {
	Path    string  `json:"path" jsonschema:"Absolute, or from the top of the repository"`
	Content *string `json:"content,omitempty" jsonschema:"The text of the file's buffer. Left out, it is the file as it is saved."`
	withActs
}

// keptPlaces caches the places of one edition of the workspace, since an editor asks again after every key.
type keptPlaces struct {
	sync.Mutex
	edition workspace.Edition
	open    *code.OpenPlaces
}

func (k *keptPlaces) in(c *call, path string, content *string) ([]code.Placed, error) {
	k.Lock()
	defer k.Unlock()
	if k.open == nil || k.edition != c.snapshot.Edition() {
		k.edition, k.open = c.snapshot.Edition(), code.OpenPlacesIn(c.repo, c.snapshot)
	}
	return k.open.In(path, content)
}

func (c *call) places(params placesParams) (Places, error) {
	if params.Path != "" && !filepath.IsAbs(params.Path) {
		params.Path = filepath.Join(c.repo.Top(), params.Path)
	}
	file, _, err := c.repo.Places().Spot(place.Request{File: params.Path})
	if err != nil {
		return Places{}, badParams("%v", err)
	}
	all, err := c.openPlaces.in(c, file.Path, params.Content)
	if err != nil {
		return Places{}, err
	}
	d, err := c.describer(params.withActs)
	if err != nil {
		return Places{}, err
	}
	result := Places{c.ws.Name(), c.snapshot.Commit, file.Path, make([]Placed, len(all))}
	for i, placed := range all {
		result.Places[i] = Placed{placed.Heading.ID(), placed.Lines.First, placed.Lines.Last, placed.Now.Status, placed.Now.Absent, d.heading(placed.Heading, view.Summary(placed.Heading), nil)}
	}
	return result, nil
}
