package delta

import (
	"bytes"
	"cmp"
	"errors"
	"slices"
	"strings"

	"git-ws/gitstore"
	"git-ws/review/internal/linediff"
)

// Carry makes to a version the change that leads from one other version to another: a three-way merge.
// It is for comparing the result with a later version, toward, to see what else has happened.
//
// It never fails on a conflict. The result has every line that either side added, and lacks
// every line that either removed, so the comparison hides no line that is new to both.
// Content that cannot be merged by lines gives to, which hides nothing either.
func (s *Store) Carry(version, from, to, toward Version) (Version, error) {
	switch {
	case from == to || version == to:
		return version, nil
	case version == from || !to.Exists():
		return to, nil
	}
	carried := to
	if version.Exists() && version.Mode != from.Mode {
		carried.Mode = version.Mode
	}
	switch {
	case from.Blob == to.Blob && !version.Exists():
		return version, nil
	case from.Blob == to.Blob:
		carried.Blob = version.Blob
		return carried, nil
	case version.Blob == from.Blob:
		return carried, nil
	}
	ours, oursIsText, oursErr := s.lines(version)
	base, baseIsText, baseErr := s.lines(from)
	theirs, theirsIsText, theirsErr := s.lines(to)
	later, _, laterErr := s.lines(toward)
	if err := errors.Join(oursErr, baseErr, theirsErr, laterErr); err != nil || !oursIsText || !baseIsText || !theirsIsText {
		return to, err
	}
	merged := joinLines(merge(base, ours, theirs, later))
	if len(merged) == 0 && !version.Exists() {
		return version, nil
	}
	carried.Blob = s.git.HashBlob(merged)
	s.made[carried.Blob] = merged
	return carried, nil
}

func (s *Store) lines(version Version) (lines []string, isText bool, _ error) {
	data, found, err := s.read(version.Blob)
	if !found || version.Mode == gitstore.Symlink || bytes.IndexByte(data, 0) >= 0 {
		return nil, false, err
	}
	return slices.Collect(strings.Lines(string(data))), true, nil
}

// joinLines gives its line end to a line that was once the last.
func joinLines(lines []string) []byte {
	text := []byte{}
	for _, line := range lines {
		if len(text) > 0 && text[len(text)-1] != '\n' {
			text = append(text, '\n')
		}
		text = append(text, line...)
	}
	return text
}

// merge makes both sides' edits to the base. Where they touch, the added lines take the order that they have in later.
func merge(base, ours, theirs, later []string) (merged []string) {
	sides, places, done := [2][]linediff.Edit{linediff.Edits(base, ours), linediff.Edits(base, theirs)}, linediff.UniquePlaces(later), 0
	for len(sides[0])+len(sides[1]) > 0 {
		first := 0
		if len(sides[0]) == 0 || len(sides[1]) > 0 && cmp.Or(sides[1][0].Start-sides[0][0].Start, sides[1][0].End-sides[0][0].End) < 0 {
			first = 1
		}
		merged = append(merged, base[done:sides[first][0].Start]...)
		done = sides[first][0].Start
		var added [2][]string
		for touches := true; touches; {
			touches = false
			for side, pending := range sides {
				if len(pending) > 0 && pending[0].Start <= done {
					added[side], done = append(added[side], pending[0].Lines...), max(done, pending[0].End)
					sides[side], touches = pending[1:], true
				}
			}
		}
		merged = append(merged, interleave(added[first], added[1-first], places)...)
	}
	return append(merged, base[done:]...)
}

// interleave joins two runs of added lines by their places in the later version. What both added is there once.
func interleave(a, b []string, places map[string]int) (lines []string) {
	if slices.Equal(a, b) {
		return a
	}
	inA, inB := placesOf(a, places), placesOf(b, places)
	if inA == nil || inB == nil {
		return slices.Concat(a, b)
	}
	i, j := 0, 0
	for i < len(a) && j < len(b) {
		switch {
		case inA[i] == inB[j] && a[i] == b[j]:
			lines, i, j = append(lines, a[i]), i+1, j+1
		case inA[i] <= inB[j]:
			lines, i = append(lines, a[i]), i+1
		default:
			lines, j = append(lines, b[j]), j+1
		}
	}
	return slices.Concat(lines, a[i:], b[j:])
}

// placesOf gives each line its place, or else that of the nearest line before it that has one. It is nil if none has.
func placesOf(lines []string, places map[string]int) []int {
	first := slices.IndexFunc(lines, func(line string) bool { return places[line] > 0 })
	if first < 0 {
		return nil
	}
	all, last := make([]int, len(lines)), places[lines[first]]
	for i, line := range lines {
		if places[line] > 0 {
			last = places[line]
		}
		all[i] = last
	}
	return all
}
