package view

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/bluekeyes/go-gitdiff/gitdiff"

	"git-ws/review"
)

// Mark is what a diff did to a line.
type Mark byte

// The marks, as a diff writes them.
const (
	Kept    Mark = ' '
	Added   Mark = '+'
	Removed Mark = '-'
)

// CodeLine is one numbered line of a file or a diff.
type CodeLine struct {
	Mark Mark
	// Old and New are its numbers on the two sides; 0 on a side that lacks it.
	Old, New int
	Text     string
	// Anchored means that the place points at it.
	Anchored bool
}

// Number is the line's number on one side.
func (l CodeLine) Number(side review.Side) int {
	if side == review.OldSide {
		return l.Old
	}
	return l.New
}

// Code is what to show under a place: its excerpt, or else the lines that were quoted by hand.
func Code(place review.Place) review.Excerpt {
	if place.Excerpt.Kind == review.NoExcerpt && len(place.Quote) > 0 {
		return review.Excerpt{Kind: review.SourceExcerpt, Lines: place.Quote, FirstLine: place.Line}
	}
	return place.Excerpt
}

// CodeLines numbers the code under a place. A hunk's header is left out.
func CodeLines(place review.Place) []CodeLine {
	excerpt := Code(place)
	count := counter{old: excerpt.FirstLine, next: excerpt.FirstLine}
	lines := make([]CodeLine, 0, len(excerpt.Lines))
	for _, text := range excerpt.Lines {
		mark := Kept
		if excerpt.Kind == review.HunkExcerpt && text != "" {
			if text[0] == '\\' || text[0] == '@' && count.restart(text) {
				continue
			}
			if strings.IndexByte(" +-", text[0]) >= 0 {
				mark, text = Mark(text[0]), text[1:]
			}
		}
		line := count.line(mark, text)
		number := line.Number(place.Side)
		line.Anchored = place.Line > 0 && number >= place.Line && number <= place.LastLine()
		lines = append(lines, line)
	}
	return lines
}

// counter holds the next line's numbers on both sides.
type counter struct{ old, next int }

// restart takes the numbers of a hunk's header, and reports whether it was one.
func (c *counter) restart(header string) bool {
	var old, next string
	if _, err := fmt.Sscanf(header, "@@ -%s +%s @@", &old, &next); err != nil {
		return false
	}
	_, oldErr := fmt.Sscanf(old, "%d", &c.old)
	_, nextErr := fmt.Sscanf(next, "%d", &c.next)
	return oldErr == nil && nextErr == nil
}

func (c *counter) line(mark Mark, text string) CodeLine {
	line := CodeLine{Mark: mark, Text: text}
	if mark != Added {
		line.Old = c.old
		c.old++
	}
	if mark != Removed {
		line.New = c.next
		c.next++
	}
	return line
}

// FileStatus is what a diff did to a file.
type FileStatus string

// What a diff can do to a file.
const (
	FileAdded    FileStatus = "added"
	FileDeleted  FileStatus = "deleted"
	FileRenamed  FileStatus = "renamed"
	FileModified FileStatus = "modified"
)

// DiffFile is one file of a diff.
type DiffFile struct {
	// Path is the file's name now, or the one that it had if it was deleted.
	Path, OldPath  string
	Status         FileStatus
	Binary         bool
	Added, Removed int
	Hunks          []Hunk
}

// Hunk is a run of changed lines with their context.
type Hunk struct {
	Header string
	Lines  []CodeLine
}

// Diff numbers the lines of a parsed diff.
func Diff(files []*gitdiff.File) []DiffFile {
	diff := make([]DiffFile, len(files))
	for i, file := range files {
		diff[i] = DiffFile{Path: cmp.Or(file.NewName, file.OldName), OldPath: file.OldName, Status: statusOf(file), Binary: file.IsBinary}
		for _, fragment := range file.TextFragments {
			diff[i].Added += int(fragment.LinesAdded)
			diff[i].Removed += int(fragment.LinesDeleted)
			diff[i].Hunks = append(diff[i].Hunks, hunkOf(fragment))
		}
	}
	return diff
}

func statusOf(file *gitdiff.File) FileStatus {
	switch {
	case file.IsNew:
		return FileAdded
	case file.IsDelete:
		return FileDeleted
	case file.IsRename:
		return FileRenamed
	}
	return FileModified
}

func hunkOf(fragment *gitdiff.TextFragment) Hunk {
	hunk := Hunk{Header: strings.TrimSpace(fragment.Header()), Lines: make([]CodeLine, len(fragment.Lines))}
	count := counter{old: int(fragment.OldPosition), next: int(fragment.NewPosition)}
	for i, line := range fragment.Lines {
		text := strings.TrimSuffix(strings.TrimSuffix(line.Line, "\n"), "\r")
		hunk.Lines[i] = count.line(Mark(line.Op.String()[0]), text)
	}
	return hunk
}

// Name gives the file's path, and where it comes from if it is renamed.
func (f DiffFile) Name() string {
	if f.Status == FileRenamed {
		return f.OldPath + " → " + f.Path
	}
	return f.Path
}

// Tally counts the changed lines, as in "+3 -1".
func (f DiffFile) Tally() string { return fmt.Sprintf("+%d -%d", f.Added, f.Removed) }
