package place

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/bluekeyes/go-gitdiff/gitdiff"

	"git-ws/review"
)

// The truth here is the two files, and go-gitdiff's reading of the header.
func TestCutHunksAgreeWithTheFiles(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	versions := map[review.Side]map[string][]string{review.OldSide: {}, review.NewSide: {}}
	var requests []Request
	for seed := range uint64(16) {
		code, name := newProgram(seed), fmt.Sprint(seed, ".go")
		for _, side := range []review.Side{review.OldSide, review.NewSide} {
			lines := texts(code.lines())
			lines = lines[:len(lines)-1-code.random.IntN(2)]
			versions[side][name] = lines
			for range 12 {
				first := 1 + code.random.IntN(len(lines))
				last := min(first+code.random.IntN(2)*code.random.IntN(30), len(lines))
				requests = append(requests, Request{File: name, Line: first, EndLine: last, Side: side})
			}
			for range 1 + seed%8 {
				code.edit()
			}
		}
	}
	for _, side := range []review.Side{review.OldSide, review.NewSide} {
		for name, lines := range versions[side] {
			p.Write(name, strings.Join(lines, "\n")+strings.Repeat("\n", len(lines)%2))
		}
		p.Commit("a version")
	}

	pinned, hunks := p.try("HEAD^!", requests...), 0
	if len(pinned.Faults) > 0 {
		t.Fatal(pinned.Faults)
	}
	for _, anchor := range pinned.Anchors {
		place := anchor.Place
		at, file := span{place.Line, place.LastLine()}, versions[place.Side][place.Path]
		if !slices.Equal(anchor.Lines, at.of(file)) || !remembered(place).agreesWith(file) {
			t.Errorf("%s quotes %q and shows %q", place, anchor.Lines, place.Excerpt.Lines)
		}
		if anchor.Lack != review.HasHunk {
			continue
		}
		hunks++
		text := strings.Join(place.Excerpt.Lines, "\n")
		parsed, _, err := gitdiff.Parse(strings.NewReader("--- a\n+++ b\n" + text + "\n"))
		if err != nil {
			t.Fatalf("%s: %v in\n%s", place, err, text)
		}
		fragment := parsed[0].TextFragments[0]
		next := map[review.Side]int{review.OldSide: int(fragment.OldPosition), review.NewSide: int(fragment.NewPosition)}
		var covering []int
		for i, line := range fragment.Lines {
			for side, has := range map[review.Side]bool{review.OldSide: line.Old(), review.NewSide: line.New()} {
				if !has {
					continue
				}
				if versions[side][place.Path][next[side]-1] != strings.TrimSuffix(line.Line, "\n") {
					t.Fatalf("%s: line %d of side %q is wrong in\n%s", place, next[side], side, text)
				}
				if side == place.Side && at.has(next[side]) {
					covering = append(covering, i)
				}
				next[side]++
			}
		}
		if len(covering) != len(anchor.Lines) || covering[0] > 4 || len(fragment.Lines)-1-slices.Max(covering) > 4 {
			t.Errorf("%s is cut wrongly:\n%s", place, text)
		}
	}
	if hunks < len(requests)/4 {
		t.Errorf("only %d of %d places had a hunk", hunks, len(requests))
	}
}
