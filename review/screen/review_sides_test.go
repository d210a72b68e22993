package screen_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"git-ws/review/screen"
	"git-ws/review/view"
)

func TestSidesOfHunksAreTheWholeFileBeforeOrAfterThem(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var before, after []string
		var hunks []view.Hunk
		var shown []view.CodeLine
		for i, kind := range rapid.SliceOfN(rapid.SampledFrom([]string{"hidden", "context", "removed", "added"}), 1, 20).Draw(t, "lines") {
			line := view.CodeLine{Text: kind + strings.Repeat("界", i)}
			if kind != "added" {
				before = append(before, line.Text+"\n")
				line.Old = len(before)
			}
			if kind != "removed" {
				after = append(after, line.Text+"\n")
				line.New = len(after)
			}
			if kind != "hidden" {
				hunks, shown = append(hunks, view.Hunk{Lines: []view.CodeLine{line}}), append(shown, line)
			}
			// As in git's hunks, an unchanged line stands before each change.
			if kind == "hidden" {
				before, after = append(before, line.Text+".\n"), append(after, line.Text+".\n")
				line = view.CodeLine{Old: len(before), New: len(after), Text: line.Text + "."}
				hunks, shown = append(hunks, view.Hunk{Lines: []view.CodeLine{line}}), append(shown, line)
			}
		}
		want := screen.Sides{Old: strings.Join(before, ""), New: strings.Join(after, "")}
		for _, saved := range []string{want.Old, want.New} {
			if got := screen.SidesOf(hunks, []byte(saved)); got != want {
				t.Fatalf("with %q saved, got %+v, want %+v", saved, got, want)
			}
		}
		partial := screen.SidesOf(hunks, nil)
		for _, line := range shown {
			if line.New > 0 && strings.Split(partial.New, "\n")[line.New-1] != line.Text || !partial.Partial {
				t.Fatalf("%+v is not at its number in %+v", line, partial)
			}
		}
	})
}
