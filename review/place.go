package review

import (
	"fmt"
	"strconv"
)

// Side says which version of a changed file a place counts its lines in.
type Side string

// The two sides of a change, and a file as a proposal would leave it.
const (
	NewSide      Side = ""
	OldSide      Side = "old"
	ProposedSide Side = "proposed"
)

// Lines is a range of a file's lines, counted from 1. The zero value is none.
type Lines struct{ First, Last int }

// Overlaps reports whether the two have a line in common.
func (l Lines) Overlaps(other Lines) bool {
	return l.First > 0 && l.First <= other.Last && other.First <= l.Last
}

// Place is a line or a range of lines in a file, with the code that stood there.
type Place struct {
	// Path is relative to the top of the repository, with forward slashes.
	// A private picture has only its base name.
	Path string
	// Line is 0 for the file as a whole. EndLine is 0 unless there is a range.
	Line, EndLine int
	Side          Side
	Caption       string
	Excerpt       Excerpt
	// Quote holds the lines that a user picked out; a writer's place has none.
	Quote []string
	// Blob names the content that Line counts in, when that is known.
	Blob Hash
	// Repeated says that the same code stood elsewhere in that content, so the excerpt cannot identify it.
	Repeated bool
}

// LastLine is the last line that the place covers.
func (p Place) LastLine() int { return max(p.Line, p.EndLine) }

// String gives the place as FILE, FILE:LINE or FILE:LINE-LINE.
func (p Place) String() string {
	text := p.Path
	if p.Line > 0 {
		text += ":" + strconv.Itoa(p.Line)
	}
	if p.EndLine > p.Line {
		text += "-" + strconv.Itoa(p.EndLine)
	}
	return text
}

// WithSide is [Place.String], followed by a side other than the new one, as in "a.go:3 (old)".
func (p Place) WithSide() string { return p.String() + p.Side.note() }

func (s Side) note() string {
	if s == NewSide {
		return ""
	}
	return " (" + string(s) + ")"
}

// ExcerptKind says what is shown under a place's link.
type ExcerptKind string

// The kinds of excerpt.
const (
	NoExcerpt      ExcerptKind = ""
	HunkExcerpt    ExcerptKind = "hunk"
	SourceExcerpt  ExcerptKind = "source"
	PictureExcerpt ExcerptKind = "picture"
)

// Excerpt is what a place showed when it was asked about. It never changes.
type Excerpt struct {
	Kind ExcerptKind
	// Lines are valid UTF-8 with no line ends. A hunk's first line is its @@ header.
	Lines []string
	// Language and FirstLine describe source lines.
	Language  string
	FirstLine int
	// Picture is a path in the workspace's tree, such as pictures/1f0c9d6a4b7e.png.
	// It is empty for a private picture, which local state keeps under the place's Blob.
	Picture string
}

// Address is a web address with an optional caption.
type Address struct {
	URL, Caption string
}

// Drift says what has become of a place since it was asked about.
type Drift string

// What can become of a place.
const (
	Same    Drift = "same"
	Moved   Drift = "moved"
	Changed Drift = "changed"
	Gone    Drift = "gone"
	// NotInFile is said in place of Gone when no other file was searched.
	NotInFile Drift = "no longer in this file"
)

// Position is where a place is now. One that is gone keeps its old path and line.
type Position struct {
	Status Drift  `json:"status"`
	Path   string `json:"path"`
	Line   int    `json:"line"`
	// Absent is set if the place is gone or changed only because its code never was in this checkout. Commit is the one that has it.
	Absent Absence `json:"absent,omitempty"`
	Commit Hash    `json:"commit,omitempty"`
}

// IsLost reports whether no line of this checkout stands for the place.
func (p Position) IsLost() bool { return p.Status == Gone || p.Absent != "" }

// Absence says why a checkout never had some code.
type Absence string

// Why a checkout never had some code.
const (
	NotFetched    Absence = "unfetched"
	NotCommitted  Absence = "uncommitted"
	OnOtherBranch Absence = "other_branch"
)

// String spells the lines as in "12" and "12-15".
func (l Lines) String() string {
	if l.Last <= l.First {
		return strconv.Itoa(l.First)
	}
	return fmt.Sprintf("%d-%d", l.First, l.Last)
}
