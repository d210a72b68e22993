package code

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"git-ws/gitstore"
	"git-ws/review"
	"git-ws/review/view"
	"git-ws/review/workspace"
)

// HunkOptions say how the lines of files are read.
type HunkOptions struct {
	// IgnoreSpace leaves out changes to white space alone.
	IgnoreSpace bool
	// Large reads a file of any size that a diff may have.
	Large bool
	// Around are unchanged lines to show beside those that git does, numbered on the old side.
	Around []review.Lines
}

// usualContext is how many unchanged lines git shows on either side of a change.
const usualContext = 3

// ReadHunks returns some listed files of a change with their hunks. It looks at no other file, so its time does
// not depend on the size of the change. The hashes that it returns are those of the lines, even if the list is older.
func ReadHunks(repo *workspace.Repo, change review.Change, files []ChangedFile, opts HunkOptions) ([]ChangedFile, error) {
	sides, err := repo.Places().Range(change)
	if err != nil {
		return nil, err
	}
	ask := gitstore.DiffOptions{Listed: true, Staged: change.IsStaged(), IgnoreSpace: opts.IgnoreSpace}
	ask.InBase = !slices.ContainsFunc(files, func(file ChangedFile) bool { return file.Status != view.FileModified })
	if !opts.Large {
		ask.BinaryOver = gitstore.LargeFile
	}
	if len(opts.Around) > 0 {
		ask.Context = view.EveryLine
	}
	for _, file := range files {
		if !file.Large || opts.Large {
			ask.Paths = append(ask.Paths, file.Path, cmp.Or(file.OldPath, file.Path))
		}
	}
	if ask.Paths = slices.Compact(ask.Paths); len(ask.Paths) == 0 {
		return files, nil
	}
	parsed, err := repo.Git().Diff(sides, ask)
	if half := len(files) / 2; half > 0 && errors.Is(err, gitstore.ErrTooLarge) {
		first, firstErr := ReadHunks(repo, change, files[:half], opts)
		second, secondErr := ReadHunks(repo, change, files[half:], opts)
		return slices.Concat(first, second), cmp.Or(firstErr, secondErr)
	} else if err != nil {
		return nil, err
	}

	read, index := slices.Clone(files), map[string]*ChangedFile{}
	for i := range read {
		read[i].Hunks, read[i].Added, read[i].Removed, index[read[i].Path] = nil, 0, 0, &read[i]
		// Git leaves out a file that has been put back since it was listed.
		if change.EndsInWorktree() && !opts.IgnoreSpace && !read[i].Large && read[i].Status != view.FileDeleted {
			read[i].New = read[i].Old
		}
	}
	for i, part := range view.Diff(parsed) { // A file that became a link has two.
		file := index[part.Path]
		if file == nil {
			continue
		}
		if len(opts.Around) > 0 && len(part.Hunks) == 1 {
			part.Hunks = cutHunks(part.Hunks[0].Lines, opts.Around)
		}
		file.Hunks, file.Binary = append(file.Hunks, part.Hunks...), part.Binary
		file.Added, file.Removed = file.Added+part.Added, file.Removed+part.Removed
		if hash := review.Hash(parsed[i].NewOIDPrefix); hash != "" && part.Status != view.FileDeleted && !file.Large {
			file.New = hash
		}
		if !opts.Large {
			file.markIfLarge(repo)
		}
	}
	return read, nil
}

// cutHunks cuts all the lines of a file down to the changed ones, their usual context, and some more.
func cutHunks(lines []view.CodeLine, around []review.Lines) (hunks []view.Hunk) {
	shown := make([]bool, len(lines)+1)
	for i, line := range lines {
		if line.Mark != view.Kept {
			for near := max(i-usualContext, 0); near < min(i+usualContext+1, len(lines)); near++ {
				shown[near] = true
			}
		}
		shown[i] = shown[i] || slices.ContainsFunc(around, func(l review.Lines) bool { return l.First <= line.Old && line.Old <= l.Last })
	}
	for start := 0; start < len(lines); start++ {
		if length := slices.Index(shown[start:], false); length > 0 {
			hunks, start = append(hunks, hunkOf(lines[start:start+length:start+length])), start+length
		}
	}
	return hunks
}

// hunkOf gives some numbered lines their header.
func hunkOf(lines []view.CodeLine) view.Hunk {
	hunk := view.Hunk{Lines: lines}
	hunk.Header = fmt.Sprintf("@@ -%s +%s @@", inHeader(Extent(hunk, review.OldSide)), inHeader(Extent(hunk, review.NewSide)))
	return hunk
}

// Extent is the lines that a hunk has of one side. It is zero if it has none.
func Extent(hunk view.Hunk, side review.Side) (extent review.Lines) {
	for _, line := range hunk.Lines {
		extent.First, extent.Last = cmp.Or(extent.First, line.Number(side)), max(extent.Last, line.Number(side))
	}
	return extent
}

func inHeader(l review.Lines) string {
	if l.First == 0 {
		return "0,0"
	}
	return fmt.Sprintf("%d,%d", l.First, l.Last-l.First+1)
}
