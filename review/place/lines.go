package place

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"git-ws/review"
)

// This file finds all the lines that a place has become, where a [review.Position] has only the first.

// Kinship says which of today's lines count as those of a place.
type Kinship int

const (
	// Recognised lines are the place's own, or edits of them.
	Recognised Kinship = iota
	// Rewritten lines are those too, and whatever stands in their stead. That is right only while they are being worked on.
	Rewritten
)

// MostTraced is how many lines a rewrite may add, and how many a trace holds.
const MostTraced = 60

// LinesOf finds a place's lines in the file that is now at a path. Intact says that they read as they did.
func (fl *Follower) LinesOf(p review.Place, origin review.Hash, path string, kin Kinship) (_ review.Lines, intact bool, _ error) {
	now, err := fl.file(path)
	if err != nil || !now.isText() || p.Line <= 0 {
		return review.Lines{}, false, err
	}
	at, t := span{p.Line, p.LastLine()}, fl.trail(p, origin)
	if now.is(p.Blob) && at.last <= len(now.lines()) {
		return review.Lines{First: at.first, Last: at.last}, true, nil
	}
	was, blob, err := t.original()
	if err != nil {
		return review.Lines{}, false, err
	}
	if !was.whole && !was.covers(at) { // The excerpt of a long range is cut short.
		at.last = was.first + len(was.lines) - 1
	}
	if !was.covers(at) {
		return review.Lines{}, false, nil
	}
	found, intact := fl.compared(was, blob, now).linesOf(at, kin)
	return found, intact, nil
}

// LinesOfTrace is [Follower.LinesOf] for a trace.
func (fl *Follower) LinesOfTrace(trace review.Trace, path string, kin Kinship) (review.Lines, error) {
	now, err := fl.file(path)
	if err != nil || !now.isText() {
		return review.Lines{}, err
	}
	at := span{trace.Line, trace.EndLine}
	if now.is(trace.Blob) && at.last <= len(now.lines()) {
		return review.Lines{First: at.first, Last: at.last}, nil
	}
	lines, err := fl.originals.get(trace.Blob, fl.finder.readOriginal)
	if err != nil {
		return review.Lines{}, err
	}
	was := wholeFile(lines)
	if !was.covers(at) {
		was = recovered(trace, now.lines())
	}
	found, _ := fl.compared(was, trace.Blob, now).linesOf(at, kin)
	return found, nil
}

// PlaceOfTrace makes a place that can be followed to another file, with the words that the file at a path still has of it.
func (fl *Follower) PlaceOfTrace(trace review.Trace, path string) (review.Place, error) {
	p := review.Place{Path: trace.Path, Line: trace.Line, EndLine: trace.EndLine, Blob: trace.Blob}
	if lines, err := fl.originals.get(trace.Blob, fl.finder.readOriginal); err != nil || lines != nil {
		return p, err
	}
	now, err := fl.file(path)
	if err == nil && now.isText() {
		p.Excerpt = review.Excerpt{Kind: review.SourceExcerpt, FirstLine: trace.FirstLine, Lines: recovered(trace, now.lines()).lines}
	}
	return p, err
}

// recovered makes an excerpt of a trace, out of the lines of a file that have its prints.
func recovered(trace review.Trace, lines []string) original {
	byPrint := make(map[string]string, len(lines))
	for _, line := range allShown(lines) {
		byPrint[PrintOf(line)] = line
	}
	was := original{first: trace.FirstLine, repeated: trace.Repeated}
	for _, wanted := range trace.Prints {
		line, found := byPrint[wanted]
		if !found {
			line = "\x00" // No line of a text file is like it.
		}
		was.lines = append(was.lines, line)
	}
	return was
}

// Trace records some lines of a file as it is now. There is no trace of a file whose content is withheld.
func (fl *Follower) Trace(path string, at review.Lines) (_ review.Trace, ok bool, _ error) {
	if at.First == 0 {
		return review.Trace{}, false, nil
	}
	now, err := fl.file(path)
	if err != nil {
		return review.Trace{}, false, err
	}
	target, _ := fl.finder.confine(path) // A symbolic link may lead to a file that is withheld.
	if reasons, err := withheld(fl.finder.repo, target.path); err != nil || len(reasons) > 0 {
		return review.Trace{}, false, err
	}
	own := span{at.First, min(at.Last, at.First+MostTraced)}
	around := span{max(own.first-margin, 1), min(own.last+margin, len(now.lines()))}
	excerpt := original{lines: allShown(around.of(now.lines())), first: around.first}
	trace := review.Trace{
		Path: path, Line: own.first, EndLine: own.last, Blob: now.blob, FirstLine: around.first, Repeated: excerpt.isRepeatedIn(now.lines(), own),
	}
	for _, line := range excerpt.lines {
		trace.Prints = append(trace.Prints, PrintOf(line))
	}
	return trace, true, nil
}

// PrintOf stands for a line of an excerpt. It is short enough that many lines share it, so it quotes none.
func PrintOf(line string) string {
	return fmt.Sprintf("%06x", crc32.ChecksumIEEE([]byte(line))>>8)
}

