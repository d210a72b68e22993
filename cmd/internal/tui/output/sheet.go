package output

import (
	"strings"

	"git-ws/cmd/internal/tui/ui"
	"git-ws/hooks/toolcall"
	"git-ws/review"
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

// sheet is the log at one size. It wraps only the entries that it is asked about.
type sheet struct {
	entries       []writers.Output
	only          review.WriterName
	snapshot      *workspace.Snapshot
	width, height int
}

// position is one of the lines of an entry, which stays the same as the log grows.
type position struct{ entry, line int }

func (p position) isAbove(other position) bool {
	return p.entry < other.entry || p.entry == other.entry && p.line < other.line
}

// top is the first line in sight: the chosen one, or with none the one that puts the end at the bottom.
func (s sheet) top(chosen *position) position {
	if chosen != nil {
		return *chosen
	}
	return s.move(position{entry: len(s.entries)}, -s.height)
}

// move goes some lines down, or up, but not past an end.
func (s sheet) move(at position, by int) position {
	for at.line += by; at.line < 0 && at.entry > 0; {
		at.entry--
		at.line += len(s.lines(at.entry))
	}
	for at.line = max(at.line, 0); at.entry < len(s.entries); at.entry++ {
		count := len(s.lines(at.entry))
		if at.line < count {
			break
		}
		at.line -= count
	}
	return at
}

// from returns the lines in sight.
func (s sheet) from(top position) (lines []string) {
	for i := top.entry; i < len(s.entries) && len(lines) < top.line+s.height; i++ {
		lines = append(lines, s.lines(i)...)
	}
	lines = lines[min(top.line, len(lines)):min(top.line+s.height, len(lines))]
	for i, line := range lines {
		lines[i] = ui.Fit("  "+line, s.width)
	}
	return lines
}

func (s sheet) shows(i int) bool { return s.only == "" || s.entries[i].Writer == s.only }

// lines draws an entry, under a title if its writer or its question is not that of the entry above.
func (s sheet) lines(i int) (lines []string) {
	if !s.shows(i) {
		return nil
	}
	entry, above := s.entries[i], i-1
	for above >= 0 && !s.shows(above) {
		above--
	}
	if title := s.title(entry); title != "" && (above < 0 || !entry.Continues(s.entries[above])) {
		lines = append(lines, title)
	}
	const roomy = 56
	var clock string
	if s.width >= roomy {
		clock = entry.Clock() + " "
	}
	mark, style := look(entry)
	lead, outcome := ui.Dim.Text(clock)+style.Text(mark), outcomeStyle(entry.Outcome).Text(string(entry.Outcome))
	room := s.width - 2 - ui.Width(lead)
	pieces := ui.Wrap(style, entry.Words(), room-ui.Width(outcome)-1)
	pieces[0] = ui.Spread(pieces[0], outcome, room)
	for _, piece := range pieces {
		lines, lead = append(lines, lead+piece), strings.Repeat(" ", ui.Width(lead))
	}
	return lines
}

func (s sheet) title(entry writers.Output) string {
	var parts []string
	if s.only == "" {
		parts = append(parts, ui.Magenta.Text(string(entry.Writer)))
	}
	if question, found := s.snapshot.Get(entry.Held); found {
		parts = append(parts, ui.Dim.Text("on"), ui.Bold.Text(question.Title()))
	} else if entry.Held != "" {
		parts = append(parts, ui.Dim.Text("on "+string(entry.Held)))
	}
	return strings.Join(parts, " ")
}

// look tells the kinds apart, also without colour.
func look(entry writers.Output) (mark string, _ ui.Style) {
	switch entry.Kind {
	case writers.ToolCalled, writers.ToolUpdated:
		if strings.HasPrefix(entry.Text, string(toolcall.MCP(toolcall.ServerName, ""))) {
			return "→ ", ui.Dim // What it did shows in the outline.
		}
		return "→ ", ui.Cyan
	case writers.Thought:
		return "~ ", ui.Dim.With(ui.Italic)
	case writers.Remarked:
		return "! ", ui.Yellow
	case writers.TurnBegan:
		return "┌ ", ui.Blue
	case writers.TurnEnded:
		return "└ ", ui.Blue
	default:
		return "  ", ui.Plain
	}
}

func outcomeStyle(outcome writers.OutputOutcome) ui.Style {
	switch outcome {
	case writers.CallAllowed:
		return ui.Green
	case writers.CallPrompted:
		return ui.Yellow
	default:
		return ui.Red
	}
}
