package tui

import (
	"fmt"
	"strings"

	"charm.land/bubbles/v2/key"
	"charm.land/bubbles/v2/textarea"
	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"git-ws/cmd/internal/tui/ui"
	"git-ws/review"
)

// field is a text being typed.
type field struct {
	area textarea.Model
	// bulk is the start of a text that is too long for the area, which lays out all that it holds at each key.
	bulk string
}

const (
	mostRows      = 8
	mostAreaBytes = 8 << 10
	fieldMargin   = "> "
	// tabMark stands in the area for a tab, which it would turn into spaces.
	tabMark = "␉"
)

func newField(text string, width int) *field {
	area := textarea.New()
	area.Prompt, area.ShowLineNumbers = "", false
	area.DynamicHeight, area.MaxHeight, area.MaxContentHeight, area.MaxWidth = true, mostRows, review.MaxTextSize, 0
	area.SetStyles(textarea.Styles{Cursor: textarea.CursorStyle{Blink: true}})
	area.SetVirtualCursor(false)
	// The terminal selects, copies and pastes.
	bound := &area.KeyMap
	for _, binding := range []*key.Binding{
		&bound.Paste, &bound.CopySelection, &bound.SelectAll, &bound.SelectLineUp, &bound.SelectLineDown,
		&bound.SelectCharacterForward, &bound.SelectCharacterBackward, &bound.SelectWordForward, &bound.SelectWordBackward,
	} {
		binding.Unbind()
	}
	area.Focus()
	f := &field{area: area}
	f.resize(width)
	f.insert(text)
	return f
}

func (f *field) text() string { return f.bulk + strings.ReplaceAll(f.area.Value(), tabMark, "\t") }

func (f *field) set(text string) {
	f.bulk = ""
	f.area.Reset()
	f.insert(text)
}

func (f *field) insert(text string) {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	if len(f.area.Value())+len(text) > mostAreaBytes {
		f.bulk = f.text() + text
		f.area.Reset()
		return
	}
	f.update(tea.PasteMsg{Content: strings.ReplaceAll(text, "\t", tabMark)})
}

// update needs no command back, since the area neither blinks nor uses the clipboard.
func (f *field) update(msg tea.Msg) { f.area, _ = f.area.Update(msg) }

func (f *field) resize(width int) {
	f.area.SetWidth(width - len(fieldMargin))
	f.update(nil) // It scrolls to its cursor only in an update.
}

// render returns the lines, and where the cursor is in them.
func (f *field) render() (lines []string, cursor *tea.Cursor) {
	if f.bulk != "" {
		lines = append(lines, margin+ui.Dim.Text(fmt.Sprintf("[%s, %d bytes: too long to show, but your editor opens it]",
			review.Count(1+strings.Count(f.bulk, "\n"), "line"), len(f.bulk))))
	}
	cursor = f.area.Cursor()
	cursor.X, cursor.Y = cursor.X+len(fieldMargin), cursor.Y+len(lines)
	lead := ui.Cyan.With(ui.Bold).Text(fieldMargin)
	for line := range strings.SplitSeq(ansi.Strip(f.area.View()), "\n") {
		lines = append(lines, lead+ui.Plain.Text(line))
		lead = margin
	}
	return lines, cursor
}
