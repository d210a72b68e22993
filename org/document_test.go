package org_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"git-ws/org"
	"git-ws/org/orgtest"
)

func parse(text string) *org.Document { return org.Parse(text, []string{"TODO", "DONE"}) }

// readAll calls every reader, and writes each body back as it was read.
func readAll(headings []*org.Heading) {
	for _, heading := range headings {
		heading.SetTitle(heading.Title())
		heading.SetProperty("ID", heading.Property("ID"))
		for _, element := range heading.Body() {
			element.Name()
			element.Code()
			element.RawContent()
			for range org.Links(element.Raw()) {
				continue
			}
		}
		heading.SetBody(heading.Body())
		readAll(heading.Children)
	}
}

func checkRoundTrip(t rapid.TB, text string) {
	doc := parse(text).Clone()
	doc.SetKeywords("GOAL", doc.Keywords("GOAL")...)
	readAll(doc.Headings)
	if got := string(doc.Bytes()); got != text {
		t.Fatalf("read %q, wrote %q", text, got)
	}
}

func TestAnyFileRoundTrips(t *testing.T) {
	piece := rapid.OneOf(orgtest.Text(), rapid.SampledFrom([]string{"\n* ", "\n*** ", "\r\n** ", "\n", "\xff"}))
	orgtest.Check(t, func(t *rapid.T) {
		checkRoundTrip(t, strings.Join(rapid.SliceOfN(piece, 0, 40).Draw(t, "pieces"), ""))
	})
}

func FuzzRoundTrip(f *testing.F) {
	f.Add("\ufeff#+GOAL: x\r\n\r\n* TODO [#A] a :b:\r\nCLOSED: [x]\r\n:PROPERTIES:\r\n:ID: 1\r\n:END:\r\n*** c")
	f.Add("** a\n#+begin_src go\n,* x\n#+end_src\n:LOG:\n:END:\n[[file:a\\]::1][b]]\n* \n \n")
	f.Fuzz(func(t *testing.T, text string) { checkRoundTrip(t, text) })
}

func TestAnEditChangesNoByteOfTheOtherHeadings(t *testing.T) {
	edits := []func(*org.Heading, string){
		func(h *org.Heading, text string) { h.SetTitle("new" + text) },
		func(h *org.Heading, _ string) { h.SetState("DONE") },
		func(h *org.Heading, _ string) { h.SetPriority("B") },
		func(h *org.Heading, _ string) { h.SetTag("new", true) },
		func(h *org.Heading, text string) { h.SetProperty("ID", "new"+text) },
		func(h *org.Heading, text string) {
			h.SetBody(append(h.Body(), org.NewLine("new"+org.Escape(text)), org.NewSource("go", []string{text})))
		},
	}
	shapes := rapid.SampledFrom([]string{
		"* a\n", "*   TODO   [#A]  a    :x:y:  \n", "* a\nCLOSED: [x]\n:PROPERTIES:\n:ID:    1\n:END:\ntext\n",
		"* TODO a\n  :properties:\n  :END:\n  #+BEGIN_SRC\n x\n  #+END_SRC\n*** deep\n", "* a\n\n\n\ttext \n",
	})
	orgtest.Check(t, func(t *rapid.T) {
		eol := rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "line end")
		sections := rapid.SliceOfN(shapes, 1, 4).Draw(t, "headings")
		for i := range sections {
			sections[i] = strings.ReplaceAll(sections[i], "\n", eol)
		}
		if rapid.Bool().Draw(t, "no last newline") {
			sections[len(sections)-1] = strings.TrimSuffix(sections[len(sections)-1], eol)
		}
		front := rapid.SampledFrom([]string{"", "\ufeff"}).Draw(t, "mark") + "#+TITLE: x" + eol + eol
		text := front + strings.Join(sections, "")
		original, i := parse(text), rapid.IntRange(0, len(sections)-1).Draw(t, "edited")

		doc := original.Clone()
		rapid.SampledFrom(edits).Draw(t, "edit")(doc.Headings[i], orgtest.Text().Draw(t, "text"))

		got := string(doc.Bytes())
		if want := front + strings.Join(sections[:i], "") + doc.Headings[i].Raw() + strings.Join(sections[i+1:], ""); got != want || got == text {
			t.Fatalf("%q became %q", text, got)
		}
		if strings.Count(got, "\n") != strings.Count(got, eol) || len(parse(got).Headings) != len(sections) {
			t.Fatalf("line ends or headings differ in %q", got)
		}
		if string(original.Bytes()) != text {
			t.Fatal("editing a clone changed the original")
		}
	})
}

func TestHeadlineParts(t *testing.T) {
	for line, want := range map[string]string{
		"* TODO [#A] a b   :x:y:": "TODO|A|a b|true",
		"* TODO":                  "TODO|||false",
		"* Todo a":                "||Todo a|false",
		"* TODOS a:x:":            "||TODOS a:x:|false",
		"* [#12] a":               "|12|a|false",
		"* [#AB] a":               "||[#AB] a|false",
		"* :x:":                   "|||true",
	} {
		h := parse(line).Headings[0]
		if got := fmt.Sprintf("%s|%s|%s|%t", h.State(), h.Priority(), h.Title(), h.HasTag("x")); got != want {
			t.Errorf("%q reads as %q, want %q", line, got, want)
		}
	}
	if headings := parse("*bold*\n * item\n*\n").Headings; len(headings) > 0 {
		t.Errorf("found the heading %q", headings[0].Raw())
	}
}

func TestATitleTypedByHandDoesNotTakeThePlaceOfWhatIsRemoved(t *testing.T) {
	doc := parse("* TODO [#A] [#B] DONE :a: :b:\n")
	doc.Headings[0].SetTag("b", false)
	doc.Headings[0].SetPriority("")
	doc.Headings[0].SetState("")
	if got := parse(string(doc.Bytes())).Headings[0].Title(); got != "[#B] DONE :a:" {
		t.Errorf("the title became %q", got)
	}
}

func TestOnlyTheFrontMatterHasKeywords(t *testing.T) {
	doc := parse("#+rule: a\n#+begin_example\n#+RULE: b\n#+end_example\n  #+RULE:   c\n* x\n#+RULE: d\n")
	if got := doc.Keywords("RULE"); !slices.Equal(got, []string{"a", "c"}) {
		t.Errorf("rules = %q", got)
	}
	doc.SetKeywords("RULE", "a")
	if got, want := string(doc.Bytes()), "#+rule: a\n#+begin_example\n#+RULE: b\n#+end_example\n* x\n#+RULE: d\n"; got != want {
		t.Errorf("wrote %q, want %q", got, want)
	}
}

// BenchmarkNastyInput shows that time is linear: both sizes run at the same MB/s.
func BenchmarkNastyInput(b *testing.B) {
	for name, unit := range map[string]string{
		"headings": "* a\n", "stars": "*", "blocks": "#+begin_a\n", "drawers": ":a:\n", "both": "#+begin_a\n:a:\n", "blank": "\n",
		"brackets": "[[", "escaped": `[[\[`, "captions": "[[a][", "backslashes": `\`, "babel": "src_", "guards": org.Guard,
	} {
		for _, size := range []int{1 << 16, 1 << 20} {
			text := "* a\n" + strings.Repeat(unit, size/len(unit)) + "x"
			b.Run(fmt.Sprint(name, "/", size), func(b *testing.B) {
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					checkRoundTrip(b, text)
					org.Unescape(org.EscapeCaption(text))
				}
			})
		}
	}
}
