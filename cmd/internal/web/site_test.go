package web

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"html"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"

	"git-ws/cmd/internal/service"
	"git-ws/gitstore/gittest"
	"git-ws/review"
	"git-ws/review/action"
	"git-ws/review/place"
	"git-ws/review/workspace"
	"git-ws/review/writers"
)

// site is a server on a real repository, whose branch changes line 3 of login.go.
type site struct {
	*testing.T
	git  *gittest.Repo
	ws   *workspace.Workspace
	base *url.URL
}

func newSite(t *testing.T, opts service.Web) *site {
	git := gittest.New(t)
	git.Write("login.go", "package login\n\nconst limit = 5\n"+strings.Repeat("\n", 20)+"const far = 1\n")
	git.Commit("Start")
	git.Git("switch", "--quiet", "--create", "change")
	git.Write("login.go", strings.Replace(git.Read("login.go"), "5", "10", 1))
	git.Write("other.go", "package login\n")
	git.Commit("Change")

	s := &site{T: t, git: git, ws: workspaceIn(t, git)}
	ctx, stop := context.WithCancel(context.Background())
	printed, out := io.Pipe()
	opts.Repo, opts.Out, opts.Log = s.ws.Repo(), out, t.Output()
	ended := make(chan error, 1)
	go func() {
		err := Serve(ctx, opts)
		out.CloseWithError(err)
		ended <- err
	}()
	t.Cleanup(func() { stop(); s.check(<-ended) })
	address, err := bufio.NewReader(printed).ReadString('\n')
	s.check(err)
	s.base, err = url.Parse(strings.TrimSpace(address))
	s.check(err)
	return s
}

func workspaceIn(t *testing.T, git *gittest.Repo) *workspace.Workspace {
	s := &site{T: t}
	repo, err := workspace.Open(git.Dir)
	s.check(err)
	t.Cleanup(func() { s.check(repo.Close()) })
	ws, err := repo.Ensure("login")
	s.check(err)
	return ws
}

func (s *site) check(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *site) write(draft writers.Draft) review.ID {
	s.Helper()
	draft.Note = []string{"why :: it matters"}
	reply, err := writers.Named(s.ws, "claude").Ask(draft, "")
	s.check(err)
	return reply.ID
}

func (s *site) ask(label string, line int) review.ID {
	s.Helper()
	return s.write(writers.Draft{Label: label, Revspec: "main...HEAD", Places: []place.Request{{File: "login.go", Line: line}}})
}

func (s *site) tell(label string) review.ID {
	s.Helper()
	reply, err := writers.Named(s.ws, "claude").Tell(writers.Draft{Label: label}, "")
	s.check(err)
	return reply.ID
}

func (s *site) snapshot() *workspace.Snapshot {
	s.Helper()
	snapshot, err := s.ws.Read()
	s.check(err)
	return snapshot
}

func (s *site) heading(id review.ID) review.Heading {
	s.Helper()
	heading, err := s.snapshot().Find(id)
	s.check(err)
	return heading
}

// answered is a whole response.
type answered struct {
	status int
	header http.Header
	body   string
}

// request is one as the page makes it.
func (s *site) request(method, route string, body []byte) *http.Request {
	s.Helper()
	ctx, cancel := context.WithTimeout(s.Context(), time.Minute)
	s.Cleanup(cancel)
	req, err := http.NewRequestWithContext(ctx, method, s.base.String()+route, bytes.NewReader(body))
	s.check(err)
	if method == http.MethodPost {
		req.Header.Set("Origin", "http://"+s.base.Host)
	}
	return req
}

func (s *site) send(req *http.Request) answered {
	s.Helper()
	response, err := http.DefaultClient.Do(req)
	s.check(err)
	defer func() { s.check(response.Body.Close()) }()
	body, err := io.ReadAll(response.Body)
	s.check(err)
	return answered{response.StatusCode, response.Header, string(body)}
}

func (s *site) get(route string) string {
	s.Helper()
	return s.expect(http.StatusOK, s.send(s.request(http.MethodGet, route, nil)))
}

// post sends a request from a page whose cursor is on the request's heading.
func (s *site) post(req action.Request) answered {
	s.Helper()
	return s.postTo("act?id="+string(req.ID), req)
}

func (s *site) postTo(route string, value any) answered {
	s.Helper()
	body, err := json.Marshal(value)
	s.check(err)
	return s.send(s.request(http.MethodPost, route, body))
}

func (s *site) expect(status int, got answered) string {
	s.Helper()
	if got.status != status {
		s.Fatalf("status %d, want %d: %s", got.status, status, got.body)
	}
	return got.body
}

// button returns the request of the last button with a label, as the server drew it.
func (s *site) button(route, label string) action.Request {
	s.Helper()
	page := s.get(route)
	found := regexp.MustCompile(`data-offer="([^"]*)"[^>]*>`+regexp.QuoteMeta(label)+`<`).FindAllStringSubmatch(page, -1)
	if found == nil {
		s.Fatalf("no button %q in:\n%s", label, page)
	}
	var drawn button
	s.check(json.Unmarshal([]byte(html.UnescapeString(found[len(found)-1][1])), &drawn))
	return drawn.Request
}

// press sends a button's request, with a text if one is given, and returns the receipt.
func (s *site) press(route, label string, text ...string) (taken receipt) {
	s.Helper()
	req := s.button(route, label)
	if text != nil {
		req.Text = text[0]
	}
	s.check(json.Unmarshal([]byte(s.expect(http.StatusOK, s.post(req))), &taken))
	return taken
}

func threadOf(id review.ID) string { return "thread?id=" + string(id) }

func (s *site) has(text string, parts ...string) {
	s.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			s.Errorf("%q is not in:\n%s", part, text)
		}
	}
}

func (s *site) lacks(text string, parts ...string) {
	s.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			s.Errorf("%q is in:\n%s", part, text)
		}
	}
}
