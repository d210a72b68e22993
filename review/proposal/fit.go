package proposal

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/bluekeyes/go-gitdiff/gitdiff"
)

const byteOrderMark = "\ufeff"

var errJoinsLines = errors.New("it would join two lines, since one has no newline at its end")

// patched plays a file's hunks on a text, each exactly where it says. Where git apply would
// look for another place, it fails. It is not gitdiff.Apply, which puts a hunk without
// context a line too early, and joins lines.
func patched(text []byte, diff *gitdiff.File, withContext bool) ([]byte, error) {
	var mark []byte
	if rest, marked := bytes.CutPrefix(text, []byte(byteOrderMark)); marked && !showsMark(diff) {
		text = rest
		if !diff.IsDelete {
			mark = []byte(byteOrderMark)
		}
	}
	p := &patching{rest: text, done: make([]byte, 0, len(text)+len(text)/8), withContext: withContext}
	for i, hunk := range diff.TextFragments {
		if err := p.play(hunk); err != nil {
			return nil, fmt.Errorf("hunk %d: %w", i+1, err)
		}
	}
	if err := p.write(p.rest); err != nil {
		return nil, err
	}
	return slices.Insert(p.done, 0, mark...), nil
}

// showsMark reports whether a patch has the byte-order mark in its lines. Editors and models do not see it.
func showsMark(diff *gitdiff.File) bool {
	return len(diff.TextFragments) > 0 && diff.TextFragments[0].OldPosition <= 1 &&
		slices.ContainsFunc(diff.TextFragments[0].Lines, func(line gitdiff.Line) bool { return strings.HasPrefix(line.Line, byteOrderMark) })
}

// patching is a text that is part of the way through its hunks.
type patching struct {
	done, rest []byte
	// read counts the lines that have left rest, and grown how many more than those are in done.
	read, grown int64
	withContext bool
}

func (p *patching) play(hunk *gitdiff.TextFragment) error {
	if err := p.skipTo(hunk); err != nil {
		return err
	}
	for _, line := range hunk.Lines {
		if line.Old() {
			if has := p.next(); len(has) == 0 {
				return fmt.Errorf("the file has only %d lines", p.read-1)
			} else if string(has) != line.Line {
				return fmt.Errorf("line %d is %.200q, not %.200q", p.read, has, line.Line)
			}
		}
		if line.New() {
			if err := p.write([]byte(line.Line)); err != nil {
				return err
			}
		}
	}
	p.grown += hunk.NewLines - hunk.OldLines
	if p.withContext && (hunk.TrailingContext == 0 && len(p.rest) > 0 || hunk.OldLines == 0 && p.read > 0) {
		return errors.New("it needs an unchanged line on each side, as the file goes on")
	}
	return nil
}

// skipTo keeps the lines up to a hunk. Git goes by its new position and a reader by its old one, so they must agree.
func (p *patching) skipTo(hunk *gitdiff.TextFragment) error {
	above := linesAbove(hunk.OldPosition, hunk.OldLines)
	if above < 0 {
		return errors.New("lines are counted from 1")
	} else if above < p.read || above == 0 && p.grown != 0 {
		return errors.New("it starts before the one above it ends")
	}
	if off := above + p.grown - linesAbove(hunk.NewPosition, hunk.NewLines); off != 0 {
		return fmt.Errorf("if it starts at -%d, it starts at +%d", hunk.OldPosition, hunk.NewPosition+off)
	}
	from := p.rest
	for p.read < above {
		if len(p.next()) == 0 {
			return fmt.Errorf("the file has only %d lines", p.read-1)
		}
	}
	return p.write(from[:len(from)-len(p.rest)])
}

// linesAbove counts the lines above a range of a hunk's header. An empty range names the line that it follows.
func linesAbove(position, count int64) int64 {
	if count == 0 {
		return position
	}
	return position - 1
}

func (p *patching) next() (line []byte) {
	end := nextLine(p.rest, 0)
	line, p.rest, p.read = p.rest[:end], p.rest[end:], p.read+1
	return line
}

func (p *patching) write(lines []byte) error {
	if len(lines) > 0 && len(p.done) > 0 && p.done[len(p.done)-1] != '\n' {
		return errJoinsLines
	}
	p.done = append(p.done, lines...)
	return nil
}
