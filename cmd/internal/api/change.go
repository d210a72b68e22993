package api

import (
	"bytes"
	"errors"
	"slices"
	"unicode/utf8"

	"github.com/bluekeyes/go-gitdiff/gitdiff"

	"git-ws/cmd/internal/reports"
	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/code"
	"git-ws/review/screen"
	"git-ws/review/view"
	"git-ws/review/viewed"
)

// Review is the result of review.
type Review struct {
	reports.Review
	Files  []ReviewFile        `json:"files"`
	Digest review.ChangeDigest `json:"digest" jsonschema:"The change as it is listed, to send to approve"`
	Faults
}

// ReviewFile is a changed file.
type ReviewFile struct {
	reports.File
	Drawn viewed.File `json:"drawn" jsonschema:"The file as it is now. To mark it, send this unaltered among the files of viewed."`
}

type reviewParams struct {
	Revspec *string `json:"revspec,omitempty" jsonschema:"The change to review from now on. An empty one is the default."`
}

func (c *call) review(params reviewParams) (result Review, _ error) {
	if params.Revspec != nil {
		if c.opts.ReadOnly {
			return result, errReadOnly
		}
		receipt, err := c.execute(action.Request{Name: action.Review, Revspec: *params.Revspec})
		if err != nil {
			return result, err
		}
		result.Warnings = receipt.Warnings
	}
	if err := c.readIfAny(); err != nil {
		return result, err
	}
	live, err := code.ReviewIn(c.repo, c.snapshot)
	if err != nil {
		return result, err
	}
	content, err := code.ContentOf(c.repo, live.Change) // First, so that nothing later can count as seen.
	if err != nil {
		return result, err
	}
	result.Digest = content.Digest
	changed, err := code.ChangedFiles(c.repo, live.Change)
	if err != nil {
		return result, err
	}
	var list screen.FileList
	if result.Review, list, err = reports.ReviewOf(c.ws, c.snapshot, live, changed); err != nil {
		return result, err
	}
	result.Files = make([]ReviewFile, len(list))
	for i, row := range list {
		result.Files[i] = ReviewFile{result.Review.Files[i], code.AsDrawn(live.Change, row.ChangedFile)[0]}
	}
	if c.ws != nil && !c.opts.ReadOnly {
		unfolded := slices.DeleteFunc(changed, code.ChangedFile.IsFolded)
		result.Warnings = append(result.Warnings, faultsOf(viewed.Keep(c.ws, code.AsDrawn(live.Change, unfolded...))).Warnings...)
	}
	return result, nil
}

// whichDiff names a change or a proposal. With nothing set it is the change under review.
type whichDiff struct {
	ID      review.ID `json:"id,omitempty" jsonschema:"The change or the proposal that a heading is about"`
	Revspec string    `json:"revspec,omitempty" jsonschema:"Any change. It needs no workspace."`
	AsAsked bool      `json:"as_asked,omitempty" jsonschema:"The heading's change as it was when that was written"`
}

func (c *call) findDiff(which whichDiff) (diff code.Diff, _ error) {
	switch {
	case which.ID != "" && which.Revspec != "":
		return diff, badParams("Give id or revspec, not both.")
	case which.ID != "":
		heading, err := c.heading(which.ID)
		if err != nil {
			return diff, err
		}
		return code.DiffAbout(c.repo, heading, which.AsAsked)
	case which.AsAsked:
		return diff, badParams("as_asked needs the id of a heading.")
	}
	err := c.readIfAny()
	if err == nil && which.Revspec != "" {
		return code.DiffOf(c.repo, which.Revspec)
	} else if err == nil {
		diff.Live, err = code.ReviewIn(c.repo, c.snapshot)
	}
	return diff, err
}

func (c *call) heading(id review.ID) (review.Heading, error) {
	if id == "" {
		return review.Heading{}, badParams("That needs the id of a heading.")
	} else if err := c.read(); err != nil {
		return review.Heading{}, err
	}
	return c.snapshot.Find(id)
}

// Diff is the result of diff.
type Diff struct {
	reports.Diff
	Files []reports.FileName `json:"files" jsonschema:"The files of the patch"`
}

