package bench

import (
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"git-ws/gitstore"
	"git-ws/gitstore/gittest"
	"git-ws/review"
	"git-ws/review/place"
)

const (
	revspec       = "main...HEAD"
	editEvery     = 20 // lines
	workspaceName = "review"
)

// fixture is a repository with a branch under review, which adds a comment to every twentieth line.
type fixture struct {
	*gittest.Repo
	// places are changed lines, and ids the questions, which all wait on the user.
	places []place.Request
	ids    []review.ID
}

func newFixture(b *testing.B, headings int) *fixture {
	b.Helper()
	return newFixtureIn(b, gittest.New(b), headings)
}

func newFixtureIn(b *testing.B, repo *gittest.Repo, headings int) *fixture {
	b.Helper()
	f := &fixture{Repo: repo}
	sources := packageFiles(b)
	for _, source := range sources {
		f.Write(source.path, source.text)
	}
	f.Commit("Start")

	f.Git("switch", "--quiet", "--create", "change")
	for _, source := range sources {
		lines := strings.Split(source.text, "\n")
		for line := editEvery; line < len(lines) && len(f.places) < headings; line += editEvery {
			lines[line-1] += " // checked"
			f.places = append(f.places, place.Request{File: source.path, Line: line})
		}
		f.Write(source.path, strings.Join(lines, "\n"))
	}
	if len(f.places) < headings {
		b.Fatalf("the source has room for %d questions, and the benchmark needs %d", len(f.places), headings)
	}
	f.Commit("Change")

	f.start(b, f.ask(b, topic{revspec, f.places}))
	return f
}

// start makes the workspace.
func (f *fixture) start(b *testing.B, org []byte) {
	b.Helper()
	file := filepath.Join(b.TempDir(), "review.org")
	check(b, os.WriteFile(file, org, 0o600))
	f.ws(b, "new", workspaceName, "--from", file, "--goal", "Review the change")
}

// topic is a change, and places in it.
type topic struct {
	revspec string
	places  []place.Request
}

// ask writes a workspace with a question and its hunk at every place.
func (f *fixture) ask(b *testing.B, topics ...topic) []byte {
	b.Helper()
	git, err := gitstore.Open(f.Dir)
	check(b, err)
	defer func() { check(b, git.Close()) }()
	finder := place.New(git, b.TempDir())

	ws, err := review.Import(workspaceName, "", "")
	check(b, err)
	env := review.Env{
		By:    review.Actor{Person: review.Person{Name: gittest.Name, Email: gittest.Email}, Writer: "bench"},
		Now:   time.Now(),
		NewID: func() review.ID { return review.ID(strings.ToLower(rand.Text()[:review.IDLength])) },
	}
	for _, topic := range topics {
		change, err := finder.Change(topic.revspec)
		check(b, err)
		pinned, err := finder.Pin(change, topic.places)
		check(b, err)
		for _, anchor := range pinned.Anchors {
			outcome, err := review.Apply(ws, review.Ask{Wording: review.Wording{
				Label:   fmt.Sprintf("Is the comment at %s needed?", anchor.Place),
				Note:    []string{"why :: it says little that the code does not"},
				Anchors: review.Anchors{Found: []review.Anchor{{Place: anchor.Place}}, Change: change},
			}}, env)
			check(b, err)
			ws, f.ids = outcome.Workspace, append(f.ids, outcome.ID)
		}
	}
	return ws.Bytes()
}

func (f *fixture) ws(b *testing.B, args ...string) string {
	b.Helper()
	return output(b, command(f.Dir, "git-ws", args...))
}

// middle is the id of a question halfway down the file.
func (f *fixture) middle() string { return string(f.ids[len(f.ids)/2]) }
