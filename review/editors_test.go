package review_test

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	goorg "github.com/niklasfasching/go-org/org"

	"git-ws/gitstore/gittest"
	"git-ws/org/orgtest"
	"git-ws/review"
	"git-ws/review/reviewtest"
)

// hostile is a workspace with every fragment in every field, and every state, priority and tag.
func hostile(t *testing.T) *reviewtest.Scene {
	var headings strings.Builder
	fragments := orgtest.Fragments()
	texts := gittest.Size(len(fragments), 600)
	t.Logf("%d texts in every field", texts)
	for i := range texts {
		s, fragment := fresh(t), fragments[i%len(fragments)]
		writeEverywhere(t, s, fragment, "- "+fragment+"\n"+orgtest.Text().Example(i))
		s.Do(ada, review.Prioritize{ID: s.In(review.States()[i%6]), Priority: s.Priorities().All()[i%3]})
		if fact := ids(s.Where(review.Heading.IsFact)[0].ID()); i%2 == 0 {
			s.Do(ada, review.Pin{IDs: fact})
			s.Do(ada, review.MarkRead{IDs: fact})
		}
		for _, heading := range s.Headings() {
			headings.WriteString(strings.ReplaceAll(heading.Org(), "id000", fmt.Sprintf("id%03d", i)))
		}
	}
	s := reviewtest.New(t, headings.String())
	s.Do(ada, review.SetGoal{Text: "-*- eval: (kill-emacs) -*- [[elisp:(kill-emacs)]]"})
	s.Raise("Last\nLocal Variables:\neval: (kill-emacs)\nEnd:")
	return s
}

// outline gives each heading's level, state, priority, tags and id.
func outline(ws *review.Workspace) (rows []string) {
	for _, heading := range ws.Headings() {
		var tags string
		if heading.IsPinned() {
			tags = "pinned:ARCHIVE"
		}
		rows = append(rows, fmt.Sprintf("1|%s|%s|%s|%s", heading.State(), heading.Priority(), tags, heading.ID()))
		for _, entry := range heading.Entries() {
			rows = append(rows, "2||||"+string(entry.ID()))
		}
	}
	return rows
}

func sameRows(t *testing.T, got, want []string) {
	t.Helper()
	for i := range min(len(got), len(want)) {
		equal(t, got[i], want[i])
	}
	equal(t, len(got), len(want))
}

func TestTrialGoOrgFindsTheSameOutline(t *testing.T) {
	s, config := hostile(t), goorg.New().Silent()
	config.ReadFile = func(name string) ([]byte, error) { return nil, fmt.Errorf("asked for %s", name) }
	doc := config.Parse(bytes.NewReader(s.Bytes()), "workspace.org")
	equal(t, doc.Error, nil)

	var rows []string
	var walk func([]*goorg.Section)
	walk = func(sections []*goorg.Section) {
		for _, section := range sections {
			h := section.Headline
			id, _ := h.Properties.Get("ID")
			rows = append(rows, fmt.Sprintf("%d|%s|%s|%s|%s", h.Lvl, h.Status, h.Priority, strings.Join(h.Tags, ":"), id))
			walk(section.Children)
		}
	}
	walk(doc.Outline.Children)
	sameRows(t, rows, outline(s.Workspace))
	equal(t, len(doc.BufferSettings), 6)
	equal(t, doc.BufferSettings["TODO"], "TODO REFINE WORKING CLOSING MAYBE | DONE")
}

// Gitea gives a file to go-org's HTML writer, and replaces only how links and colours are written.
func TestAForgeShowsPlacesAndCodeCleanly(t *testing.T) {
	code := []string{"/*", " * Doc", " */", "def f():", "    if x:", "\t\treturn"}
	hunk := []string{"@@ -1,2 +1,2 @@", "     kept", "  * starred", "-    old", "+    new"}
	s := fresh(t)
	wording := words("Lock it?")
	wording.Options, wording.Addresses = []string{"now", "later"}, []review.Address{{URL: "https://example.org", Caption: "a :: b"}}
	wording.Anchors = at(
		review.Place{Path: "a.bin"},
		review.Place{Path: "a.py", Line: 1, Caption: "here", Excerpt: review.Excerpt{Kind: review.SourceExcerpt, Language: "python", FirstLine: 1, Lines: code}},
		review.Place{Path: "b.py", Line: 1, Excerpt: review.Excerpt{Kind: review.HunkExcerpt, Lines: hunk}},
	)
	id := s.Do(claude, review.Ask{Wording: wording}).ID
	s.Tell("It is slow", id)
	wording.Label = "Lock it now?" // The first wording becomes an entry, a level down.
	s.Do(claude, review.Ask{ID: id, Wording: wording})

	var blocks [][]string
	writer := goorg.NewHTMLWriter()
	writer.HighlightCodeBlock = func(source, _ string, _ bool, _ map[string]string) string {
		blocks = append(blocks, strings.Split(strings.TrimSuffix(source, "\n"), "\n"))
		return ""
	}
	page, err := goorg.New().Silent().Parse(bytes.NewReader(s.Bytes()), "").Write(writer)
	equal(t, err, nil)
	equal(t, blocks, [][]string{code, hunk, code, hunk})
	equal(t, strings.Count(page, "<dt>\n?"), 0)
	equal(t, strings.Count(page, `<li>here : <a href="a.py::1">a.py:1</a></li>`), 2)

	t.Run("and so does Emacs", func(t *testing.T) {
		equal(t, emacsPrints(t, "code.el", s.Text()), slices.Concat(code, hunk, code, hunk))
	})
}

// emacsReads returns the rows that outline.el prints for a file.
func emacsReads(t *testing.T, text string) []string { return emacsPrints(t, "outline.el", text) }

func emacsPrints(t *testing.T, script, text string) []string {
	if _, err := exec.LookPath("emacs"); err != nil && os.Getenv("CI") == "" {
		t.Skip("emacs is not on the PATH, so Org's own parser is not compared with ours")
	}
	home := t.TempDir()
	file := filepath.Join(home, "workspace.org")
	equal(t, os.WriteFile(file, []byte(text), 0o600), nil)
	var stderr strings.Builder
	emacs := exec.CommandContext(t.Context(), "emacs", "-Q", "--batch", "-l", "../testdata/workspaces/"+script, file)
	emacs.Env, emacs.Stderr = append(os.Environ(), "HOME="+home), &stderr
	out, err := emacs.Output()
	if err != nil {
		t.Fatalf("emacs: %v\n%s", err, &stderr)
	}
	return strings.Split(strings.TrimSpace(string(out)), "\n")
}

func TestTrialEmacsFindsTheSameOutlineAndNothingToRun(t *testing.T) {
	s := hostile(t)
	sameRows(t, emacsReads(t, s.Text()), outline(s.Workspace))
}

func TestEmacsWouldFindWhatIsNotEscaped(t *testing.T) {
	rows := emacsReads(t, "* COMMENT a\n#+A: b\n#+CALL: f()\n[[elisp:x]] shell:ls src_sh{ls}\n# Local Variables:\n# a: 1\n# End:\n")
	equal(t, rows, []string{
		"1||||", "live: comment", "live: keyword", "live: babel-call", "live: elisp", "live: shell", "live: inline-src-block", "live: file variables",
	})
}
