package delta

import (
	"cmp"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"

	"git-ws/review"
)

// edit replaces the lines from start up to end.
type edit struct {
	start, end int
	lines      []string
}

// edits lead from one text to another, in order. The library gives up on finding the fewest
// after a hundred lines, so it gets only the stretches between lines that surely stayed.
func edits(old, next []string) (all []edit) {
	var from anchor
	for _, to := range append(anchors(old, next), anchor{len(old), len(next)}) {
		if was, now := old[from.old:to.old], next[from.next:to.next]; !slices.Equal(was, now) {
			for _, diff := range lcs.DiffLines(was, now) {
				all = append(all, edit{from.old + diff.Start, from.old + diff.End, now[diff.ReplStart:diff.ReplEnd]})
			}
		}
		from = anchor{to.old + 1, to.next + 1}
	}
	return all
}

// anchor is a line's index in both texts.
type anchor struct{ old, next int }

// anchors returns the most lines that each text has once, and both in the same order.
func anchors(old, next []string) []anchor {
	type run struct {
		last   anchor
		before *run
	}
	inOld, inNext := uniquePlaces(old), uniquePlaces(next)
	var runs []*run // for each length, the run that ends earliest
	for i, line := range old {
		if inOld[line] <= 0 || inNext[line] <= 0 {
			continue
		}
		longer := &run{last: anchor{i, inNext[line] - 1}}
		length, _ := slices.BinarySearchFunc(runs, longer.last.next, func(r *run, next int) int { return cmp.Compare(r.last.next, next) })
		if length > 0 {
			longer.before = runs[length-1]
		}
		runs = slices.Replace(runs, length, min(length+1, len(runs)), longer)
	}
	found := make([]anchor, len(runs))
	for i, r := range slices.Backward(runs) {
		if found[i] = r.last; i > 0 {
			runs[i-1] = r.before
		}
	}
	return found
}

// uniquePlaces has the number, from 1, of each line that a text has once, and -1 for the others.
func uniquePlaces(lines []string) map[string]int {
	places := make(map[string]int, len(lines))
	for i, line := range lines {
		if places[line] == 0 {
			places[line] = i + 1
		} else {
			places[line] = -1
		}
	}
	return places
}

// Written returns the runs of lines that a change adds or alters. There are none in a file that is binary or cannot be read.
func (s *Store) Written(file File) (runs []review.Lines, _ error) {
	old, hasOld, oldErr := s.read(file.Old.Blob)
	next, hasNext, nextErr := s.read(file.New.Blob)
	if !hasOld || !hasNext || slices.Contains(next, 0) {
		return nil, cmp.Or(oldErr, nextErr)
	}
	shift := 0
	for _, edit := range edits(slices.Collect(strings.Lines(string(old))), slices.Collect(strings.Lines(string(next)))) {
		if len(edit.lines) > 0 {
			runs = append(runs, review.Lines{First: edit.start + shift + 1, Last: edit.start + shift + len(edit.lines)})
		}
		shift += len(edit.lines) - (edit.end - edit.start)
	}
	return runs, nil
}
