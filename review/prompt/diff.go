package prompt

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"unicode/utf8"

	"git-ws/review"
	"git-ws/review/view"
)

const (
	diffRoom           = pageSize - 500 // leaves space for the legend and the last line
	longestKeptLine    = 400
	longestChangedLine = 1500
)

// NothingInPaths refuses a diff that is empty as far as the given paths go.
func NothingInPaths(revspec string) error {
	return review.BadInputf(pathsAreEmpty, strconv.Quote(revspec))
}

// Diff gives one page of a diff, from page 1, with the numbers that places count in.
func Diff(revspec string, files []view.DiffFile, number int) (string, error) {
	if len(files) == 0 {
		return "", review.BadInputf(diffIsEmpty, strconv.Quote(revspec))
	}
	list := fileList(files)
	pages := diffPager{wanted: max(number, 1), current: 1, room: diffRoom - utf8.RuneCountInString(list)}
	if pages.wanted > 1 {
		list = ""
	}
	for _, file := range files {
		pages.file = fileHeader(file)
		pages.add(pages.file)
		for _, hunk := range file.Hunks {
			pages.add(hunk.Header)
			for i, text := range view.Abridged(hunk.Lines, longestChangedLine) {
				line := hunk.Lines[i]
				if line.Mark == view.Kept {
					text = review.Shorten(text, longestKeptLine)
				}
				pages.add(fmt.Sprintf("%5d %c %s%s", cmp.Or(line.New, line.Old), line.Mark, text, line.Label()))
			}
		}
	}
	if pages.wanted > pages.current {
		return "", review.BadInputf(noSuchPage, number, DiffTool, pages.current)
	}
	var more string
	if pages.wanted < pages.current {
		more = fmt.Sprintf(diffGoesOn, pages.wanted, pages.current, pages.wanted+1)
	}
	return Paragraphs(list, diffLegend, lines(pages.rows...), more), nil
}

// Withhold puts a line that says so in the place of the hunks of each file that is denied, by either of its names.
func Withhold(files []view.DiffFile, denied func(path string) bool) []view.DiffFile {
	files = slices.Clone(files)
	for i, file := range files {
		if denied(file.Path) || file.OldPath != "" && denied(file.OldPath) {
			files[i].Hunks = []view.Hunk{{Header: diffIsDenied}}
		}
	}
	return files
}

// fileList names the files with their counts of lines, as far as half a page goes.
func fileList(files []view.DiffFile) string {
	var rows []string
	added, removed, room := 0, 0, diffRoom/2-200
	for _, file := range files {
		added, removed = added+file.Added, removed+file.Removed
		row := view.Safe(fmt.Sprintf("  %s +%d -%d", file.Path, file.Added, file.Removed))
		if room -= utf8.RuneCountInString(row) + 1; room >= 0 {
			rows = append(rows, row)
		}
	}
	if more := len(files) - len(rows); more > 0 {
		rows = append(rows, fmt.Sprintf(diffMoreFiles, more))
	}
	return lines(fmt.Sprintf(diffFiles, review.Count(len(files), "file"), added, removed), lines(rows...))
}

func fileHeader(file view.DiffFile) string {
	status := string(file.Status)
	if file.Status == view.FileRenamed {
		status += " from " + file.OldPath
	}
	if mode := file.ModeChange(); mode != "" {
		status += ", " + mode
	}
	if file.Binary {
		status += ", " + diffIsBinary
	}
	return "file " + file.Path + " (" + status + ")"
}

// diffPager counts pages, and keeps the rows of one.
type diffPager struct {
	wanted, current, room int
	file                  string // the header that a new page repeats
	rows                  []string
}

func (p *diffPager) add(text string) {
	row := review.Shorten(view.Safe(text), diffRoom/2)
	length := utf8.RuneCountInString(row) + 1
	if length > p.room {
		p.current, p.room = p.current+1, diffRoom
		if text != p.file {
			p.add(p.file)
		}
	}
	p.room -= length
	if p.current == p.wanted {
		p.rows = append(p.rows, row)
	}
}
