package gitea_test

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"reflect"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	sdk "code.gitea.io/sdk/gitea"

	"git-ws/gitstore/gittest"
	"git-ws/review/team/forge"
	"git-ws/review/team/forge/gitea"
	"git-ws/review/team/forge/giteatest"
)

const file = "日本 語.txt"

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("got  %#v\nwant %#v", got, want)
	}
}

// scene is one pull request, which the subtests take through its life.
type scene struct {
	server           *giteatest.Server
	author, reviewer *giteatest.User
	repo             *gittest.Repo
	pull             giteatest.Pull
}

func (s *scene) with(token string) forge.Forge {
	return gitea.New(http.DefaultClient, s.server.URL, forge.Repository{Owner: s.pull.Owner, Name: s.pull.Name}, token)
}

func (s *scene) read(t *testing.T, user *giteatest.User) forge.PullRequest {
	t.Helper()
	pull, err := s.with(user.Token).Read(t.Context(), 1, nil)
	must(t, err)
	return pull
}

func (s *scene) submit(t *testing.T, user *giteatest.User, review forge.Submission) error {
	t.Helper()
	pull := s.read(t, user)
	review.Commit = pull.Head.Commit
	return s.with(user.Token).Submit(t.Context(), pull, review)
}

func outline(threads []forge.Thread) (rows []string) {
	for _, thread := range threads {
		row := fmt.Sprint(thread.At.Side, " ", thread.At.Line)
		for _, comment := range thread.Comments {
			row += fmt.Sprintf(" | %s: %s", comment.Author.Login, comment.Text)
		}
		rows = append(rows, row)
	}
	return rows
}

func reviewOf(t *testing.T, review forge.Review) int64 {
	t.Helper()
	id, err := strconv.ParseInt(strings.TrimPrefix(string(review.ID), "review-"), 10, 64)
	must(t, err)
	return id
}

func TestAgainstARealGitea(t *testing.T) {
	server := giteatest.Start(t)
	s := &scene{server: server, author: server.SignUp(t, "author"), reviewer: server.SignUp(t, "reviewer"), repo: gittest.New(t)}
	s.repo.Write(file, "a\nb\nc\nd\ne\nf\ng\nh\ni\nj\n")
	s.repo.Commit("Start")
	s.repo.Git("switch", "--quiet", "--create", "topic")
	s.repo.Write(file, "a\nB\nc\nd\ne\nf\ng\nh\ni\nj\n")
	s.repo.Commit("Change b")
	s.repo.Write("gone.txt", "x\n")
	s.repo.Commit("Add a file")
	s.pull = s.author.Publish(t, s.repo, "project", "topic")

	for _, step := range []struct {
		name string
		run  func(*testing.T)
	}{
		{"threads are as the page has them", s.threads},
		{"a reply joins its conversation", s.replies},
		{"also after a force-push", s.forcePush},
		{"pending reviews", s.pending},
		{"verdicts and pages", s.verdicts},
		{"failures", s.failures},
		{"a fork and a deleted user", s.fork},
	} {
		if !t.Run(step.name, step.run) {
			return
		}
	}
}

