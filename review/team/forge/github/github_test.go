package github_test

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"git-ws/review/team/forge"
	"git-ws/review/team/forge/github"
	"git-ws/review/team/forge/githubtest"
)

var (
	base = forge.Branch{Repository: githubtest.Repository, Name: "main", Commit: strings.Repeat("a", 40)}
	head = forge.Branch{Repository: forge.Repository{Owner: "author", Name: "fork"}, Name: "login", Commit: strings.Repeat("b", 40)}
)

func lines(side forge.Side, line, end int) forge.Lines {
	return forge.Lines{Path: "a.go", Side: side, Line: line, EndLine: end}
}

type fixture struct {
	*githubtest.Server
	forge.Forge
	t *testing.T
}

// start has one pull request, as the user "me" sees it.
func start(t *testing.T, fill func(*githubtest.State, *githubtest.Pull)) fixture {
	t.Helper()
	server := githubtest.Start(t)
	server.With(func(s *githubtest.State) { fill(s, s.Open("author", base, head)) })
	return fixture{Server: server, t: t}.as(githubtest.Token("me"))
}

func oneThread(_ *githubtest.State, p *githubtest.Pull) {
	p.Start(p.Review("reviewer", "COMMENTED", "above"), lines(forge.New, 3, 0), "why?")
}

func (f fixture) as(token string) fixture {
	f.Forge = github.New(http.DefaultClient, f.URL, githubtest.Repository, token)
	return f
}

func (f fixture) read() forge.PullRequest {
	f.t.Helper()
	pull, err := f.Read(f.t.Context(), 1, nil)
	must(f.t, err)
	return pull
}

