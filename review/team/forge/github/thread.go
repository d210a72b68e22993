package github

import "git-ws/review/team/forge"

// side is that of a diff, in GitHub's words.
type side string

const (
	left  side = "LEFT"
	right side = "RIGHT"
)

// subject is what a thread is about.
type subject string

const wholeFile subject = "FILE"

type thread struct {
	ID                              forge.ID
	Path                            string
	SubjectType                     subject
	IsOutdated, IsResolved          bool
	DiffSide, StartDiffSide         side
	Line, StartLine                 int
	OriginalLine, OriginalStartLine int
	Start                           struct {
		Nodes []struct {
			DiffHunk               string
			Commit, OriginalCommit commit
		}
	}
	Comments *page[comment]
}

// with places a thread where it was written: that never changes, and is what its hunk shows.
// Only if GitHub has lost that commit does the place that it has moved the thread to stand in.
func (t thread) with(comments []comment) forge.Thread {
	made := forge.Thread{ID: t.ID, At: t.lines(t.OriginalStartLine, t.OriginalLine), Outdated: t.IsOutdated, Resolved: t.IsResolved}
	if len(t.Start.Nodes) > 0 {
		first := t.Start.Nodes[0]
		made.Commit, made.Hunk = first.OriginalCommit.OID, first.DiffHunk
		if made.Commit == "" && !t.IsOutdated {
			made.Commit, made.At = first.Commit.OID, t.lines(t.StartLine, t.Line)
		}
	}
	for _, c := range comments {
		if c.State != pending {
			made.Comments = append(made.Comments, c.said())
		}
	}
	return made
}

// lines keeps only the last of a range that starts on the diff's other side.
func (t thread) lines(first, last int) forge.Lines {
	at := forge.Lines{Path: t.Path, Side: forge.New}
	if t.SubjectType == wholeFile {
		return at
	}
	if at.Line = last; t.DiffSide == left {
		at.Side = forge.Old
	}
	if 0 < first && first < last && (t.StartDiffSide == "" || t.StartDiffSide == t.DiffSide) {
		at.Line, at.EndLine = first, last
	}
	return at
}

// draft is a thread to start, on lines or on a file.
type draft struct {
	Review      forge.ID `json:"pullRequestReviewId,omitempty"`
	SubjectType subject  `json:"subjectType,omitempty"`
	Path        string   `json:"path"`
	Body        string   `json:"body"`
	Line        int      `json:"line,omitempty"`
	Side        side     `json:"side,omitempty"`
	StartLine   int      `json:"startLine,omitempty"`
	StartSide   side     `json:"startSide,omitempty"`
}

func draftOnLines(t forge.NewThread) draft {
	made := draft{Path: t.At.Path, Body: t.Text, Line: max(t.At.Line, t.At.EndLine), Side: right}
	if t.At.Side == forge.Old {
		made.Side = left
	}
	if t.At.Line < made.Line {
		made.StartLine, made.StartSide = t.At.Line, made.Side
	}
	return made
}
