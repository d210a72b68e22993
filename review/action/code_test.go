package action_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"git-ws/gitstore/gittest"
	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/code"
	"git-ws/review/view"
	"git-ws/review/workspace"
)

// project is a repository with a workspace, whose subjects are raised on selections.
type project struct {
	*gittest.Repo
	ws *workspace.Workspace
}

func newProject(t *testing.T) project {
	t.Helper()
	git := gittest.New(t)
	git.Write("a.go", numbered(1, 40))
	git.Commit("Start")
	repo := must(workspace.Open(git.Dir))
	t.Cleanup(func() { must(0, repo.Close()) })
	return project{git, must(repo.Create("login", workspace.Start{}))}
}

func numbered(first, last int) (text string) {
	for n := first; n <= last; n++ {
		text += fmt.Sprintf("line %d\n", n)
	}
	return text
}

// uncommitted returns the lines that a screen would draw of the one changed file.
func (p project) uncommitted() (code.Source, []view.CodeLine) {
	diff := must(code.DiffOf(p.ws.Repo(), "HEAD"))
	file := must(code.Files(p.ws.Repo(), diff))[0]
	var lines []view.CodeLine
	for _, hunk := range file.Hunks {
		lines = append(lines, hunk.Lines...)
	}
	return code.SourceOfFile(file, diff.Change), lines
}

// pick selects by the texts of the first line and the last.
func pick(source code.Source, lines []view.CodeLine, first, last string) *code.Selection {
	index := func(text string) int {
		return slices.IndexFunc(lines, func(line view.CodeLine) bool { return line.Text == text })
	}
	return source.Select(lines, index(first), index(last))
}

func (p project) raise(selection *code.Selection) review.Heading {
	request := must(action.Decode(must(json.Marshal(action.Request{Name: action.Raise, Text: "Why?", Code: selection}))))
	receipt := must(action.Execute(p.ws, request))
	return must(must(p.ws.Read()).Find(receipt.ID))
}

func (p project) wantSubject(t *testing.T, selection *code.Selection, want string) review.Heading {
	t.Helper()
	subject := p.raise(selection)
	var got []string
	for _, at := range subject.Body().Places {
		got = append(got, fmt.Sprintf("%s %q", at.WithSide(), at.Quote))
	}
	if got := strings.Join(got, "; "); got != want {
		t.Errorf("the subject is on %s, want %s", got, want)
	}
	return subject
}

func TestASubjectLandsOnTheLinesThatWereDrawn(t *testing.T) {
	p := newProject(t)
	edited := numbered(1, 9) + "ten\n" + numbered(11, 29) + numbered(32, 40)
	p.Write("a.go", edited)
	source, lines := p.uncommitted()
	p.wantSubject(t, pick(source, lines, "ten", "ten"), `a.go:10 ["ten"]`)
	p.wantSubject(t, pick(source, lines, "line 10", "ten"), `a.go:10 ["ten"]`)
	p.wantSubject(t, pick(source, lines, "line 29", "line 31"), `a.go:29-31 (old) ["line 29" "line 30" "line 31"]`)
	p.wantSubject(t, pick(source, lines, "line 13", "line 28"), `a.go:13 ["line 13"]; a.go:27-28 ["line 27" "line 28"]`)
	p.wantSubject(t, source.Whole(), `a.go []`)

	p.Write("a.go", strings.Repeat("something that was put in later\n", 5)+edited)
	moved := p.wantSubject(t, pick(source, lines, "ten", "line 11"), `a.go:15-16 ["ten" "line 11"]`)
	if kind := moved.Body().Places[0].Excerpt.Kind; kind != review.HunkExcerpt {
		t.Errorf("the moved lines have a %q excerpt", kind)
	}

	p.Write("a.go", strings.Replace(edited, "ten", "TEN", 1))
	p.wantSubject(t, pick(source, lines, "ten", "ten"), `a.go:10 ["ten"]`)
	p.Remove("a.go")
	p.wantSubject(t, pick(source, lines, "ten", "ten"), `a.go:10 ["ten"]`)
}

