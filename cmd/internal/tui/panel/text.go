package panel

import (
	"slices"
	"strings"

	"git-ws/cmd/internal/tui/ui"
	"git-ws/review"
)

// text collects wrapped lines.
type text struct {
	width int
	lines []string
}

func (t *text) add(style ui.Style, margin, words string) {
	for paragraph := range strings.SplitSeq(words, "\n") {
		for _, line := range ui.Wrap(style, paragraph, t.width-len(margin)-1) {
			t.lines = append(t.lines, ui.Fit(margin+line, t.width))
		}
	}
}

// mustRead scrolls through lines that the user has to see the end of before deciding.
type mustRead struct {
	scroll ui.Scroll
	// read means that the end has been on screen.
	read bool
	// wrapped is kept from frame to frame, since wrapping a long text would slow every key.
	wrapped text
}

func (m *mustRead) draw(width, height int, wrap func() []string) []string {
	if m.wrapped.lines == nil || m.wrapped.width != width {
		m.wrapped = text{width, wrap()}
	}
	lines := slices.Clone(m.scroll.Draw(m.wrapped.lines, max(height-1, 1)))
	below := m.scroll.Below()
	m.read = m.read || below == 0
	if below > 0 && len(lines) < height {
		lines = append(lines, ui.Fit("  "+ui.Yellow.Text("↓ "+review.Count(below, "more line")), width))
	}
	return lines
}
