package pulls_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"git-ws/gitstore/gittest"
	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/team"
	"git-ws/review/team/forge"
	"git-ws/review/team/pulls"
	"git-ws/review/workspace"
)

// site is a forge in memory with one pull request, from login to main, and a real repository behind it.
type site struct {
	forge.Forge
	t      *testing.T
	origin *gittest.Repo
	pull   forge.PullRequest
	ids    int
}

var project = forge.Repository{Owner: "acme", Name: "app"}

func numbered(word string, first, last int) string {
	var text strings.Builder
	for n := first; n <= last; n++ {
		fmt.Fprintln(&text, word, n)
	}
	return text.String()
}

// newSite has a change that replaces line 5 of a.txt, and adds lines 21 to 40.
func newSite(t *testing.T) *site {
	t.Parallel()
	origin := gittest.New(t)
	origin.Write("a.txt", numbered("line", 1, 20))
	base := origin.Commit("base")
	origin.Git("switch", "-qc", "login")
	origin.Write("a.txt", strings.Replace(numbered("line", 1, 40), "line 5\n", "five\n", 1))
	head := origin.Commit("login")
	origin.Git("update-ref", "refs/pull/7/head", head)
	origin.Git("switch", "-q", "main")
	return &site{t: t, origin: origin, pull: forge.PullRequest{
		ID: "P7", Number: 7, URL: "https://forge.invalid/acme/app/pull/7", Open: true, HeadRef: "refs/pull/7/head", Viewer: forge.Account{Login: "ada"},
		Base: forge.Branch{Repository: project, Name: "main", Commit: base}, Head: forge.Branch{Repository: project, Name: "login", Commit: head},
	}}
}

func (s *site) Find(_ context.Context, head forge.Repository, branch string) (forge.Number, error) {
	if head != s.pull.Head.Repository || branch != s.pull.Head.Name || !s.pull.Open {
		return 0, forge.ErrNoPullRequest
	}
	return s.pull.Number, nil
}

func (s *site) Read(_ context.Context, number forge.Number, progress func(int)) (forge.PullRequest, error) {
	if number != s.pull.Number {
		return forge.PullRequest{}, forge.ErrNoPullRequest
	}
	progress(len(s.pull.Threads))
	return s.pull, nil
}

func (s *site) connect(_ context.Context, _ *workspace.Repo, address string) (forge.Connection, error) {
	connection := forge.Connection{Forge: s, Repository: project, Head: project, Remote: "origin"}
	_, _ = fmt.Sscanf(address, "https://forge.invalid/acme/app/pull/%d", &connection.Number)
	return connection, nil
}

func (s *site) comment(login, text string) forge.Comment {
	s.ids++
	return forge.Comment{
		ID: forge.ID(fmt.Sprint("C", s.ids)), Author: forge.Account{Login: login}, Text: text,
		URL: fmt.Sprint(s.pull.URL, "#c", s.ids), At: time.Date(2027, 1, 1, 0, 0, s.ids, 0, time.UTC),
	}
}

// start begins a thread on a line of a.txt. The pointer holds until the next one.
func (s *site) start(line int, login, text string) *forge.Thread {
	first := s.comment(login, text)
	s.pull.Threads = append(s.pull.Threads, forge.Thread{
		ID: "T" + first.ID, At: forge.Lines{Path: "a.txt", Side: forge.New, Line: line}, Commit: s.pull.Head.Commit, Comments: []forge.Comment{first},
	})
	return &s.pull.Threads[len(s.pull.Threads)-1]
}

func (s *site) reply(to *forge.Thread, login, text string) {
	to.Comments = append(to.Comments, s.comment(login, text))
}

func (s *site) verdict(login string, verdict forge.Verdict, text string) {
	s.pull.Reviews = append(s.pull.Reviews, forge.Review{Comment: s.comment(login, text), Verdict: verdict, Commit: s.pull.Head.Commit})
}

// desk is somebody's clone of a site.
type desk struct {
	*site
	git  *gittest.Repo
	repo *workspace.Repo
	ws   *workspace.Workspace
}

func (s *site) desk(name string, cloneArgs ...string) *desk {
	git := s.origin.Clone(cloneArgs...)
	git.Git("config", "user.name", name)
	git.Git("config", "user.email", strings.ToLower(name)+"@example.org")
	repo, err := workspace.Open(git.Dir)
	s.ok(err)
	s.t.Cleanup(func() { s.ok(repo.Close()) })
	return &desk{site: s, git: git, repo: repo}
}

func (s *site) author(name string) *desk { return s.desk(name, "--branch=login") }

func (s *site) ok(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func (d *desk) tryPull(target string) (workspace.Committed, error) {
	current, _ := d.repo.Select("")
	in, err := pulls.Bring(d.t.Context(), d.repo, d.connect, pulls.Wanted{Target: target, Current: current})
	if err != nil {
		return workspace.Committed{}, err
	}
	d.ws = in.Workspace
	if in.Write.By.Person, err = d.repo.User(); err != nil {
		return workspace.Committed{}, err
	}
	return d.ws.Commit(in.Write)
}

// bring pulls twice, since the second must never change anything.
func (d *desk) bring(target string) workspace.Committed {
	d.t.Helper()
	first, err := d.tryPull(target)
	d.ok(err)
	second, err := d.tryPull(target)
	if d.ok(err); second.Changed || second.Commit != first.Commit {
		d.t.Fatalf("a second pull changed\n%s\ninto\n%s", first.Workspace.Bytes(), second.Workspace.Bytes())
	}
	return first
}

func (d *desk) now() *review.Workspace {
	snapshot, err := d.ws.Read()
	d.ok(err)
	return snapshot.Workspace
}

func (d *desk) do(request action.Request) review.ID {
	d.t.Helper()
	request.Seen = action.Unseen()
	receipt, err := action.Execute(d.ws, request)
	d.ok(err)
	return receipt.ID
}

func (d *desk) sync() {
	d.t.Helper()
	remote, err := team.PullRemote(d.repo, "", nil)
	d.ok(err)
	exchanges, err := remote.Sync(remote, func() (team.Push, error) { return team.Push{Names: []workspace.Name{"login"}}, nil })
	d.ok(err)
	for _, exchange := range exchanges {
		d.ok(exchange.Err)
	}
	d.ws = d.repo.Workspace("login")
}

func (d *desk) titled(title string) review.Heading {
	d.t.Helper()
	for _, heading := range d.now().Index() {
		if heading.Title() == title {
			return heading
		}
	}
	d.t.Fatalf("no heading is called %q in\n%s", title, d.now().Bytes())
	return review.Heading{}
}

// outline has a line for each heading: its keyword, its place, and who said what.
func outline(ws *review.Workspace) (lines []string) {
	for _, heading := range ws.Headings() {
		var words []string
		for _, part := range append([]review.Heading{heading}, heading.Entries()...) {
			words = append(words, part.Person().Short()+string(part.Writer())+": "+part.Title())
		}
		line := strings.Join(words, " | ")
		for _, at := range heading.Outline().Places {
			line = at.WithSide() + " " + line
		}
		if heading.IsQuestion() || heading.State() == review.Done {
			line = string(heading.State()) + " " + line
		}
		lines = append(lines, line)
	}
	return lines
}

func (d *desk) expect(want ...string) {
	d.t.Helper()
	if got := outline(d.now()); !slices.Equal(got, want) {
		d.t.Fatalf("the workspace has\n%s\nand should have\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func (d *desk) writerSees(text string) bool {
	return strings.Contains(string(d.now().Accepted().Bytes()), text)
}