func TestLinesThatNoFileHasAreQuotedAndChecked(t *testing.T) {
	p := newProject(t)
	lines := []view.CodeLine{{Old: 4, New: 4, Text: "kept"}, {Old: 5, Text: "removed"}, {New: 5, Text: "added"}}
	file := view.DiffFile{Path: "a.go"}
	unfetched := review.Change{Revspec: "main..topic", Base: review.Hash(strings.Repeat("1", 40)), Tip: review.Hash(strings.Repeat("2", 40))}
	for want, selection := range map[string]*code.Selection{
		`a.go:5 (old) ["removed"]`:    code.SourceOfFile(file, review.Change{}).Select(lines, 1, 1),
		`a.go:5 (proposed) ["added"]`: code.SourceOfProposed(file).Select(lines, 2, 2),
		`a.go:5 ["added"]`:            code.SourceOfFile(file, unfetched).Select(lines, 2, 2),
	} {
		quoted := p.wantSubject(t, selection, want).Quoted().Lines
		for _, text := range []string{"kept", selection.Lines[0].Text} {
			if !slices.Contains(quoted, review.Quote{Text: text, File: "a.go"}) {
				t.Errorf("%s: a push would check %q, and not %q", want, quoted, text)
			}
		}
	}
}

func TestDrawnLinesOfAWithheldFileAreNeverStored(t *testing.T) {
	p := newProject(t)
	p.Write(".gitignore", ".env\n")
	p.Write(".gitattributes", "vault filter=crypt\n")
	lines := []view.CodeLine{{Old: 1, New: 1, Text: "secret one"}, {Old: 2, Text: "secret two"}, {New: 2, Text: "secret three"}}
	for _, name := range []string{".env", "vault"} {
		p.Write(name, "secret one\n")
		for _, side := range []review.Side{review.NewSide, review.ProposedSide} {
			for i := range lines {
				subject := p.raise(code.Source{Path: name, Side: side}.Select(lines, i, i))
				if text := subject.Org(); strings.Contains(text, "secret") || len(subject.Body().Places) != 1 {
					t.Errorf("stored:\n%s", text)
				}
			}
		}
	}
	outside := code.Source{Path: "../a.go"}.Select(lines, 0, 0)
	if _, err := action.Execute(p.ws, action.Request{Name: action.Raise, Text: "Why?", Code: outside}); reason(err) != review.BadInput {
		t.Errorf("a file outside the repository: %v", err)
	}
}

// In a file of few different lines, any of them has many twins to be mistaken for.
func TestASubjectAlwaysQuotesWhatWasPicked(t *testing.T) {
	p, random := newProject(t), rand.New(rand.NewPCG(1, 2))
	for range 15 {
		texts := make([]string, 30)
		lines := make([]view.CodeLine, len(texts))
		for i := range texts {
			texts[i] = []string{"}", "", "return err", "if err != nil {", "x := f()"}[random.IntN(5)]
			lines[i] = view.CodeLine{Old: i + 1, New: i + 1, Text: texts[i]}
		}
		picked, inserted := random.IntN(len(texts)), random.IntN(len(texts))
		selection := code.Source{Path: "a.go"}.Select(lines, picked, picked)
		p.Write("a.go", strings.Join(slices.Insert(slices.Clone(texts), inserted, "}", "inserted()"), "\n")+"\n")
		want := picked + 1
		if inserted <= picked {
			want += 2
		}
		at := p.raise(selection).Body().Places[0]
		if isAsDrawn := at.Blob == ""; !slices.Equal(at.Quote, texts[picked:picked+1]) || !isAsDrawn && at.Line != want {
			t.Errorf("line %d of %q, with two lines put in at %d, gave %s %q", picked+1, texts, inserted+1, at, at.Quote)
		}
	}
}