func (f fixture) pending() (count int) {
	f.With(func(s *githubtest.State) {
		for _, r := range s.Pulls[0].Reviews {
			if r.State == githubtest.Pending {
				count++
			}
		}
	})
	return count
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func says(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

// summary has a line for each thread and review.
func summary(pull forge.PullRequest) (got []string) {
	for _, t := range pull.Threads {
		line := fmt.Sprint(t.At)
		for _, c := range t.Comments {
			line += " " + c.Author.Login + ":" + c.Text
		}
		got = append(got, line)
	}
	for _, r := range pull.Reviews {
		got = append(got, fmt.Sprint(r.Verdict, " ", r.Author.Login, ":", r.Text))
	}
	return got
}

func TestEveryKindOfThreadIsRead(t *testing.T) {
	const code = "print(\"\\u001b\") \x1b"
	f := start(t, func(s *githubtest.State, p *githubtest.Pull) {
		r := p.Review("reviewer", "CHANGES_REQUESTED", "above")
		moved := p.Start(r, lines(forge.New, 3, 5), code)
		moved.Moved, moved.Hunk, moved.Resolved = 2, "@@ -1 +1 @@", true
		p.Start(r, lines(forge.Old, 4, 6), "outdated").Outdated = true
		p.Start(r, lines(forge.New, 0, 0), "file")
		p.Start(r, lines(forge.New, 2, 7), "across").StartsOnOtherSide = true
		lost := p.Start(r, lines(forge.New, 8, 0), "lost")
		lost.Commit, lost.Moved = "", 1
		p.Reply(p.Review("", "DISMISSED", ""), lost, "gone")
		mine := p.Review("me", githubtest.Pending, "unsent")
		p.Start(mine, lines(forge.New, 1, 0), "unsent")
		p.Reply(mine, moved, "unsent")
		p.Say("lint[bot]", "on no code")
		p.Head.Commit, s.EmptyPages = strings.Repeat("c", 40), true
	})
	pull := f.read()
	equal(t, summary(pull), []string{
		"{a.go new 3 5} reviewer:" + code, "{a.go old 4 6} reviewer:outdated", "{a.go new 0 0} reviewer:file", "{a.go new 7 0} reviewer:across",
		"{a.go new 9 0} reviewer:lost :gone", "changes requested reviewer:above", "dismissed :",
	})
	first := pull.Threads[0]
	equal(t, []string{first.Commit, first.Hunk, pull.Threads[4].Commit}, []string{head.Commit, "@@ -1 +1 @@", pull.Head.Commit})
	equal(t, []bool{first.Resolved, first.Outdated, pull.Threads[1].Outdated, pull.Open, first.Comments[0].At.IsZero()}, []bool{true, false, true, true, false})
	equal(t, []forge.Account{pull.Viewer, pull.Comments[0].Author}, []forge.Account{{Login: "me", Name: "ME"}, {Login: "lint"}})
	equal(t, pull.Base, base)
	equal(t, pull.Head.Repository, head.Repository)
}

func TestListsArePagedTogether(t *testing.T) {
	f := start(t, func(_ *githubtest.State, p *githubtest.Pull) {
		for i := range 300 {
			r := p.Review("reviewer", "COMMENTED", "")
			thread := p.Start(r, lines(forge.New, i+1, 0), "0")
			for reply := 1; i%100 == 0 && reply <= i+50; reply++ {
				p.Reply(r, thread, fmt.Sprint(reply))
			}
			if i < 101 {
				p.Say("reviewer", "more")
			}
		}
	})
	var told []int
	pull, err := f.Read(t.Context(), 1, func(threads int) { told = append(told, threads) })
	must(t, err)
	equal(t, told, []int{100, 200, 300})
	equal(t, []int{len(pull.Threads), len(pull.Reviews), len(pull.Comments), len(pull.Threads[100].Comments), len(pull.Threads[200].Comments)}, []int{300, 300, 101, 151, 251})
	equal(t, pull.Threads[200].Comments[250].Text, "250")
	equal(t, f.TakeOperations(), []string{"Read", "Read", "Read", "ReadLongThreads", "ReadLongThreads"})
}

func TestFindTellsForksApart(t *testing.T) {
	f := start(t, func(s *githubtest.State, p *githubtest.Pull) {
		p.Closed, s.PageSize = true, 1
		s.Open("", base, forge.Branch{Name: head.Name})
		s.Open("other", base, forge.Branch{Repository: forge.Repository{Owner: "other", Name: "fork"}, Name: head.Name})
		s.Open("author", base, head)
	})
	number, err := f.Find(t.Context(), forge.Repository{Owner: "Author", Name: "fork"}, head.Name)
	must(t, err)
	equal(t, number, 4)
	_, err = f.Find(t.Context(), base.Repository, head.Name)
	says(t, err, "no pull request is open in acme/app for the branch login; open one, or give another's number")
	_, err = f.Read(t.Context(), 9, nil)
	equal(t, errors.Is(err, forge.ErrNoPullRequest), true)
}

func submission(pull forge.PullRequest) forge.Submission {
	return forge.Submission{
		Commit: pull.Head.Commit, Verdict: forge.Approved, Text: "good",
		Threads: []forge.NewThread{{At: lines(forge.Old, 1, 2), Text: "range"}, {At: lines(forge.New, 4, 4), Text: "line"}, {At: lines(forge.New, 0, 0), Text: "file"}},
		Replies: []forge.Reply{{Thread: pull.Threads[0].ID, Text: "because"}},
	}
}

var submitted = []string{
	"{a.go new 3 0} reviewer:why? me:because", "{a.go old 1 2} me:range", "{a.go new 4 0} me:line", "{a.go new 0 0} me:file",
	"commented reviewer:above", "approved me:good",
}

func TestAReviewIsPostedWholeAndOnceWhereverItIsCutOff(t *testing.T) {
	for name, fault := range map[string]githubtest.Interceptor{"before": githubtest.Status(502), "after": githubtest.AfterActing(githubtest.Status(502))} {
		for n := 1; n <= 4; n++ {
			t.Run(fmt.Sprint(name, n), func(t *testing.T) {
				f := start(t, oneThread)
				pull := f.read()
				f.Intercept(githubtest.At(n, fault))
				equal(t, errors.Is(f.Submit(t.Context(), pull, submission(pull)), forge.ErrUnavailable), true)
				if name == "after" && n == 4 {
					says(t, f.Submit(t.Context(), pull, submission(pull)), "another review of yours has just arrived")
				} else {
					equal(t, f.read(), pull)
					must(t, f.Submit(t.Context(), pull, submission(pull)))
				}
				equal(t, summary(f.read()), submitted)
				equal(t, f.pending(), 0)
			})
		}
	}
}

func TestManyRepliesGoInFewRequests(t *testing.T) {
	f := start(t, oneThread)
	pull := f.read()
	must(t, f.Submit(t.Context(), pull, forge.Submission{Replies: slices.Repeat(submission(pull).Replies, 11)}))
	equal(t, f.TakeOperations(), []string{"Read", "Pending", "Begin", "Add", "Add", "Submit"})
	pull = f.read()
	equal(t, len(pull.Threads[0].Comments), 12)
	equal(t, pull.Reviews[1].Text, "")
}

func TestAPersonsPendingReviewIsKept(t *testing.T) {
	for name, begin := range map[string]func(fixture, forge.PullRequest){
		"their own": func(f fixture, _ forge.PullRequest) {
			f.With(func(s *githubtest.State) { s.Pulls[0].Review("me", githubtest.Pending, "") })
		},
		"added to ours": func(f fixture, pull forge.PullRequest) {
			f.Intercept(githubtest.At(4, githubtest.Status(502)))
			says(t, f.Submit(t.Context(), pull, submission(pull)), "502")
			f.With(func(s *githubtest.State) { s.Pulls[0].Start(s.Pulls[0].Reviews[1], lines(forge.New, 9, 0), "typed") })
		},
	} {
		t.Run(name, func(t *testing.T) {
			f := start(t, oneThread)
			pull := f.read()
			begin(f, pull)
			says(t, f.Submit(t.Context(), pull, submission(pull)), "you have begun a review at "+pull.URL)
			equal(t, f.pending(), 1)
		})
	}
}

func TestWhatGitHubDropsIsNotLost(t *testing.T) {
	for dropped, want := range map[string]string{
		"range": "good\n\nOn ` a.go `, lines 1 to 2 before the change:\n\nrange", "file": "good\n\nOn ` a.go `:\n\nfile", "because": "",
	} {
		f := start(t, oneThread)
		f.With(func(s *githubtest.State) { s.Drops = func(text string) bool { return text == dropped } })
		pull := f.read()
		err := f.Submit(t.Context(), pull, submission(pull))
		if want == "" {
			says(t, err, "dropped a reply")
			equal(t, f.read(), pull)
		} else {
			must(t, err)
			equal(t, f.read().Reviews[1].Text, want)
		}
		equal(t, f.pending(), 0)
	}
}

func TestARefusedReviewLeavesNothing(t *testing.T) {
	f := start(t, oneThread).as(githubtest.Token("author"))
	pull := f.read()
	says(t, f.Submit(t.Context(), pull, submission(pull)), "your own pull request")
	equal(t, f.pending(), 0)
	equal(t, errors.Is(f.as(githubtest.ReadOnlyToken("author")).Submit(t.Context(), pull, submission(pull)), forge.ErrNoRights), true)
}

func TestResolving(t *testing.T) {
	f := start(t, oneThread)
	pull := f.read()
	for _, want := range []bool{true, true, false} {
		must(t, f.SetResolved(t.Context(), pull, pull.Threads[0].ID, want))
		equal(t, f.read().Threads[0].Resolved, want)
	}
}

func reply(body string) githubtest.Interceptor {
	return func(e githubtest.Exchange) {
		if _, err := io.WriteString(e.Writer, body); err != nil {
			panic(err)
		}
	}
}

func TestFailuresHaveTheirKind(t *testing.T) {
	const endless = `{"pageInfo": {"hasNextPage": true, "endCursor": "a"}}`
	f := start(t, oneThread)
	for i, c := range []struct {
		fault githubtest.Interceptor
		want  error
	}{
		{githubtest.Status(401), forge.ErrNoToken},
		{githubtest.Status(403), forge.ErrNoRights},
		{githubtest.Status(503), forge.ErrUnavailable},
		{reply(`<html>`), forge.ErrUnavailable},
		{reply(`{}`), forge.ErrUnavailable},
		{reply(`{"errors": [{"message": "Something went wrong while executing your query."}]}`), forge.ErrUnavailable},
		{reply(`{"errors": [{"type": "INSUFFICIENT_SCOPES"}]}`), forge.ErrNoRights},
		{reply(`{"data": {"repository": {"pullRequest": {}}}}`), forge.ErrUnavailable},
		{reply(`{"data": {"repository": {"pullRequest": {"reviewThreads": {}, "reviews": {}, "comments": ` + endless + `}}}}`), forge.ErrUnavailable},
	} {
		f.Intercept(c.fault)
		if _, err := f.Read(t.Context(), 1, nil); !errors.Is(err, c.want) || strings.Contains(err.Error(), "secret") {
			t.Errorf("%d: got %v, want %v", i, err, c.want)
		}
	}
}

func TestRateLimits(t *testing.T) {
	f := start(t, oneThread)
	for _, short := range []githubtest.Interceptor{githubtest.SecondaryLimit(0), githubtest.PrimaryLimit(time.Now())} {
		f.Intercept(githubtest.At(1, short))
		equal(t, len(f.read().Threads), 1)
		equal(t, len(f.TakeOperations()), 2)
	}
	for i, c := range []struct {
		fault    githubtest.Interceptor
		wait     time.Duration
		requests int
	}{
		{githubtest.SecondaryLimit(0), 0, 4},
		{githubtest.SecondaryLimit(600), 10 * time.Minute, 1},
		{githubtest.PrimaryLimit(time.Now().Add(time.Hour)), time.Hour, 1},
		{githubtest.Status(429), time.Minute, 1},
		{func(e githubtest.Exchange) { // A part of it was run, so it is not repeated.
			e.Writer.Header().Set("Retry-After", "0")
			reply(`{"data": {"f0": {}}, "errors": [{"type": "RATE_LIMITED"}]}`)(e)
		}, 0, 1},
	} {
		f.Intercept(c.fault)
		_, err := f.Read(t.Context(), 1, nil)
		if limit, ok := errors.AsType[*forge.RateLimitError](err); !ok || time.Until(limit.Until).Round(time.Minute) != c.wait {
			t.Errorf("%d: got %v, want a wait of %v", i, err, c.wait)
		}
		equal(t, len(f.TakeOperations()), c.requests)
	}
}

// unsent is a transport that only says where a request would have gone.
type unsent struct{}

func (unsent) RoundTrip(r *http.Request) (*http.Response, error) {
	return nil, errors.Join(fmt.Errorf("to %s", r.URL), r.Body.Close())
}

func TestEachSiteHasItsEndpoint(t *testing.T) {
	for site, want := range map[string]string{
		"https://github.com": "https://api.github.com/graphql", "https://a.ghe.com": "https://api.a.ghe.com/graphql",
		"https://git.test:8443/hub": "https://git.test:8443/hub/api/graphql",
	} {
		parsed, err := url.Parse(site)
		must(t, err)
		_, err = github.New(&http.Client{Transport: unsent{}}, parsed, githubtest.Repository, "token").Read(t.Context(), 1, nil)
		says(t, err, "to "+want)
	}
}
