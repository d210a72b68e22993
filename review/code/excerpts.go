package code

import (
	"slices"
	"strings"

	"git-ws/review"
	"git-ws/review/view"
)

// excerpts returns the code that a heading itself holds, by file.
func excerpts(heading review.Heading) (files []view.DiffFile) {
	places := heading.Body().Places
	if len(places) == 0 {
		places = heading.Top().Body().Places
	}
	for _, at := range places {
		hunk := hunkOf(view.CodeLines(at))
		if len(hunk.Lines) == 0 {
			continue
		}
		i := slices.IndexFunc(files, func(file view.DiffFile) bool { return file.Path == at.Path })
		if i < 0 {
			i, files = len(files), append(files, view.DiffFile{Path: at.Path, OldPath: at.Path, Status: view.FileModified})
		}
		files[i].Hunks = append(files[i].Hunks, hunk)
		for _, line := range hunk.Lines {
			switch line.Mark {
			case view.Added:
				files[i].Added++
			case view.Removed:
				files[i].Removed++
			case view.Kept:
			}
		}
	}
	return files
}

// excerptsText spells excerpts much as a patch, though they make none that applies.
func excerptsText(files []view.DiffFile) []byte {
	var text strings.Builder
	for _, file := range files {
		text.WriteString("excerpt of " + file.Path + "\n")
		for _, hunk := range file.Hunks {
			text.WriteString(hunk.Header + "\n")
			for _, line := range hunk.Lines {
				text.WriteString(string(line.Mark) + line.Text + "\n")
			}
		}
	}
	return []byte(text.String())
}
