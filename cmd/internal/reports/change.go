package reports

import (
	"git-ws/review"
	"git-ws/review/checks"
	"git-ws/review/code"
	"git-ws/review/screen"
	"git-ws/review/view"
	"git-ws/review/viewed"
	"git-ws/review/workspace"
)

// Diff is the result of diff.
type Diff struct {
	Revspec string      `json:"revspec"`
	Base    review.Hash `json:"base"`
	Tip     review.Hash `json:"tip"`
	AsAsked bool        `json:"as_asked,omitempty"`
	Note    string      `json:"note,omitempty"`
	Patch   string      `json:"patch"`
}

// DiffOf says which change a patch is.
func DiffOf(live code.Live, patch []byte) Diff {
	return Diff{live.Change.Revspec, live.Change.Base, live.Change.Tip, live.AsAsked, live.Note, string(patch)}
}

// Work is the result of diff --work.
type Work struct {
	ID review.ID `json:"id"`
	review.WorkDone
	Held  bool     `json:"held"`
	Notes []string `json:"notes"`
	Patch string   `json:"patch"`
}

// WorkOf says what was done for a question.
func WorkOf(question review.Heading, work code.Work) Work {
	return Work{question.ID(), work.WorkDone, work.Held, append([]string{}, work.Notes...), string(work.Patch)}
}

// Review is the result of review.
type Review struct {
	Workspace workspace.Name  `json:"workspace"`
	Revspec   string          `json:"revspec"`
	AsAsked   bool            `json:"as_asked,omitempty"`
	Note      string          `json:"note,omitempty"`
	Files     []File          `json:"files"`
	Checks    []checks.Result `json:"checks,omitempty"`
}

// FileName says which file a change touches, and how.
type FileName struct {
	Path    string          `json:"path"`
	OldPath string          `json:"old_path,omitempty"`
	Status  view.FileStatus `json:"status"`
}

// NameOf gives only a renamed file its old path.
func NameOf(file view.DiffFile) FileName {
	if file.Status == view.FileRenamed {
		return FileName{file.Path, file.OldPath, file.Status}
	}
	return FileName{Path: file.Path, Status: file.Status}
}

// File is one file of a review.
type File struct {
	FileName
	Added     int          `json:"added"`
	Removed   int          `json:"removed"`
	Viewed    viewed.State `json:"viewed"`
	Threads   int          `json:"threads"`
	Binary    bool         `json:"binary,omitempty"`
	Large     bool         `json:"large,omitempty"`
	Generated bool         `json:"generated,omitempty"`
	Stops     []Stop       `json:"stops,omitempty"`
	NotInTour bool         `json:"not_in_tour,omitempty"`
}

// ReviewOf lists the changed files in the order in which to read them. The workspace and its snapshot may be nil.
func ReviewOf(ws *workspace.Workspace, snapshot *workspace.Snapshot, live code.Live, changed []code.ChangedFile) (Review, screen.FileList, error) {
	list, err := screen.ListFiles(ws, snapshot, live.Change, changed, screen.TourIn(snapshot))
	listed := Review{Revspec: live.Change.Revspec, AsAsked: live.AsAsked, Note: live.Note, Files: make([]File, len(list))}
	for i, row := range list {
		file := &listed.Files[i]
		*file = File{NameOf(row.DiffFile), row.Added, row.Removed, row.Viewed, row.Threads, row.Binary, row.Large, row.Generated, nil, row.Outside}
		for _, stop := range row.Stops {
			file.Stops = append(file.Stops, stopOf(stop.Stop, stop.At))
		}
	}
	if err == nil && ws != nil {
		listed.Workspace = ws.Name()
		listed.Checks, err = checks.Results(ws, snapshot)
	}
	return listed, list, err
}

// Tour is the result of tour.
type Tour struct {
	ID      review.ID `json:"id"`
	Label   string    `json:"label"`
	Note    []string  `json:"note"`
	Revspec string    `json:"revspec"`
	Stops   []Stop    `json:"stops"`
	// Rest is nil if the change cannot be read.
	Rest []string `json:"not_in_tour"`
}

// Stop is one of a tour, or of a file in a review.
type Stop struct {
	Number  int              `json:"number"`
	Label   string           `json:"label"`
	File    string           `json:"file"`
	Line    int              `json:"line,omitempty"`
	EndLine int              `json:"end_line,omitempty"`
	Risk    string           `json:"risk,omitempty"`
	Now     *review.Position `json:"now,omitempty"`
}

func stopOf(stop review.Stop, at review.Place) Stop {
	return Stop{Number: stop.Number, Label: stop.Label, File: at.Path, Line: at.Line, EndLine: at.EndLine, Risk: stop.Risk}
}

// TourOf lists the stops of a tour that has been read. With an error, only the rest is missing.
func TourOf(ws *workspace.Workspace, snapshot *workspace.Snapshot, doc screen.Document) (Tour, error) {
	tour := Tour{ID: doc.ID(), Label: doc.Title(), Note: doc.Outline().Texts(), Revspec: doc.Change().Revspec, Stops: []Stop{}}
	for _, block := range doc.Blocks {
		if at, isPlace := block.(*screen.Place); isPlace {
			stop := stopOf(at.Stop, at.Place)
			stop.Now = &at.Now
			tour.Stops = append(tour.Stops, stop)
		}
	}
	change, err := screen.OpenReview(ws.Repo(), ws, snapshot, screen.QueryAbout(doc.Heading))
	if err != nil {
		return tour, err
	}
	tour.Rest = []string{}
	order := screen.TourIn(snapshot)
	for _, file := range change.Files {
		if len(order.Of(file).Stops) == 0 {
			tour.Rest = append(tour.Rest, file.Path)
		}
	}
	return tour, nil
}
