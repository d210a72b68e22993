package page_test

import (
	"io"
	"strings"
	"testing"

	"git-ws/cmd/internal/page"
	"git-ws/review"
	"git-ws/review/reviewtest"
	"git-ws/review/screen"
	"git-ws/review/view"
)

const question = `* REFINE [#A] Lock =addr= out?
  :PROPERTIES:
  :ID: q1
  :WRITER: claude
  :AT: 2027-01-02T09:04:00Z
  :END:
  - why :: guesses are *free*
  - what :: [[id:f1][An old title]]
  - the guidance : [[https://example.org/a?b=1&c=2]]
  - the check : [[file:auth/login.go::40][login.go:40]]
    #+begin_src diff
@@ -39,2 +39,2 @@
 	var err error
-	return check(user, 3)
+	return check(user, 5)
    #+end_src
** me: yes
   :PROPERTIES:
   :ID: a1
   :BY: Ada <ada@example.org>
   :END:
** me: no
   :PROPERTIES:
   :ID: a2
   :BY: Bo <bo@example.org>
   :END:
* Counters are in memory
  :PROPERTIES:
  :ID: f1
  :END:
`

func wantIn(t *testing.T, write func(io.Writer) error, parts ...string) {
	t.Helper()
	var out strings.Builder
	if err := write(&out); err != nil {
		t.Fatal(err)
	}
	for _, part := range parts {
		if !strings.Contains(out.String(), part) {
			t.Errorf("no %s in:\n%s", part, &out)
		}
	}
}

func TestRow(t *testing.T) {
	heading := reviewtest.New(t, question).Heading("q1")
	wantIn(t, func(w io.Writer) error { return page.Renderer{}.Row(w, heading) },
		`data-state="REFINE"`, ">Asked<", ">A</span> Lock <code>addr</code> out?", "2 answers", "auth/login.go:40")
}

func TestHeading(t *testing.T) {
	doc := sketch(reviewtest.New(t, question), "q1")
	for _, block := range doc.Blocks {
		if place, isPlace := block.(*screen.Place); isPlace {
			place.Now = review.Position{Status: review.Moved, Path: "auth/login.go", Line: 44}
		}
	}
	wantIn(t, func(w io.Writer) error { return page.Renderer{}.Heading(w, doc) },
		"guesses are <strong>free</strong>", `<a href="#f1">Counters are in memory</a>`, `href="https://example.org/a?b=1&amp;c=2"`,
		"moved to auth/login.go:44", `"speaker">me<`, `"speaker">Bo<`, `id="a2"`, "by claude", `"under newest"`,
		`class="line removed"><span class="gutter"></span>`,
		`class="line added anchored"><span class="gutter">40<`,
		`<span class="keyword">return</span>`, `<span class="number changed">5</span>`)
}

func sketch(scene *reviewtest.Scene, id review.ID) screen.Document {
	return screen.NewReader(nil, scene.Workspace, "ada@example.org").Sketch(scene.Heading(id))
}

func TestAThreadWithAnEarlierWordingAndOtherText(t *testing.T) {
	scene := reviewtest.New(t, `* TODO Per address?
:PROPERTIES:
:ID: q1
:END:
** writer: Per account?
** me: no
- what :: said on « Per account? »
** me: yes
- what :: said on « Per address? »
:NOTES:
Typed <b>
:END:
`)
	wantIn(t, func(w io.Writer) error { return page.Renderer{}.Heading(w, sketch(scene, "q1")) },
		"asked earlier", "</p>\n<p class=\"text\">no</p>", `<blockquote>Per address?</blockquote><p class="text">yes</p>`, "<code>Typed &lt;b&gt;</code>")
}

func TestOptionsCountFromOne(t *testing.T) {
	scene, wording := reviewtest.New(t, ""), reviewtest.Words("Which store?")
	wording.Options = []string{"memory", "disk"}
	doc := sketch(scene, scene.Do(reviewtest.Claude, review.Ask{Wording: wording}).ID)
	wantIn(t, func(w io.Writer) error { return page.Renderer{}.Heading(w, doc) },
		`data-option="1"><span>memory`, `data-option="2"><span>disk`)
}

func TestTheOptionsOfAnEarlierWordingCannotBePicked(t *testing.T) {
	scene, wording := reviewtest.New(t, ""), reviewtest.Words("Which store?")
	wording.Options = []string{"memory", "disk"}
	id := scene.Do(reviewtest.Claude, review.Ask{Wording: wording}).ID
	scene.Answer(id, "neither")
	scene.Step(id, review.Work)
	scene.Do(reviewtest.Claude, review.Ask{ID: id, Wording: reviewtest.Words("A database, then?")})
	wantIn(t, func(w io.Writer) error { return page.Renderer{}.Heading(w, sketch(scene, id)) }, "<li><span>memory")
}

func TestDiff(t *testing.T) {
	files := []view.DiffFile{
		{Path: "a\r\"<b>.go", OldPath: "old.go", Status: view.FileRenamed, Added: 1, Hunks: []view.Hunk{{
			Header: "@@ -0,0 +7 @@ <i>",
			Lines:  []view.CodeLine{{Mark: view.Added, New: 7, Text: "// </code>\x1b[2J"}},
		}}},
		{Path: "logo.png", Status: view.FileAdded, Binary: true},
		{Path: "run.sh", Status: view.FileModified, OldMode: 0o100644, Mode: 0o100755},
	}
	wantIn(t, func(w io.Writer) error {
		return page.Renderer{Selectable: true}.Diff(w, files)
	},
		`old.go → a\r&#34;&lt;b&gt;.go`, `data-source="{&#34;path&#34;:&#34;a\r\&#34;\u003cb\u003e.go&#34;`, `"gutter">7<`, "@@ &lt;i&gt;",
		`// &lt;/code&gt;\x1b[2J`, "A binary file.", "made executable", "Only its mode changed.")
}
