package export

import (
	"html"
	"regexp"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	goldhtml "github.com/yuin/goldmark/renderer/html"
	"pgregory.net/rapid"

	"git-ws/org/orgtest"
	"git-ws/review/view"
)

// forge renders Markdown as a forge does, but lets any HTML in it through.
func forge(t rapid.TB, markdown string) string {
	var out strings.Builder
	parser := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(goldhtml.WithUnsafe()))
	if err := parser.Convert([]byte(markdown), &out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// hostileLine is made of whatever means something in Org, Markdown or HTML.
var hostileLine = rapid.Map(rapid.SliceOfN(rapid.SampledFrom([]string{
	" ", " ", "\t", "\r", "\x1b", "a", "1", ".", ")", "-", "+", "=", "~", "*", "_", "`", "```", `\`, "|", "!", "#", ":", "/", ">", "&", "&lt;", "$",
	"@ada", "#12", "<script>", "<!--", "[", "]", "(", "[x](javascript:x)", "[[javascript:x][y]]", "www", "www.example.org/", "http:",
	"https://example.org/", "[[https://example.org/", "[[id:a][", "][", "]]",
}), 1, 12), func(parts []string) string { return strings.Join(parts, "") })

func TestLiteralTextReadsBackAsItWas(t *testing.T) {
	orgtest.Check(t, func(t *rapid.T) {
		line := strings.TrimSpace(hostileLine.Draw(t, "line")) + "a"
		got := strings.ReplaceAll(forge(t, literal(line)), "\u200b", "")
		text := strings.TrimSuffix(strings.TrimPrefix(got, "<p>"), "</p>\n")
		if strings.Contains(text, "<") || html.UnescapeString(text) != view.Safe(line) {
			t.Fatalf("%q became %q", literal(line), got)
		}
	})
}

func TestInlineTextMakesOnlyItsOwnMarkup(t *testing.T) {
	// A forge looks for no mention in code or in a link.
	quiet := regexp.MustCompile(`<code>[^<]*</code>|<a href="https?://[^"]*">[^<]*</a>|</?(p|br|strong)>`)
	live := regexp.MustCompile(`<|@\w|#\d`)
	orgtest.Check(t, func(t *rapid.T) {
		markdown := inline(hostileLine.Draw(t, "first")) + "\n" + inline(hostileLine.Draw(t, "second"))
		if got := forge(t, markdown); live.MatchString(quiet.ReplaceAllString(got, " ")) {
			t.Fatalf("%q became %q", markdown, got)
		}
	})
}

func TestCodeStaysInItsFence(t *testing.T) {
	orgtest.Check(t, func(t *rapid.T) {
		lines := rapid.SliceOfN(hostileLine, 1, 4).Draw(t, "lines")
		got := forge(t, strings.Join(fenced(languageOf(hostileLine.Draw(t, "file")), lines), "\n"))
		if !regexp.MustCompile(`^<pre><code( class="language-\w+")?>[^<]*</code></pre>\n$`).MatchString(got) {
			t.Fatalf("got %q", got)
		}
	})
}

func TestEverydayTextStaysReadable(t *testing.T) {
	for text, want := range map[string]string{
		"snake_case in /usr/bin/, 1.5 times!?": "snake_case in /usr/bin/, 1.5 times!?",
		"*keep* =a`b= https://example.org/a":   "**keep** `` a`b `` <https://example.org/a>",
		"/close":                               `\/close`,
		"[[id:a][www]].example.org/`<b>`":      "www\\.example.org/`<b>`",
	} {
		if got := inline(text); got != want {
			t.Errorf("%s became %s, want %s", text, got, want)
		}
	}
}

func TestNoBlockIsDrawnInsteadOfShown(t *testing.T) {
	for file, want := range map[string]string{"a/b.GO": "go", "a.mermaid": "", "a.math": "", "a.suggestion": "", "Makefile": ""} {
		if got := languageOf(file); got != want {
			t.Errorf("%s is %q, want %q", file, got, want)
		}
	}
}
