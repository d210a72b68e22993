package diffview

import (
	"fmt"
	"slices"
	"strings"

	"git-ws/cmd/internal/tui/ui"
	"git-ws/review"
	"git-ws/review/screen"
	"git-ws/review/view"
)

const (
	// threadIndent is the room that a thread's bar takes.
	threadIndent = 8
	// widestText keeps lines short enough to read.
	widestText = 100
	// latestEntries is how many of a thread's are shown. The outline has all.
	latestEntries = 5
)

// thread is a heading under its line.
type thread struct {
	screen.DiffThread
	doc screen.Document
}

func (s source) threads(change *screen.Review, file int) ([]*thread, error) {
	placed, err := change.Threads(s.snapshot, file)
	if len(placed) == 0 {
		return nil, err
	}
	reader := screen.NewReader(s.repo, s.snapshot.Workspace, s.email)
	var threads []*thread
	for _, each := range placed {
		if heading, found := s.snapshot.Get(each.Heading); found {
			threads = append(threads, &thread{each, reader.Sketch(heading)})
		}
	}
	return threads, err
}

// pointsAt reports whether a line is one of those that the thread is about.
func (t *thread) pointsAt(line view.CodeLine) bool {
	number := line.Number(t.At.Side)
	return t.Under.Hunk != screen.AtFile && t.At.Line <= number && number <= t.At.LastLine()
}

// paragraphs collects wrapped lines.
type paragraphs struct {
	lines  []*words
	width  int
	thread *thread
	entry  review.ID
}

// add wraps a text, with its later lines under its first.
func (p *paragraphs) add(lead string, style ui.Style, text string) {
	const narrowest = 8
	for _, piece := range ui.Wrap(style, text, max(min(p.width, widestText)-ui.Width(lead), narrowest)) {
		p.lines = append(p.lines, &words{drawn: lead + piece, thread: p.thread, entry: p.entry, number: len(p.lines)})
		lead = strings.Repeat(" ", ui.Width(lead))
	}
}

// layOut returns the thread's lines. One that waits on nobody has only its title, unless it is asked for whole.
func (t *thread) layOut(width int, whole bool) []*words {
	p, entries, marks := &paragraphs{width: width, thread: t}, t.doc.Thread(), t.marks()
	if t.doc.IsQuiet() && !t.doc.IsNote() && !whole {
		if len(entries) > 0 {
			marks = append(marks, "last said: "+entries[len(entries)-1].Title())
		}
		return []*words{{drawn: ui.Label(t.doc.Heading) + " " + ui.Dim.Text(strings.Join(append([]string{t.doc.Title()}, marks...), separator)), thread: t}}
	}
	p.add(ui.Label(t.doc.Heading)+" ", ui.Bold, t.doc.Title())
	if last, said := p.lines[len(p.lines)-1], strings.Join(marks, separator); ui.Width(last.drawn+said)+2 <= width {
		last.drawn += "  " + ui.Yellow.Text(said)
	} else if said != "" {
		p.add("", ui.Yellow, said)
	}
	p.blocks("", t.doc.Blocks)
	if earlier := len(entries) - latestEntries; earlier > 0 {
		p.add("", ui.Dim, fmt.Sprintf("%d more before these, in the outline", earlier))
		entries = entries[earlier:]
	}
	for _, entry := range entries {
		speaker, colour, style := entry.Speaker(), ui.Green, ui.Plain
		if entry.Kind() == review.WriterEntryKind {
			colour = ui.Magenta
		}
		if entry.IsEarlierWording() {
			speaker, style, entry.Blocks = speaker+" had asked", ui.Dim, nil
		}
		p.entry = entry.ID()
		p.add(colour.Text(review.Shorten(speaker, max(width/3, 1))+": "), style, entry.Title())
		p.blocks("  ", entry.Blocks)
	}
	p.lines[len(p.lines)-1].isLast = true
	return p.lines
}

// marks add to the heading's own why it is not under a line.
func (t *thread) marks() (marks []string) {
	switch {
	case t.Outdated:
		others := slices.DeleteFunc(slices.Clone(t.doc.Marks), func(mark string) bool { return mark == screen.Outdated })
		return append([]string{fmt.Sprint(screen.Outdated, ", was at line ", t.At.Line)}, others...)
	case t.Under.Hunk == screen.AtFile && t.At.Line > 0:
		marks = append(marks, fmt.Sprint("at line ", t.At.Line))
	}
	return append(marks, t.doc.Marks...)
}

// blocks adds the words among a document's. Its code is in the diff, or else in the outline.
func (p *paragraphs) blocks(margin string, blocks []screen.Block) {
	for _, block := range blocks {
		switch block := block.(type) {
		case screen.Text:
			switch {
			case block.Intention != "":
				p.add(margin+ui.Dim.Text("• "), ui.Plain, block.Intention+": "+block.Words)
			case block.Bullet:
				p.add(margin+ui.Dim.Text("• "), ui.Plain, block.Text)
			default:
				p.add(margin, ui.Plain, block.Text)
			}
		case screen.Options:
			for i, option := range block {
				p.add(margin+ui.Yellow.With(ui.Bold).Text(fmt.Sprintf("%d ", i+1)), ui.Plain, option)
			}
		case screen.Link:
			p.add(margin+ui.Cyan.Text("→ "), ui.Plain, block.Title)
		case screen.Address:
			p.add(margin+ui.Cyan.Text("↗ "), ui.Cyan, block.URL)
		case screen.Other:
			p.add(margin, ui.Dim, strings.Join(block, " "))
		}
	}
}

// messageRows are the body of a commit's message, and a line to end it.
func messageRows(message string, width int) (rows []row) {
	if message == "" {
		return nil
	}
	p := &paragraphs{width: width - 2}
	for line := range strings.SplitSeq(message+"\n", "\n") {
		p.add("", ui.Plain, line)
	}
	for _, line := range p.lines {
		rows = append(rows, row{kind: messageRow, hunk: screen.AtFile, words: line})
	}
	return rows
}
