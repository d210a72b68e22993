package screen

import (
	"fmt"
	"slices"

	"git-ws/review"
	"git-ws/review/code"
	"git-ws/review/viewed"
	"git-ws/review/workspace"
)

// FileRow is a file's line in the list of a change's files.
type FileRow struct {
	code.ChangedFile
	// Index is its place among all the files, whatever the filter.
	Index int
	// Threads is the number of headings that point into it.
	Threads int
	Viewed  viewed.State
	InTour
}

// Remarks are what to say after the file's name.
func (r FileRow) Remarks() (remarks []string) {
	switch {
	case r.Large:
		remarks = append(remarks, "large")
	case r.Binary:
		remarks = append(remarks, "binary")
	case r.Added+r.Removed > 0:
		remarks = append(remarks, r.Tally())
	}
	if r.Generated {
		remarks = append(remarks, "generated")
	}
	if r.Threads > 0 {
		remarks = append(remarks, review.Count(r.Threads, "thread"))
	}
	switch r.Viewed {
	case viewed.Yes:
		remarks = append(remarks, "viewed")
	case viewed.Changed:
		remarks = append(remarks, "changed since viewed")
	case viewed.No:
	}
	return remarks
}

// FileList is the list of a change's files.
type FileList []FileRow

// ListFiles makes the list, in the order of a tour. It reads no hunks. The workspace and its snapshot may be nil.
func ListFiles(ws *workspace.Workspace, snapshot *workspace.Snapshot, change review.Change, files []code.ChangedFile, tour Tour) (FileList, error) {
	files = tour.Order(files)
	states, err := code.ViewedStates(ws, change, files)
	if err != nil {
		return nil, err
	}
	list, pointers := make(FileList, len(files)), code.IndexPlaces(snapshot)
	for i, file := range files {
		list[i] = FileRow{ChangedFile: file, Index: i, Threads: pointers.Count(file.DiffFile), Viewed: states[i], InTour: tour.Of(file)}
	}
	return list, nil
}

// Filter returns the rows that have every word in their names.
func (l FileList) Filter(search Search) FileList {
	return slices.DeleteFunc(slices.Clone(l), func(row FileRow) bool { return !search.In(row.Name()) })
}

// Viewed counts the files that have been viewed as they are.
func (l FileList) Viewed() (count int) {
	for _, row := range l {
		if row.Viewed == viewed.Yes {
			count++
		}
	}
	return count
}

// Tally counts the changed lines of all the files.
func (l FileList) Tally() (added, removed int) {
	for _, row := range l {
		added, removed = added+row.Added, removed+row.Removed
	}
	return added, removed
}

// HasThreads reports whether any heading points into one of the files.
func (l FileList) HasThreads() bool {
	return slices.ContainsFunc(l, func(row FileRow) bool { return row.Threads > 0 })
}

// Progress says how much there is to read, and how much of it has been. It is "" for no files.
func (l FileList) Progress() string {
	if len(l) == 0 {
		return ""
	}
	added, removed := l.Tally()
	progress := fmt.Sprintf("%d of %s viewed", l.Viewed(), review.Count(len(l), "file"))
	if added+removed > 0 {
		progress += fmt.Sprintf(", +%d -%d", added, removed)
	}
	return progress
}
