package diffview

import (
	tea "charm.land/bubbletea/v2"

	"git-ws/cmd/internal/syntax"
	"git-ws/cmd/internal/tui/ui"
	"git-ws/review/view"
)

const (
	// blockSize is how many lines are highlighted at a time, as they come into sight.
	blockSize = 32
	// leadIn is how many lines before a block the lexer reads, to see a comment or a string open.
	leadIn = 8
	// keptBlocks is several screens of them.
	keptBlocks = 256
)

type block struct {
	// start is the hunk's first line, which is the same for as long as the file is.
	start *view.CodeLine
	first int
}

// colours remembers the tokens of the lines that were lately in sight.
type colours map[block][]syntax.Line

// lexerReady says that a view's first frame may now be coloured.
type lexerReady struct{ view *View }

// prepareColours has a lexer compiled in the background, which would take as long as all else before the first frame.
func (v *View) prepareColours() ui.Request {
	path := v.file().Path
	v.uncoloured = true
	return ui.Load(func() tea.Msg {
		syntax.Highlight(path, nil)
		return lexerReady{v}
	})
}

// of returns the tokens of a hunk's line.
func (c *colours) of(f *file, hunk, i int) syntax.Line {
	key := block{&f.Hunks[hunk].Lines[0], i - i%blockSize}
	if (*c)[key] == nil {
		if *c == nil || len(*c) >= keptBlocks {
			*c = colours{}
		}
		(*c)[key] = key.highlight(f, hunk)
	}
	return (*c)[key][i-key.first]
}

func (b block) highlight(f *file, hunk int) []syntax.Line {
	lines, from := f.Hunks[hunk].Lines, max(b.first-leadIn, 0)
	tokens := syntax.Sides(f.Path, lines[from:min(b.first+blockSize, len(lines))])[b.first-from:]
	for n := range tokens {
		line, partner := lines[b.first+n], f.partners[hunk][b.first+n]
		switch {
		case partner == view.None:
		case line.Mark == view.Removed:
			removed, _ := view.Differences(line.Text, lines[partner].Text)
			tokens[n] = tokens[n].Mark(removed)
		case line.Mark == view.Added:
			_, added := view.Differences(lines[partner].Text, line.Text)
			tokens[n] = tokens[n].Mark(added)
		}
	}
	return tokens
}
