package org_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"git-ws/gitstore/gittest"
	"git-ws/org"
	"git-ws/org/orgtest"
)

func checkEveryField(t rapid.TB, text string) {
	doc := parse("#+TODO: WAIT(w) | DONE\n")
	doc.SetKeywords("GOAL", text)
	heading := doc.NewHeading(1, text)
	heading.SetProperty("KEY", text)
	links := []org.Link{{Target: "file:" + text, Search: "7", Description: text}, {Target: "https://" + text}}
	heading.SetBody([]org.Element{
		org.NewLine(org.EscapeLine(text)),
		org.NewQuote([]string{org.EscapeLine(text)}),
		org.NewSource("go", []string{text, text}),
		org.NewLine(org.EscapeCaption(text) + " " + links[0].String() + " " + links[1].String()),
	})
	doc.Headings = append(doc.Headings, heading)

	file := string(doc.Bytes())
	doc = parse(file)
	heading = doc.Headings[0]
	body := heading.Body()
	if len(doc.Headings) != 1 || len(heading.Children) > 0 || len(body) != 4 || heading.State()+heading.Priority() != "" {
		t.Fatalf("%q changed the outline: %q", text, file)
	}
	goal, _ := doc.Keyword("GOAL")
	for field, got := range map[string]string{
		"keyword": goal, "title": heading.Title(), "property": heading.Property("KEY"), "code": body[2].Code()[1],
		"line": org.Unescape(body[0].Raw()), "quote": org.Unescape(body[1].RawContent()[0]),
	} {
		if got != text {
			t.Fatalf("the %s %q read back as %q", field, text, got)
		}
	}
	var found []org.Link
	for span := range org.Links(body[3].Raw()) {
		found = append(found, span.Link)
	}
	if !slices.Equal(found, links) {
		t.Fatalf("the links %#v read back as %#v", links, found)
	}
	if strings.ContainsAny(file, "\x00\x1b\r\f\x7f") || strings.Contains(strings.ToLower(file), "local variables:") {
		t.Fatalf("the file is not plain text: %q", file)
	}
}

func TestTrialAnyTextReadsBackInEveryField(t *testing.T) {
	for _, first := range orgtest.Fragments() {
		for _, second := range append(orgtest.Fragments(), "", "\n", "\r", "\xe2\x80") {
			checkEveryField(t, first+second)
		}
	}
	orgtest.CheckMany(t, gittest.Size(100, 50_000), func(t *rapid.T) {
		checkEveryField(t, rapid.OneOf(orgtest.Text(), rapid.String()).Draw(t, "text"))
	})
}

func FuzzEveryField(f *testing.F) {
	for _, fragment := range orgtest.Fragments() {
		f.Add(fragment)
	}
	f.Fuzz(func(t *testing.T, text string) { checkEveryField(t, text) })
}

func TestOrdinaryTextIsWrittenAsItIs(t *testing.T) {
	for _, text := range []string{"Why is a[i] *p, and not `b`?", "src_dir is set: see ada@example.org", "é界🙂 100% (x)"} {
		if got := parse("").NewHeading(1, text).Raw(); got != "* "+text+"\n" || org.EscapeLine(text) != text {
			t.Errorf("%q is written as %q and %q", text, got, org.EscapeLine(text))
		}
	}
}

func TestCodeIsEscapedWithCommasAsEmacsDoes(t *testing.T) {
	heading := parse("").NewHeading(1, "a")
	heading.SetBody([]org.Element{org.NewSource("c", []string{"* a", " #+END_SRC", ",* b", ", c", "#if"})})
	if got, want := heading.Raw(), "* a\n#+begin_src c\n,* a\n ,#+END_SRC\n,,* b\n, c\n#if\n#+end_src\n"; got != want {
		t.Errorf("wrote %q, want %q", got, want)
	}
}
