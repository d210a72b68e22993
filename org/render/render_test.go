package render_test

import (
	"html"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"git-ws/org/render"
)

func TestMarkup(t *testing.T) {
	const web = `<a href="https://example.org/a_b" rel="noreferrer">`
	for line, want := range map[string]string{
		"a *bold* word":                        "a <strong>bold</strong> word",
		"=a<b= or ~c~ or `d *e*`":              "<code>a&lt;b</code> or <code>c</code> or <code>d *e*</code>",
		"in /tmp/ now":                         "in <em>/tmp/</em> now",
		"* a =b=":                              "* a <code>b</code>",
		"  | =a= |":                            "  | <code>a</code> |",
		"(see https://example.org/a_b).":       "(see " + web + "https://example.org/a_b</a>).",
		"[[https://example.org/a_b][<words>]]": web + "&lt;words&gt;</a>",
		"[[id:k3v9x2mq][that one]]":            `<a href="#k3v9x2mq">that one</a>`,
		"[[https://example.org/a.png]]":        `<a href="https://example.org/a.png" rel="noreferrer">https://example.org/a.png</a>`,
	} {
		if got := render.HTML(line); got != want {
			t.Errorf("%s\n got %s\nwant %s", line, got, want)
		}
	}
}

var asTyped = []string{
	"", "snake_case_name and __init__ and _private_", "a*b*c", "a * b * c", "*ptr and **ptr", "a **b**", "*.go and *.md*",
	"/usr/bin/", "a == b and c == d", "~/a and ~/b", "C++ or +1+", "x_{1} x^{2} a/b/c", `$5 or $6 \alpha -- a/b/c`, "one ` tick", "``",
	"<script>alert(1)</script> a/b/c", "@@html:<b>x</b>@@ a/b/c", "src_html{<b>} a/b/c", "{{{title()}}} a/b/c", "[fn::x] [1/2] a/b",
	"[[javascript:alert(1)][x]]", "[[JaVaScRiPt://example.org/%0aalert(1)]]", "[[data:text/html,x]]", "[[file:/etc/hosts]]", "[[//example.org]]",
	"[[elisp:(x)]]", "[[a][b][c]]", "ftp://example.org/a", "<2027-01-02> a/b/c", "#+HTML: <b>a</b><i>b</i>", "a\n* b *c*",
}

func TestEverythingElseStaysAsTyped(t *testing.T) {
	for _, line := range asTyped {
		if got := render.HTML(line); got != html.EscapeString(line) {
			t.Errorf("%s became %s", line, got)
		}
	}
}

func TestNoFileIsIncluded(t *testing.T) {
	file := filepath.Join(t.TempDir(), "other.org")
	if err := os.WriteFile(file, []byte("from the file"), 0o600); err != nil {
		t.Fatal(err)
	}
	line := `#+INCLUDE: "` + filepath.ToSlash(file) + `" src org`
	if got := render.HTML(line); got != html.EscapeString(line) {
		t.Errorf("got %s", got)
	}
}

func TestALongLineIsKeptWhole(t *testing.T) {
	for _, unit := range []string{" *a ", "[[a ", "`a` ", "{{{("} {
		if line := strings.Repeat(unit, 1<<18); render.HTML(line) != line {
			t.Errorf("a line of %q changed", unit)
		}
	}
}

func FuzzHTML(f *testing.F) {
	for _, line := range asTyped {
		f.Add(line + " *a* [[id:b][c]] https://example.org/")
	}
	allowed := regexp.MustCompile(`</?(strong|em|code|a)>|<a href="(?i:#|https?://)[^"<>]*"( rel="noreferrer")?>`)
	f.Fuzz(func(t *testing.T, line string) {
		got := render.HTML(line)
		text := allowed.ReplaceAllString(got, "")
		if strings.ContainsAny(text, `<>"`) {
			t.Errorf("%q became %q", line, got)
		}
		letters := func(s string) int { return strings.Count(s, "z") }
		if !strings.Contains(line, "[[") && letters(text) != letters(line) {
			t.Errorf("%q lost text in %q", line, got)
		}
	})
}