func (s *scene) threads(t *testing.T) {
	equal(t, len(s.read(t, s.author).Threads), 0)
	s.reviewer.Comment(t, s.pull, giteatest.LineComment{Path: file, Line: 2, Text: "Why?"})
	s.reviewer.Comment(t, s.pull, giteatest.LineComment{Path: file, Line: -2, Text: "Keep"})
	s.reviewer.Comment(t, s.pull, giteatest.LineComment{Path: "gone.txt", Line: 1, Text: "Drop"})
	s.reviewer.Comment(t, s.pull, giteatest.LineComment{Path: file, Line: 6, Text: "Outside"})
	s.server.Admin.Comment(t, s.pull, giteatest.LineComment{Path: file, Line: 2, Text: "Yes, why?"})
	before := s.read(t, s.author)
	s.author.Comment(t, s.pull, giteatest.LineComment{Path: file, Line: 2, Text: "Because", ReplyTo: reviewOf(t, before.Reviews[0])})
	s.author.Resolve(t, s.pull, string(before.Threads[1].Comments[0].ID))

	pull := s.read(t, s.author)
	equal(t, outline(pull.Threads), []string{
		"new 2 | reviewer: Why? | root-of-all: Yes, why? | author: Because",
		"old 2 | reviewer: Keep", "new 1 | reviewer: Drop", "new 6 | reviewer: Outside",
	})
	head := s.repo.Git("rev-parse", "topic")
	for i, last := range []string{"+B", "-b", "+x", ""} {
		thread := pull.Threads[i]
		equal(t, thread.ID, before.Threads[i].ID)
		equal(t, thread.Commit, head)
		equal(t, thread.Resolved, i == 1)
		equal(t, thread.Hunk[strings.LastIndex(thread.Hunk, "\n")+1:], last)
	}
	equal(t, pull.Threads[0].At.Path, file)
	equal(t, pull.Head, forge.Branch{Repository: forge.Repository{Owner: "author", Name: "project"}, Name: "topic", Commit: head})
	equal(t, pull.Base.Commit, s.repo.Git("rev-parse", "main"))
	equal(t, pull.Viewer.Login, "author")
}

func (s *scene) replies(t *testing.T) {
	before := s.read(t, s.author)
	threads := before.Threads
	must(t, s.submit(t, s.author, forge.Submission{
		Verdict: forge.Commented,
		Replies: []forge.Reply{{Thread: threads[0].ID, Text: "Fixed"}, {Thread: threads[1].ID, Text: "No"}},
		Threads: []forge.NewThread{{At: forge.Lines{Path: file, Side: forge.New, Line: 4}, Text: "New"}},
	}))
	pull := s.read(t, s.author)
	equal(t, outline(pull.Threads), []string{
		"new 2 | reviewer: Why? | root-of-all: Yes, why? | author: Because | author: Fixed",
		"old 2 | reviewer: Keep | author: No", "new 1 | reviewer: Drop", "new 6 | reviewer: Outside",
		"new 4 | author: New",
	})
	equal(t, pull.Threads[1].Resolved, true)
	equal(t, s.reviewer.Conversations(t, s.pull.Path()+"/files"), [][]string{
		{"Drop"},
		{"Keep", "In reply to this comment: No"},
		{"Why?", "Yes, why?", "Because", "In reply to this comment: Fixed"},
		{"New"},
	})
	late := s.with(s.author.Token).Submit(t.Context(), before, forge.Submission{Verdict: forge.Commented, Text: "From a second clone"})
	equal(t, strings.Contains(fmt.Sprint(late), "another review of yours"), true)
	s.reviewer.Conversations(t, strings.TrimPrefix(pull.FilesURL, s.server.URL.String())+pull.Head.Commit) // It fails on a 404.
}

func (s *scene) forcePush(t *testing.T) {
	old := s.repo.Git("rev-parse", "topic")
	s.repo.Git("reset", "--quiet", "--hard", "main")
	s.repo.Write(file, "a\nnew\nB\nc\nd\ne\nf\ng\nh\ni\nj\n")
	head := s.repo.Commit("Change b again")
	s.author.Update(t, s.repo, s.pull, "topic")
	s.reviewer.Comment(t, s.pull, giteatest.LineComment{Path: file, Line: 2, Text: "Other code"})
	threads := s.read(t, s.author).Threads
	must(t, s.submit(t, s.author, forge.Submission{
		Verdict: forge.Commented,
		Replies: []forge.Reply{{Thread: threads[0].ID, Text: "Moved"}, {Thread: threads[2].ID, Text: "Dropped"}},
	}))
	threads = s.read(t, s.author).Threads
	rows := outline(threads)
	equal(t, rows[0], "new 2 | reviewer: Why? | root-of-all: Yes, why? | author: Because | author: Fixed | author: Moved")
	equal(t, rows[2], "new 1 | reviewer: Drop | author: Dropped")
	equal(t, rows[5:], []string{"new 2 | reviewer: Other code"})
	equal(t, []string{threads[0].Commit, threads[5].Commit}, []string{old, head})
	equal(t, s.reviewer.Conversations(t, s.pull.Path()+"/files?show-outdated=true")[1], []string{
		"Why?", "Yes, why?", "Because", "In reply to this comment: Fixed", "Other code", "In reply to this comment: Moved",
	})
}

