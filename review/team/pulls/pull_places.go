package pulls

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"git-ws/gitstore"
	"git-ws/review"
	"git-ws/review/place"
	"git-ws/review/team/forge"
)

// place gives each new thread its place: from its commit if this clone has that, and else from the forge's hunk.
func (p *pulling) place(threads []review.ForgeThread, known *memory) (all place.Pinned, _ error) {
	byChange := map[review.Change][]int{}
	for i, thread := range p.pull.Threads {
		if !filepath.IsLocal(thread.At.Path) || gitstore.IsUnderDotGit(thread.At.Path) || strings.ContainsRune(thread.At.Path, 0) {
			continue
		}
		threads[i].Anchors.Found = []review.Anchor{fromHunk(thread.At, thread.Hunk)}
		if _, isHere := known.headingOf(threads[i]); isHere || threads[i].Dropped {
			continue
		}
		change, err := p.changeAt(thread.Commit)
		if err != nil {
			return all, err
		}
		threads[i].Anchors.Change = change
		// A place that its commit lacks would be looked for on the disk.
		if found, err := p.isCommitted(change, thread.At); err != nil {
			return all, err
		} else if found {
			byChange[change] = append(byChange[change], i)
		}
	}
	for change, members := range byChange {
		requests := make([]place.Request, len(members))
		for n, i := range members {
			at := threads[i].Anchors.Found[0].Place
			requests[n] = place.Request{File: filepath.Join(p.repo.Top(), at.Path), Line: at.Line, EndLine: at.EndLine, Side: at.Side}
		}
		pinned, err := p.repo.Places().Pin(change, requests)
		if err != nil {
			return all, err
		}
		for n, i := range members {
			if quoted := &threads[i].Anchors.Found[0]; agrees(pinned.Anchors[n], *quoted) {
				*quoted = pinned.Anchors[n]
			}
		}
		all.Add(pinned)
	}
	all.Anchors, all.Faults = nil, nil
	return all, nil
}

func (p *pulling) isCommitted(change review.Change, at forge.Lines) (bool, error) {
	if change.Base == "" {
		return false, nil
	}
	for _, commit := range []review.Hash{change.Tip, change.Base} {
		if _, err := p.repo.Git().BlobAt(gitstore.Hash(commit), at.Path); !errors.Is(err, gitstore.ErrNotFound) {
			return err == nil, err
		}
	}
	return false, nil
}

// agrees reports whether a place was read, and ends on the line that the forge quotes. The base may have been rewritten since.
func agrees(read, quoted review.Anchor) bool {
	if len(read.Lines) == 0 || len(quoted.Lines) == 0 {
		return read.Place.Blob != ""
	}
	return strings.TrimSpace(read.Lines[len(read.Lines)-1]) == strings.TrimSpace(quoted.Lines[len(quoted.Lines)-1])
}

// fromHunk makes a place of a forge's hunk, which ends on the thread's last line whatever its header counts.
func fromHunk(at forge.Lines, hunk string) review.Anchor {
	const context = 3
	anchor := review.Anchor{Place: review.Place{Path: strings.ToValidUTF8(at.Path, "\ufffd"), Line: max(at.Line, 0)}}
	if at.Line > 0 && at.EndLine > at.Line {
		anchor.Place.EndLine = at.EndLine
	}
	if at.Side == forge.Old {
		anchor.Place.Side = review.OldSide
	}
	lines, first, last, reached := forge.HunkLines(hunk), -1, -1, 0
	for i, line := range lines {
		if number, stands := line.On(at.Side); stands && at.Line > 0 && number >= at.Line && number <= anchor.Place.LastLine() {
			if last, reached = i, number; first < 0 {
				first = i
			}
			anchor.Lines = append(anchor.Lines, line.Text[1:])
		}
	}
	if last < 0 || reached != anchor.Place.LastLine() {
		return review.Anchor{Place: anchor.Place}
	}
	lines = lines[max(first-context, 0) : last+1]
	shown, olds, news := []string{""}, 0, 0
	for _, line := range lines {
		shown = append(shown, line.Text)
		if line.Text[0] != '+' {
			olds++
		}
		if line.Text[0] != '-' {
			news++
		}
	}
	// An empty range names the line that it follows.
	shown[0] = fmt.Sprintf("@@ -%d,%d +%d,%d @@", max(lines[0].Old-1+min(olds, 1), 0), olds, max(lines[0].New-1+min(news, 1), 0), news)
	anchor.Place.Excerpt = review.Excerpt{Kind: review.HunkExcerpt, Lines: shown}
	return anchor
}
