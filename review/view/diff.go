package view

import (
	"cmp"
	"fmt"
	"io/fs"
	"strings"

	"github.com/bluekeyes/go-gitdiff/gitdiff"
)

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
	// OldMode and Mode are git's, as in 0o100644. One that the diff does not give is 0.
	OldMode, Mode fs.FileMode
	Hunks         []Hunk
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
		diff[i].OldMode, diff[i].Mode = file.OldMode, file.NewMode
		mixed := MixesLineEnds(file)
		for _, fragment := range file.TextFragments {
			diff[i].Added += int(fragment.LinesAdded)
			diff[i].Removed += int(fragment.LinesDeleted)
			diff[i].Hunks = append(diff[i].Hunks, hunkOf(fragment, mixed))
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

func hunkOf(fragment *gitdiff.TextFragment, mixedEnds bool) Hunk {
	hunk := Hunk{Header: strings.TrimSpace(fragment.Header()), Lines: make([]CodeLine, len(fragment.Lines))}
	count := lineCounter{old: int(fragment.OldPosition), next: int(fragment.NewPosition)}
	for i, line := range fragment.Lines {
		hunk.Lines[i] = count.line(Mark(line.Op.String()[0]), LineText(line, mixedEnds))
		if line.NoEOL() {
			hunk.Lines[i].Note = noLineEnd
		}
	}
	annotateEdits(hunk.Lines)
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

// ModeChange says what the diff does to the kind or the mode of the file, or is "" for an ordinary one.
func (f DiffFile) ModeChange() string {
	const ordinary, executable, link, submodule = 0o100644, 0o100755, 0o120000, 0o160000
	switch mode := cmp.Or(f.Mode, f.OldMode); {
	case f.Status == FileAdded && mode == executable:
		return "executable"
	case f.OldMode == ordinary && f.Mode == executable:
		return "made executable, mode 100644 → 100755"
	case f.OldMode == executable && f.Mode == ordinary:
		return "no longer executable, mode 100755 → 100644"
	case f.OldMode != 0 && f.Mode != 0 && f.OldMode != f.Mode:
		return fmt.Sprintf("mode %o → %o", f.OldMode, f.Mode)
	case mode == link:
		return "symbolic link"
	case mode == submodule:
		return "submodule"
	}
	return ""
}

// WhyNoLines stands in place of the hunks of a file that has none.
func (f DiffFile) WhyNoLines() string {
	switch {
	case f.Binary:
		return "A binary file."
	case f.Status == FileRenamed:
		return "Its content is the same."
	case f.Status == FileModified:
		return "Only its mode changed."
	}
	return "An empty file."
}
