package delta

import (
	"cmp"
	"slices"
	"strings"

	"git-ws/review"
	"git-ws/review/internal/linediff"
)

// Written returns the runs of lines that a change adds or alters. There are none in a file that is binary or cannot be read.
func (s *Store) Written(file File) (runs []review.Lines, _ error) {
	old, hasOld, oldErr := s.read(file.Old.Blob)
	next, hasNext, nextErr := s.read(file.New.Blob)
	if !hasOld || !hasNext || slices.Contains(next, 0) {
		return nil, cmp.Or(oldErr, nextErr)
	}
	shift := 0
	for _, edit := range linediff.Edits(slices.Collect(strings.Lines(string(old))), slices.Collect(strings.Lines(string(next)))) {
		if len(edit.Lines) > 0 {
			runs = append(runs, review.Lines{First: edit.Start + shift + 1, Last: edit.Start + shift + len(edit.Lines)})
		}
		shift += len(edit.Lines) - (edit.End - edit.Start)
	}
	return runs, nil
}