// Landmarks returns the prints of the lines of a place's excerpt that say most.
func Landmarks(p review.Place) (prints []string) {
	const most = 3
	lines := slices.Clone(remembered(p).lines)
	if p.Line == 0 && p.Excerpt.Kind == review.SourceExcerpt {
		lines = slices.Clone(p.Excerpt.Lines)
	}
	slices.SortStableFunc(lines, func(a, b string) int { return weightOf(b) - weightOf(a) })
	for _, line := range lines[:min(len(lines), most)] {
		prints = append(prints, PrintOf(line))
	}
	return prints
}

// Prints returns those of the lines that a file has now and that say anything.
func (fl *Follower) Prints(path string) (map[string]bool, error) {
	now, err := fl.file(path)
	if err != nil || !now.isText() {
		return nil, err
	}
	prints := make(map[string]bool, len(now.lines()))
	for _, line := range now.lines() {
		if strings.ContainsFunc(line, isWordy) {
			prints[PrintOf(shown(line))] = true
		}
	}
	return prints, nil
}

// Length counts the lines that a file has now. One that is not text has none.
func (fl *Follower) Length(path string) (int, error) {
	now, err := fl.file(path)
	if err != nil || !now.isText() {
		return 0, err
	}
	return len(now.lines()), nil
}

// IsCommitted reports whether HEAD has a file as it is now.
func (fl *Follower) IsCommitted(path string) (bool, error) {
	now, nowErr := fl.file(path)
	head, headErr := fl.head()
	if err := cmp.Or(nowErr, headErr); err != nil {
		return false, err
	}
	blob, err := fl.trees.BlobAt(head, path)
	return blob != "" && now.is(review.Hash(blob)), err
}

// Exists reports whether there is a file at a path now.
func (fl *Follower) Exists(path string) (bool, error) {
	if top := fl.finder.repo.Top(); top != "" && filepath.IsLocal(path) {
		if _, err := os.Lstat(filepath.Join(top, path)); err == nil {
			return true, nil
		}
	}
	now, err := fl.file(path)
	return err == nil && now.exists, err
}

func (c *current) isText() bool { return c.exists && !c.huge && !isBinary(c.data) }

// linesOf returns the lines that those at have become, which the original must cover.
func (c *comparison) linesOf(at span, kin Kinship) (_ review.Lines, intact bool) {
	status, first := c.locate(at)
	if status == review.Same || status == review.Moved {
		return review.Lines{First: first, Last: first + at.last - at.first}, true
	}
	sought := span{at.first - c.skipped, min(at.last, at.first+MostTraced) - c.skipped}
	var heirs []int
	if kin == Rewritten {
		heirs = c.inStead(sought)
	}
	for i := sought.first; i <= sought.last; i++ {
		if c.distinct[c.was[i]].weight() == 0 {
			continue
		}
		if j, ok := c.find(i); ok {
			heirs = append(heirs, j)
		} else if j, ok := c.guess(i); ok && c.isHeir(i, j) {
			heirs = append(heirs, j)
		}
	}
	if len(heirs) == 0 {
		return review.Lines{}, false
	}
	// Lines that have parted from the rest must not take in all that lies between.
	slices.Sort(heirs)
	isOther := func(n int) bool {
		return c.distinct[n].isLandmark() && !slices.Contains(c.was[sought.first:sought.last+1], n)
	}
	found := review.Lines{First: heirs[0], Last: heirs[0]}
	for _, j := range heirs {
		if j > found.Last+1 && slices.ContainsFunc(c.now[found.Last+1:j], isOther) {
			break
		}
		found.Last = j
	}
	return found, false
}

// isHeir reports whether a guess is beyond reasonable doubt: now[j] is much like was[i], and has kept a neighbour that says something.
func (c *comparison) isHeir(i, j int) bool {
	run := c.agreement(i, j)
	return c.likeness(i, j) >= veryAlike && c.landmarks(span{run.first, i - 1})+c.landmarks(span{i + 1, run.last}) > 0
}

// inStead returns the new lines that stand where some of a run of was did, between the same neighbours.
func (c *comparison) inStead(run span) (lines []int) {
	was := c.between(run)
	above, below := c.was[was.first], c.was[was.last]
	if above == unknown || below == unknown {
		return nil
	}
	now := span{c.distinct[above].at, c.distinct[below].at}
	if now.last <= now.first || now.last-now.first > was.last-was.first+MostTraced {
		return nil
	}
	for was.first < run.first-1 && now.first+1 < now.last && c.was[was.first+1] == c.now[now.first+1] {
		was.first, now.first = was.first+1, now.first+1
	}
	for was.last > run.last+1 && now.first+1 < now.last && c.was[was.last-1] == c.now[now.last-1] {
		was.last, now.last = was.last-1, now.last-1
	}
	// Lines that ended their paragraph have no heir in the next.
	fromAbove := was.first == run.first-1 && !c.isBlank(c.was[was.first]) && c.isBlank(c.was[run.last+1])
	for j := now.first + 1; j < now.last; j++ {
		switch {
		case !c.isBlank(c.now[j]):
			lines = append(lines, j)
		case fromAbove && lines != nil:
			return lines
		}
	}
	return lines
}
