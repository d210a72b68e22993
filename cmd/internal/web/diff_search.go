package web

import (
	"fmt"
	"net/url"

	"git-ws/review/screen"
	"git-ws/review/view"
)

// diffSearch is a search through every part of a diff, and the match that the cursor is on.
type diffSearch struct {
	Text, Standing string
	// Previous and Next are the queries for the neighbouring matches. With no match they are "".
	Previous, Next string
	Cursor         foundLine
}

// foundLine names a line for the page's script.
type foundLine struct {
	Path string `json:"path"`
	Old  int    `json:"old,omitempty"`
	New  int    `json:"new,omitempty"`
	// offset counts the lines before it, through all the files.
	offset int
}

// findInDiff goes to a match by its index or, with -1, to the first from a line on. It returns the line to show.
func findInDiff(search screen.Search, files []view.DiffFile, from, index int, query string) (*diffSearch, int) {
	var matches []foundLine
	offset, passed := 0, 0
	for _, file := range files {
		for _, hunk := range file.Hunks {
			for _, line := range hunk.Lines {
				if search.In(line.Text) {
					matches = append(matches, foundLine{file.Path, line.Old, line.New, offset})
				}
				if offset++; offset <= from {
					passed = len(matches)
				}
			}
		}
	}
	count := len(matches)
	if count == 0 {
		return &diffSearch{Text: search.Text, Standing: screen.NoMatch}, from
	}
	if index < 0 {
		index = passed
	}
	index %= count
	queryFor := func(index int) string {
		return fmt.Sprintf("%s&find=%s&match=%d", query, url.QueryEscape(search.Text), index%count)
	}
	return &diffSearch{
		Text: search.Text, Standing: fmt.Sprintf("%d of %d", index+1, count),
		Previous: queryFor(index + count - 1), Next: queryFor(index + 1), Cursor: matches[index],
	}, matches[index].offset
}