func (s *scene) pending(t *testing.T) {
	admin := s.server.Admin
	count := len(s.read(t, admin).Threads)
	s.reviewer.Comment(t, s.pull, giteatest.LineComment{Path: file, Line: 1, Text: "Draft", Pending: true})
	review := forge.Submission{Verdict: forge.Commented, Threads: []forge.NewThread{{At: forge.Lines{Path: file, Side: forge.New, Line: 3}, Text: "Once"}}}
	if err := s.submit(t, s.reviewer, review); err == nil || !strings.Contains(err.Error(), "you have begun a review") {
		t.Fatal("a person's pending review gives", err)
	}

	// Gitea stores the first comment, and fails to blame the second.
	broken := review
	broken.Threads = []forge.NewThread{review.Threads[0], {At: forge.Lines{Path: "../outside", Side: forge.New, Line: 1}, Text: "Never"}}
	if err := s.submit(t, admin, broken); !errors.Is(err, forge.ErrUnavailable) {
		t.Fatal("a review that fails half-way gives", err)
	}
	equal(t, strings.Count(fmt.Sprint(admin.Conversations(t, s.pull.Path()+"/files")), "Once"), 1)
	equal(t, len(s.read(t, admin).Threads), count)
	must(t, s.submit(t, admin, review))
	equal(t, outline(s.read(t, admin).Threads[count:]), []string{"new 3 | root-of-all: Once"})
	equal(t, strings.Count(fmt.Sprint(s.reviewer.Conversations(t, s.pull.Path()+"/files")), "Draft"), 1)
}

// verdicts reads past a page that the reviewer's pending review has made short.
func (s *scene) verdicts(t *testing.T) {
	admin := s.server.Admin
	count := len(s.read(t, s.author).Reviews)
	must(t, s.submit(t, admin, forge.Submission{Verdict: forge.Approved}))
	must(t, s.submit(t, admin, forge.Submission{Verdict: forge.ChangesRequested, Text: "Not yet"}))
	must(t, s.submit(t, admin, forge.Submission{Verdict: forge.Commented, Text: "Words"}))
	if err := s.submit(t, s.author, forge.Submission{Verdict: forge.Approved}); err == nil || !strings.Contains(err.Error(), "your own pull") {
		t.Fatal("approving one's own gives", err)
	}
	for i := range giteatest.PageSize + 1 {
		_, _, err := s.reviewer.API.CreateIssueComment(s.pull.Owner, s.pull.Name, 1, sdk.CreateIssueCommentOption{Body: strconv.Itoa(i)})
		must(t, err)
	}
	pull := s.read(t, s.author)
	var got []string
	for _, review := range pull.Reviews[count:] {
		got = append(got, fmt.Sprint(review.Verdict, ": ", review.Text))
	}
	for _, comment := range pull.Comments {
		got = append(got, comment.Text)
	}
	equal(t, got, []string{"dismissed: ", "changes requested: Not yet", "commented: Words", "0", "1", "2", "3"})
}

