package markdown

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"git-ws/org/render"
	"git-ws/review"
	"git-ws/review/screen"
	"git-ws/review/view"
)

// spell writes a line as its kind, its margin, and its spans with their looks.
func spell(line Line) string {
	spelled := string(line.Kind) + " "
	for _, indent := range line.Margin {
		switch {
		case indent.Quote:
			spelled += ">"
		case indent.Opens:
			spelled += indent.Marker
		default:
			spelled += "_"
		}
	}
	for i, spans := range append([][]Span{line.Spans}, line.Cells...) {
		spelled += strings.Repeat("|", min(i, 1))
		for _, span := range spans {
			if name := map[Style]string{Bold: "b", Italic: "i", Bold | Italic: "bi", Struck: "s", Literal: "c", Box: "box"}[span.Style]; name != "" {
				span.Text = name + "{" + span.Text + "}"
			} else if span.IsLink {
				span.Text = "a{" + span.Text + "}"
			}
			spelled += span.Text
		}
	}
	return strings.TrimSpace(spelled)
}

// samples have each line of a source, and then what it becomes.
var samples = map[string][]string{
	"headings": {"# One `x` #", "title One c{x}", "Two", "title Two", "---", "rule", "# Three", "title Three", "- a", "prose •a", "", "prose", "***", "rule"},
	"emphasis": {"a **b", "prose a b{b}", "c** ***d*** ~~e~~ \\*f `g", "prose b{c} bi{d} s{e} *f c{g}", "h` i", "prose c{h} i"},
	"lists": {
		"7. a", "prose 7.a", "   b", "prose _b", "   - [x] c", "prose _•box{[x]} c", "7. 1) [ ] d", "prose 7.1)box{[ ]} d",
		"", "prose", "> q", "prose >q", ">", "prose >", "> -", "prose >•",
	},
	"code": {"- ```go x", "fence •go x", "  if *a* {", "listing _if *a* {", "", "listing _", "  ```", "fence _", "", "prose", "a", "prose a", "", "prose", "    b", "listing b"},
	"tables": {
		"before", "prose before", "| a | b |", "table-head |a|b", "|---|--:|", "table-rule", "| `c\\|d` |", "table-row |c{c|d}|",
		"| e | f | hidden |", "prose | e | f | hidden |",
	},
	"html": {"<script>a</script>", "prose <script>a</script>", "<!-- *hidden* --> <b>&lt;", "prose <!-- i{hidden} --> <b>&lt;"},
	"links": {
		`[a](https://example.org/ "t") https://example.org/b`, "prose a (a{https://example.org/} “t”) a{https://example.org/b}",
		"[a](javascript:b) <file:///c>", "prose a (javascript:b) file:///c", "![a](https://example.org/a.png)", "prose picture: a (a{https://example.org/a.png})",
		"", "prose", "[a]: hidden", "prose [a]: hidden",
	},
	"escapes": {"\x1b[2J \u202e &#27;", `prose \x1b[2J \u202e &#27;`, "```\x1b", `fence \x1b`, "\x1b]0;", `listing \x1b]0;`},
	"width":   {strings.Repeat("|a", 40), "prose " + strings.Repeat("|a", 40), strings.Repeat("|-", 40), "prose " + strings.Repeat("|-", 40)},
	"depth":   {strings.Repeat(">", 9) + " *a*", "prose " + strings.Repeat(">", 9) + " *a*"},
}

func split(sample []string) (source, want []string) {
	for pair := range slices.Chunk(sample, 2) {
		source, want = append(source, pair[0]), append(want, pair[1])
	}
	return source, want
}

func TestEachLineStaysALine(t *testing.T) {
	for name, sample := range samples {
		source, want := split(sample)
		for i, line := range Parse(source) {
			if got := spell(line); got != want[i] {
				t.Errorf("%s: %q became %q, want %q", name, source[i], got, want[i])
			}
		}
	}
}

func TestChangesKeepTheCommentedLines(t *testing.T) {
	var before review.PlanText
	for n := 1; n <= 20; n++ {
		before = append(before, fmt.Sprint("step ", n))
	}
	plan := &screen.Plan{Before: before, Text: slices.Clone(before), Comments: []screen.Comment{{Lines: review.Lines{First: 17, Last: 18}}}}
	plan.Text[9] = "another"
	var got []string
	for _, row := range (Plans{}).Rows(plan, true) {
		if row.Skipped > 0 {
			got = append(got, fmt.Sprint("skip ", row.Skipped))
		} else {
			got = append(got, strings.TrimSpace(fmt.Sprintf("%c%d%s", row.Source.Mark, row.At, strings.Repeat("c", len(row.Comments)))))
		}
	}
	if want := "skip 7,8,9,-10,+10,11,12,skip 4,17,18c,skip 2"; strings.Join(got, ",") != want {
		t.Errorf("got %q, want %s", got, want)
	}
}

func FuzzParse(f *testing.F) {
	for _, sample := range samples {
		source, _ := split(sample)
		f.Add(strings.Join(source, "\n"))
	}
	f.Fuzz(func(t *testing.T, text string) {
		source := strings.Split(text, "\n")
		lines := Parse(source)
		if len(lines) != len(source) {
			t.Fatalf("%d lines became %d", len(source), len(lines))
		}
		for i, line := range lines {
			words := line.Words()
			if view.Safe(words) != words || !showsAll(words, source[i]) && view.Safe(source[i]) == source[i] {
				t.Errorf("%q shows as %q", source[i], words)
			}
			if len(line.Margin) > deepest || line.Cells != nil && len(line.Cells) != len(line.Columns) {
				t.Errorf("%q has the shape %+v", source[i], line)
			}
			if link := line.Link(); link != "" && !render.IsWeb(link) {
				t.Errorf("%q links to %q", source[i], link)
			}
		}
	})
}
