package prose

import (
	"strings"
	"testing"
	"unicode"

	"github.com/charmbracelet/x/ansi"

	"git-ws/cmd/internal/markdown"
	"git-ws/cmd/internal/tui/ui"
)

func draw(text string, width int) (rows []string) {
	for _, line := range markdown.Parse(strings.Split(text, "\n")) {
		for _, piece := range Wrap(line, width, ui.Plain) {
			rows = append(rows, strings.TrimRight(ansi.Strip(piece.Lead+piece.Runs.Draw(piece.Text, piece.From, piece.To)), " "))
		}
	}
	return rows
}

const table = "| Step | Days |\n|---|--:|\n| Move every session to the store | 2 |"

func TestLinesWrapUnderThemselves(t *testing.T) {
	got := strings.Join(draw("> 1. Move every **session** to the store\n\n"+table+"\n\n```\n\tif a {\n```", 26), "\n")
	want := `▎ 1. Move every session to
▎    the store

Step                │ Days
────────────────────┼─────
Move every session  │    2
to the store        │


      if a {
`
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestNothingIsLostAtAnyWidth(t *testing.T) {
	long := strings.Repeat("é界🙂", 27)
	text := "# " + long + "\n> - > 10. " + long + "\n\n|a|b|c|d|\n|-|-|-|-|\n|" + long + "|b|" + long + "|d|\n\n```\n\t\t" + long + "\n```"
	for width := 20; width <= 100; width++ {
		rows := draw(text, width)
		for _, row := range rows {
			if ui.Width(row) > width || strings.ContainsFunc(row, unicode.IsControl) {
				t.Fatalf("at %d there is the row %q", width, row)
			}
		}
		if got, want := strings.Count(strings.Join(rows, ""), "界"), strings.Count(text, "界"); got != want {
			t.Fatalf("at %d there are %d of %d letters", width, got, want)
		}
	}
}
