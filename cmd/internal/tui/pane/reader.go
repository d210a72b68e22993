package pane

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"git-ws/cmd/internal/keys"
	"git-ws/cmd/internal/syntax"
	"git-ws/cmd/internal/tui/code"
	"git-ws/cmd/internal/tui/ui"
	reviewcode "git-ws/review/code"
	"git-ws/review/screen"
	"git-ws/review/view"
	"git-ws/review/workspace"
)

const (
	maxFileSize = 4 << 20
	// blockSize is the number of lines that are coloured together, as the cursor comes near them.
	blockSize  = 400
	scrollStep = 8
)

// reader shows one file of the working tree.
type reader struct {
	path   string
	text   *text // nil until it is loaded
	cursor ui.Cursor
	layout code.Layout
	// selectedFrom is the number of the line where a selection starts, or 0.
	selectedFrom int
}

// text is a file as one load found it: its lines, or else why there are none.
type text struct {
	reader *reader
	lines  []string
	note   string
	// blocks has an entry, which may yet be empty, for each block whose colours were asked for.
	blocks map[int][]syntax.Line
}

type coloured struct {
	text   *text
	block  int
	tokens []syntax.Line
}

func (r *reader) load(repo *workspace.Repo) ui.Request {
	return ui.Load(func() tea.Msg {
		found := &text{reader: r, blocks: map[int][]syntax.Line{}}
		switch content, err := reviewcode.ReadTreeFile(repo, r.path, maxFileSize); {
		case err != nil:
			found.note = err.Error()
		case len(content) == 0:
			found.note = "The file is empty."
		case bytes.IndexByte(content, 0) >= 0:
			found.note = fmt.Sprintf("A binary file of %d bytes.", len(content))
		default:
			for line := range strings.Lines(string(content)) {
				found.lines = append(found.lines, strings.TrimRight(line, "\r\n"))
			}
		}
		return found
	})
}

func (r *reader) update(msg tea.Msg) ui.Request {
	switch msg := msg.(type) {
	case *text:
		if msg.reader == r && (r.text == nil || r.text.note != msg.note || !slices.Equal(r.text.lines, msg.lines)) {
			r.text, r.selectedFrom, r.layout.Digits = msg, 0, code.Digits(len(msg.lines))
			r.cursor.Row = max(0, min(r.cursor.Row, len(msg.lines)-1))
			return r.colour()
		}
	case coloured:
		msg.text.blocks[msg.block] = msg.tokens
	}
	return nil
}

// colour has the lines around the cursor highlighted in the background.
func (r *reader) colour() ui.Request {
	var cmds []ui.Request
	text := r.text
	for _, row := range []int{max(r.cursor.Row-blockSize/2, 0), r.cursor.Row + blockSize/2} {
		block := row / blockSize
		if _, asked := text.blocks[block]; asked || block*blockSize >= len(text.lines) {
			continue
		}
		text.blocks[block] = nil
		lines := text.lines[block*blockSize : min(len(text.lines), (block+1)*blockSize)]
		cmds = append(cmds, ui.Load(func() tea.Msg { return coloured{text, block, syntax.Highlight(r.path, lines)} }))
	}
	return ui.Batch(cmds...)
}

// find goes to the next line with the words in it or, with none given, with the last ones.
func (r *reader) find(words string) ui.Request {
	if words != "" {
		r.layout.Search = screen.NewSearch(words)
	}
	return r.nextMatch(1)
}

// nextMatch goes down to a match or, with -1, up. It wraps.
func (r *reader) nextMatch(by int) ui.Request {
	lines := r.text.lines
	for step := 1; !r.layout.Search.IsEmpty() && step <= len(lines); step++ {
		if row := (r.cursor.Row + by*step + len(lines)) % len(lines); r.layout.Search.In(lines[row]) {
			r.cursor.Show(row)
			return r.colour()
		}
	}
	return ui.Say{Text: screen.NoMatch}
}

func (r *reader) handle(input ui.Input) (ui.Request, bool) {
	switch {
	case r.text == nil || len(r.text.lines) == 0:
		return nil, false
	case input.Action == keys.Search:
		return ui.Ask{Label: "Search", Submit: r.find}, true
	case !r.layout.Search.IsEmpty() && input.MatchStep() != 0:
		return r.nextMatch(input.MatchStep()), true
	case r.selectedFrom > 0 && (input.Action == keys.Select || input.Action == keys.Back):
		r.selectedFrom = 0
	case input.Action == keys.Select:
		r.selectedFrom = r.cursor.Row + 1
	case input.Action == keys.Right:
		r.layout.Scroll += scrollStep
	case input.Action == keys.Left && r.layout.Scroll > 0:
		r.layout.Scroll -= scrollStep
	case !r.cursor.Handle(input, len(r.text.lines)):
		return nil, false
	}
	return r.colour(), true
}

// picked returns the numbers of the first and last line that are selected, or else of the cursor's.
func (r *reader) picked() (first, last int) {
	line := r.cursor.Row + 1
	from := cmp.Or(r.selectedFrom, line)
	return min(from, line), max(from, line)
}

func (r *reader) render(state *ui.State, width, height int) (lines []string) {
	if r.text == nil {
		return nil
	}
	if r.text.note != "" {
		return ui.Note(ui.Dim, r.text.note, width, height)
	}
	top, end := r.cursor.Window(len(r.text.lines), height)
	first, last := r.picked()
	for i := top; i < end; i++ {
		row := code.Row{CodeLine: r.line(i), Picked: first <= i+1 && i+1 <= last, Drafted: state.HasDraftAt(r.path, r.line(i))}
		if tokens := r.text.blocks[i/blockSize]; tokens != nil {
			row.Tokens = tokens[i%blockSize]
		}
		lines = append(lines, r.layout.Draw(row, width))
	}
	return lines
}

func (r *reader) line(i int) view.CodeLine {
	return view.CodeLine{Mark: view.Kept, Old: i + 1, New: i + 1, Text: r.text.lines[i]}
}

func (r *reader) focus() ui.Focus {
	source := reviewcode.Source{Path: r.path}
	if r.text == nil || len(r.text.lines) == 0 {
		return ui.Focus{Code: source.Whole()}
	}
	first, last := r.picked()
	start := max(first-1-reviewcode.Surroundings, 0)
	var lines []view.CodeLine
	for i := start; i < min(last+reviewcode.Surroundings, len(r.text.lines)); i++ {
		lines = append(lines, r.line(i))
	}
	return ui.Focus{Line: r.text.lines[r.cursor.Row], Code: source.Select(lines, first-1-start, last-1-start)}
}
