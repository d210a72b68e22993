package place

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"git-ws/gitstore"
	"git-ws/gitstore/gittest"
	"git-ws/review"
)

func TestMain(m *testing.M) { gittest.Main(m) }

// project is a real repository with a Finder on it.
type project struct {
	*gittest.Repo
	*Finder
	tb testing.TB
}

func newProject(tb testing.TB, initArgs ...string) project {
	tb.Helper()
	return open(tb, gittest.New(tb, initArgs...))
}

func open(tb testing.TB, dir *gittest.Repo) project {
	tb.Helper()
	repo, err := gitstore.Open(dir.Dir)
	must(tb, err)
	tb.Cleanup(func() { must(tb, repo.Close()) })
	return project{dir, New(repo, filepath.Join(repo.CommonDir(), "ws")), tb}
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func (p project) try(revspec string, requests ...Request) Pinned {
	p.tb.Helper()
	change, err := p.Change(revspec)
	must(p.tb, err)
	pinned, err := p.Pin(change, requests)
	must(p.tb, err)
	return pinned
}

// pin makes and keeps a place that must be accepted.
func (p project) pin(revspec string, request Request) review.Anchor {
	p.tb.Helper()
	pinned := p.try(revspec, request)
	if len(pinned.Faults) > 0 {
		p.tb.Fatalf("%+v was refused: %q", request, pinned.Faults)
	}
	must(p.tb, p.Keep(pinned))
	return pinned.Anchors[0]
}

func (p project) wantRefusal(revspec string, request Request, words string) {
	p.tb.Helper()
	pinned := p.try(revspec, request)
	if len(pinned.Faults) != 1 || !strings.Contains(pinned.Faults[0], words) {
		p.tb.Errorf("%+v: the faults are %q, want one with %q", request, pinned.Faults, words)
	}
	if strings.Contains(fmt.Sprintf("%v %s %s", pinned, pinned.Pictures, pinned.local), secret) {
		p.tb.Errorf("%+v: the secret got out", request)
	}
}

func (p project) wantPosition(place review.Place, origin, want string) {
	p.tb.Helper()
	now, err := p.Follower().Follow(place, review.Hash(origin))
	must(p.tb, err)
	if got := fmt.Sprintf("%s %s:%d", now.Status, now.Path, now.Line); got != want {
		p.tb.Errorf("%s is now %q, want %q", place, got, want)
	}
}

func (p project) link(name, target string) {
	p.tb.Helper()
	must(p.tb, os.Symlink(target, p.Path(name)))
}

// kept lists the files in local state.
func (p project) kept() []string {
	names, err := fs.Glob(os.DirFS(p.stateDir), "*/*")
	must(p.tb, err)
	return slices.DeleteFunc(names, func(name string) bool { return strings.HasPrefix(name, "cache/") })
}

func wantExcerpt(tb testing.TB, anchor review.Anchor, lack review.Lack, want string) {
	tb.Helper()
	if got := strings.Join(anchor.Place.Excerpt.Lines, "\n"); got != want || anchor.Lack != lack {
		tb.Errorf("%s has lack %d and shows\n%s\nwant lack %d and\n%s", anchor.Place, anchor.Lack, got, lack, want)
	}
}

const secret = "swordfish"

// numbered is the lines "line first" to "line last".
func numbered(first, last int) string {
	var text strings.Builder
	for n := first; n <= last; n++ {
		fmt.Fprintf(&text, "line %d\n", n)
	}
	return text.String()
}