func (s *scene) failures(t *testing.T) {
	fails := func(token string, number forge.Number, want error) {
		t.Helper()
		if _, err := s.with(token).Read(t.Context(), number, nil); !errors.Is(err, want) || token != "" && strings.Contains(err.Error(), token) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
	fails("", 1, forge.ErrNoToken)
	fails(strings.Repeat("f", 40), 1, forge.ErrNoToken)
	fails(s.author.NewToken(t, "read:user"), 1, forge.ErrNoRights)
	fails(s.author.Token, 99, forge.ErrNoPullRequest)
	reader := s.with(s.author.NewToken(t, "read:user", "read:issue", "read:repository"))
	pull, err := reader.Read(t.Context(), 1, nil)
	must(t, err)
	if err := reader.Submit(t.Context(), pull, forge.Submission{Verdict: forge.Commented, Text: "x"}); !errors.Is(err, forge.ErrNoRights) {
		t.Error("a token that only reads gives", err)
	}

	// A failure of any one request fails the reading, which would otherwise pass for a deletion.
	var left atomic.Int64
	replies := map[string]*httptest.ResponseRecorder{}
	s.server.Intercept(t, func(w http.ResponseWriter, r *http.Request, gitea http.Handler) {
		if left.Add(-1) == 0 {
			http.Error(w, "<html>", http.StatusBadGateway)
			return
		}
		if replies[r.RequestURI] == nil {
			replies[r.RequestURI] = httptest.NewRecorder()
			gitea.ServeHTTP(replies[r.RequestURI], r)
		}
		w.Header().Set("X-Total-Count", replies[r.RequestURI].Header().Get("X-Total-Count"))
		fmt.Fprint(w, replies[r.RequestURI].Body)
	})
	s.read(t, s.author)
	for request := range -left.Load() {
		left.Store(request + 1)
		fails(s.author.Token, 1, forge.ErrUnavailable)
	}
	s.server.Intercept(t, func(w http.ResponseWriter, _ *http.Request, _ http.Handler) { fmt.Fprint(w, "<html>Sign in") })
	fails(s.author.Token, 1, forge.ErrUnavailable)

	until := time.Date(2100, 1, 2, 3, 4, 5, 0, time.UTC)
	s.server.Intercept(t, func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
		w.Header().Set("Retry-After", until.Format(http.TimeFormat))
		w.WriteHeader(http.StatusTooManyRequests)
	})
	_, err = s.with(s.author.Token).Read(t.Context(), 1, nil)
	if limit, ok := errors.AsType[*forge.RateLimitError](err); !ok || !limit.Until.Equal(until) {
		t.Error("a rate limit gives", err)
	}
}

func (s *scene) fork(t *testing.T) {
	guest := s.server.SignUp(t, "guest")
	_, _, err := guest.API.CreateFork(s.pull.Owner, s.pull.Name, sdk.CreateForkOption{})
	must(t, err)
	_, _, err = guest.API.CreatePullRequest(s.pull.Owner, s.pull.Name, sdk.CreatePullRequestOption{Base: "main", Head: "guest:topic", Title: "From a fork"})
	must(t, err)
	guest.Comment(t, giteatest.Pull{Owner: s.pull.Owner, Name: s.pull.Name, Number: 2}, giteatest.LineComment{Path: file, Line: 2, Text: "Mine"})
	client := s.with(s.author.Token)
	for owner, want := range map[string]forge.Number{"Author": 1, "guest": 2} {
		number, err := client.Find(t.Context(), forge.Repository{Owner: owner, Name: "project"}, "topic")
		must(t, err)
		equal(t, number, want)
	}
	_, err = client.Find(t.Context(), forge.Repository{Owner: "guest", Name: "project"}, "main")
	equal(t, errors.Is(err, forge.ErrNoPullRequest), true)

	_, err = guest.API.DeleteRepo("guest", "project")
	must(t, err)
	_, err = s.server.Admin.API.AdminDeleteUser("guest")
	must(t, err)
	pull, err := client.Read(t.Context(), 2, nil)
	must(t, err)
	equal(t, outline(pull.Threads), []string{"new 2 | : Mine"})
	equal(t, pull.Author, forge.Account{})
	equal(t, pull.Head, forge.Branch{Name: "topic", Commit: s.repo.Git("rev-parse", "topic")})
}