type diffParams struct {
	whichDiff
	Review bool     `json:"review,omitempty" jsonschema:"The change under review, even if a writer has shown another since"`
	New    bool     `json:"new,omitempty" jsonschema:"What has not been viewed in the change under review"`
	Since  bool     `json:"since,omitempty" jsonschema:"What has changed in the heading's files since it was asked"`
	Work   bool     `json:"work,omitempty" jsonschema:"What was done while the question was held. The result is then a Work."`
	Paths  []string `json:"paths,omitempty" jsonschema:"Only these files or directories of a change, from the top of the repository"`
}

func (c *call) diff(params diffParams) (any, error) {
	if params.Work {
		heading, err := c.heading(params.ID)
		if err != nil {
			return nil, err
		}
		work, err := code.WorkOn(c.ws, heading.Top())
		return reports.WorkOf(heading.Top(), work), err
	}
	live, patch, err := c.patch(params)
	if err != nil {
		return nil, err
	}
	parsed, _, err := gitdiff.Parse(bytes.NewReader(patch))
	diff := Diff{reports.DiffOf(live, patch), []reports.FileName{}}
	for _, file := range view.Diff(parsed) {
		diff.Files = append(diff.Files, reports.NameOf(file))
	}
	return diff, err
}

func (c *call) patch(params diffParams) (live code.Live, patch []byte, err error) {
	var diff code.Diff
	switch isNamed := params.whichDiff != (whichDiff{}); {
	case params.Since:
		heading, err := c.heading(params.ID)
		if err == nil {
			patch, err = code.PatchSince(c.repo, heading)
		}
		return code.Live{Change: review.Change{Tip: review.Worktree}}, patch, err
	case isNamed && (params.Review || params.New):
		return live, nil, badParams("review and new take no id or revspec.")
	case isNamed || params.Review || params.New:
		diff, err = c.findDiff(params.whichDiff)
	default:
		if err = c.read(); err == nil {
			diff, err = code.DefaultDiff(c.ws)
		}
		if errors.Is(err, code.ErrNoChange) {
			diff, err = c.findDiff(whichDiff{})
		}
	}
	if err != nil {
		return live, nil, err
	}
	if params.New && c.ws != nil {
		files, err := code.ListFiles(c.repo, diff.Change)
		if err == nil {
			patch, err = code.PatchOfNew(c.ws, diff.Change, files)
		}
		return diff.Live, patch, err
	}
	if len(params.Paths) > 0 {
		diff.Paths = params.Paths
	}
	patch, err = code.Patch(c.repo, diff)
	return diff.Live, patch, err
}

// File is the result of file.
type File struct {
	Path    string `json:"path"`
	Exists  bool   `json:"exists" jsonschema:"False if that side has no such file"`
	Binary  bool   `json:"binary,omitempty" jsonschema:"It holds a NUL, and content is empty"`
	Content string `json:"content"`
	Bytes   []byte `json:"base64,omitempty" jsonschema:"The exact bytes, if they are binary or not UTF-8"`
}

type fileParams struct {
	Path string `json:"path" jsonschema:"From the top of the repository. The old side of a renamed file has its old_path."`
	Side string `json:"side,omitempty" jsonschema:"old, or new, which is the default"`
	whichDiff
}

func (c *call) file(params fileParams) (File, error) {
	side := review.Side(params.Side)
	if params.Side == "new" {
		side = review.NewSide
	} else if side != review.NewSide && side != review.OldSide {
		return File{}, badParams("side must be old or new.")
	}
	diff, err := c.findDiff(params.whichDiff)
	if err != nil {
		return File{}, err
	}
	content, exists, err := code.FileIn(c.repo, diff, params.Path, side)
	file := File{Path: params.Path, Exists: exists, Binary: bytes.IndexByte(content, 0) >= 0}
	if !file.Binary {
		file.Content = string(content)
	}
	if file.Binary || !utf8.Valid(content) {
		file.Bytes = content
	}
	return file, err
}

// Tour is the result of tour.
type Tour struct {
	reports.Tour
	Faults
}

func (c *call) tour(none) (*Tour, error) {
	heading, found := c.snapshot.Tour()
	if !found {
		return nil, nil
	}
	doc, err := screen.NewReader(c.repo, c.snapshot.Workspace, "").Read(heading)
	if err != nil {
		return nil, err
	}
	tour, fault := reports.TourOf(c.ws, c.snapshot, doc)
	return &Tour{tour, faultsOf(fault)}, nil
}
