package proposal

import (
	"bytes"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"github.com/bluekeyes/go-gitdiff/gitdiff"
)

// hunks compares only the lines between two texts' common ends, so a small change to a large file is cheap.
func hunks(was, now []byte) ([]*gitdiff.TextFragment, error) {
	head, tail := commonEnds(was, now)
	from, to := head, len(was)-tail
	edits := udiff.Lines(string(was[from:to]), string(now[head:len(now)-tail]))
	for range udiff.DefaultContextLines {
		from, to = lineStart(was, max(from-1, 0)), nextLine(was, to)
	}
	for i := range edits {
		edits[i].Start += head - from
		edits[i].End += head - from
	}
	unified, err := udiff.ToUnified("was", "now", string(was[from:to]), edits, udiff.DefaultContextLines)
	if err != nil {
		return nil, err
	}
	parsed, _, err := gitdiff.Parse(strings.NewReader(unified))
	if len(parsed) == 0 {
		return nil, err
	}
	skipped := int64(bytes.Count(was[:from], []byte("\n")))
	for _, hunk := range parsed[0].TextFragments {
		hunk.OldPosition += skipped
		hunk.NewPosition += skipped
	}
	return parsed[0].TextFragments, err
}

// commonEnds returns how many bytes, in whole lines, two texts share at their start and at their end.
func commonEnds(a, b []byte) (head, tail int) {
	const stride = 1024 // bytes.Equal is many times faster than a loop.
	shorter := min(len(a), len(b))
	for head+stride <= shorter && bytes.Equal(a[head:head+stride], b[head:head+stride]) {
		head += stride
	}
	for head < shorter && a[head] == b[head] {
		head++
	}
	head = lineStart(a, head)
	for tail+stride <= shorter-head && bytes.Equal(a[len(a)-tail-stride:len(a)-tail], b[len(b)-tail-stride:len(b)-tail]) {
		tail += stride
	}
	for tail < shorter-head && a[len(a)-1-tail] == b[len(b)-1-tail] {
		tail++
	}
	return head, len(a) - nextLine(a, len(a)-tail)
}

func lineStart(text []byte, at int) int { return bytes.LastIndexByte(text[:at], '\n') + 1 }

func nextLine(text []byte, at int) int {
	_, rest, _ := bytes.Cut(text[at:], []byte("\n"))
	return len(text) - len(rest)
}
