package pulls

import (
	"bytes"
	"regexp"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/renderer/html"
)

func TestTextMentionsNobodyAndClosesNothing(t *testing.T) {
	for text, want := range map[string]string{
		"@bob and (@org/team), not a@b.org":     "@·bob and (@·org/team), not a@b.org",
		"Fixes #12, closes: o/r#3, fixed it":    "F·ixes #12, c·loses: o/r#3, fixed it",
		"resolves https://example.com/@a/i/1":   "r·esolves https://example.com/@a/i/1",
		"/close":                                "/·close",
		"`@Override` and ``a ` @b``":            "`@Override` and ``a ` @b``",
		"a ` b\n`@c` \\`@d`":                    "a \\` b\n`@c` \\`@·d\\`",
		"```suggestion\n@Test // fixes #1\n```": "```suggestion\n@Test // fixes #1\n```",
		"~~~~\n@a\n~~~":                         "~~~~\n@a\n~~~\n~~~~",
		"- a\n  ```\n  @b\n@c":                  "- a\n  ```\n  @b\n  ```\n@·c",
		"List<T> <!-- hidden":                   "List<·T> <·!-- hidden",
	} {
		if got := strings.ReplaceAll(inert(text), joiner, "·"); got != want {
			t.Errorf("%q becomes %q, not %q", text, got, want)
		}
	}
}

// As a real parser reads it, no mention is left outside code, and no text takes in the marker.
func FuzzInert(f *testing.F) {
	for _, text := range []string{"@a", "`a\n` @a `", "```\n@a", "- ```\n  x\n  ```\n@a", "> ```\n@a", "<pre>\n```\n@a", "1. a\n   ```\n     ```\n @a", "\\\\`@a`"} {
		f.Add(text)
	}
	markdown := goldmark.New(goldmark.WithRendererOptions(html.WithUnsafe()))
	code, mentioned := regexp.MustCompile(`(?s)<code.*?</code>|<[a-z][^>]*>`), regexp.MustCompile(`\s@[a-z]`)
	marker := Marker{Heading: KeyOf("a"), Entry: KeyOf("b")}
	f.Fuzz(func(t *testing.T, text string) {
		var page bytes.Buffer
		if err := markdown.Convert([]byte(marker.Mark(inert(text))), &page); err != nil {
			t.Fatal(err)
		}
		if !strings.Contains(page.String(), marker.String()) || mentioned.MatchString(code.ReplaceAllString(page.String(), " ")) {
			t.Errorf("%q becomes %q", text, &page)
		}
	})
}
