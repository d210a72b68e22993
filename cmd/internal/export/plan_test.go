package export

import (
	"bufio"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"git-ws/org/orgtest"
	"git-ws/review/screen"
)

func exported(t rapid.TB, plan []string) string {
	var out strings.Builder
	m := markdown{out: bufio.NewWriter(&out)}
	m.plan(&screen.Plan{Text: plan, Status: "open"})
	if err := m.out.Flush(); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestAPlanKeepsItsShapeOnAForge(t *testing.T) {
	got := forge(t, exported(t, strings.Split("# Steps\n\n1. [x] Read `a`\n   - **all**\n\n| a | b |\n|---|--:|\n| c | 2 |\n\n```go\nx := 1\n```", "\n")))
	for _, want := range []string{"<h4>Steps</h4>", `checked=""`, "<code>a</code>", "<li><strong>all</strong></li>", `right">2</td>`, `language-go">x := 1`} {
		if !strings.Contains(got, want) {
			t.Errorf("there is no %s in %s", want, got)
		}
	}
}

func TestAPlanMakesOnlyItsOwnMarkup(t *testing.T) {
	quiet := regexp.MustCompile(`<code( class="language-\w+")?>[^<]*</code>|<a href="https?://[^"]*">[^<]*</a>|` +
		`</?(p|br|strong|em|del|pre|h\d|hr|ul|ol|li|blockquote|table|thead|tbody|tr|th|td|input)( (start|style|type|checked|disabled)="[^"]*")*>`)
	live := regexp.MustCompile(`<|@\w|#\d`)
	opening := rapid.SampledFrom([]string{"", "", "- ", "  ", "    ", "1. ", "> ", "# ", "```", "|a|b|\n|-|-|\n|", "![a](https://example.org/a) ", "`"})
	line := rapid.Custom(func(t *rapid.T) string {
		return opening.Draw(t, "outer") + opening.Draw(t, "inner") + hostileLine.Draw(t, "words")
	})
	orgtest.Check(t, func(t *rapid.T) {
		markdown := exported(t, strings.Split(strings.Join(rapid.SliceOfN(line, 1, 6).Draw(t, "lines"), "\n"), "\n"))
		if got := forge(t, markdown); live.MatchString(quiet.ReplaceAllString(got, " ")) {
			t.Fatalf("%q became %q", markdown, got)
		}
	})
}
