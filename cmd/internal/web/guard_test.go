package web

import (
	"io"
	"net/http"
	"strconv"
	"strings"
	"testing"

	"git-ws/cmd/internal/service"
	"git-ws/review"
	"git-ws/review/action"
)

func TestEveryRouteNeedsTheToken(t *testing.T) {
	s := newSite(t, service.Web{})
	if s.base.Hostname() != "127.0.0.1" {
		t.Errorf("it serves %s", s.base)
	}
	token := strings.Trim(s.base.Path, "/")
	for _, route := range []string{"", "events", "search", "thread", "diff", "files", "move", "history", "fields", "table", "board", "values", "regroup", "picture", "clean", "walk", "drafts", "subject", "act", "static/main.js", "static/page.css"} {
		for _, prefix := range []string{"/", "/" + token[1:] + "/", "/" + token + "x/"} {
			req := s.request(http.MethodGet, route, nil)
			if route == "act" {
				req = s.request(http.MethodPost, route, []byte(`{"name": "goal", "seen": "any", "text": "x"}`))
			}
			req.URL.Path = prefix + route
			s.lacks(s.expect(http.StatusForbidden, s.send(req)), token)
		}
	}
	req := s.request(http.MethodGet, "", nil)
	req.URL.Path = "/" + token
	s.has(s.expect(http.StatusOK, s.send(req)), "<h1>login</h1>")
}

func TestOnlyItsOwnHostAndOriginAreServed(t *testing.T) {
	s := newSite(t, service.Web{})
	own, named := s.base.Host, "localhost:"+s.base.Port()
	for i, test := range []struct {
		host, origin string
		read, write  bool
	}{
		{own, "http://" + own, true, true},
		{named, "http://" + named, true, true},
		{own, "", true, false},
		{own, "null", false, false},
		{own, "http://example.org", false, false},
		{own, "http://127.0.0.1:1", false, false},
		{"example.org:" + s.base.Port(), "http://example.org:" + s.base.Port(), false, false},
		{"127.0.0.1", "", false, false},
	} {
		served := func(req *http.Request) bool {
			req.Host = test.host
			req.Header.Set("Origin", test.origin)
			return s.send(req).status == http.StatusOK
		}
		goal := strconv.Itoa(i)
		read, write := served(s.request(http.MethodGet, "", nil)), served(s.request(http.MethodPost, "act", []byte(`{"name": "goal", "seen": "any", "text": "`+goal+`"}`)))
		if read != test.read || write != test.write || (s.snapshot().Goal() == goal) != test.write {
			t.Errorf("%+v: read %t, write %t, goal %q", test, read, write, s.snapshot().Goal())
		}
	}
}

func TestResponsesCarryThePolicies(t *testing.T) {
	s := newSite(t, service.Web{})
	for _, route := range []string{"", "thread", "static/main.js", "static/page.css", "missing"} {
		header := s.send(s.request(http.MethodGet, route, nil)).header
		s.has(header.Get("Content-Security-Policy"), "default-src 'none'", "script-src 'self';", "frame-ancestors 'none'")
		s.lacks(header.Get("Content-Security-Policy"), "unsafe")
		s.has(header.Get("Referrer-Policy"), "no-referrer")
		s.has(header.Get("X-Content-Type-Options"), "nosniff")
	}
}

func TestReadOnlyServesNoActs(t *testing.T) {
	s := newSite(t, service.Web{ReadOnly: true})
	id := s.ask("Is ten right?", 3)
	before := s.snapshot().Commit
	s.expect(http.StatusNotFound, s.post(action.Request{Name: action.Yes, ID: id, Seen: action.Unseen()}))
	s.expect(http.StatusNotFound, s.postTo("drafts", draftToKeep{}))
	for _, route := range []string{"", threadOf(id), "diff?id=" + string(id), "history?id=" + string(id)} {
		page := s.get(route)
		s.has(page, "Is ten right?")
		s.lacks(page, "data-offer", `id="composer"`)
	}
	if s.snapshot().Commit != before {
		t.Error("the workspace changed")
	}
}

func TestRequestsAreBounded(t *testing.T) {
	s := newSite(t, service.Web{})
	s.expect(http.StatusOK, s.post(action.Request{Name: action.Raise, Text: "Long\n" + strings.Repeat("<", review.MaxTextSize-5)}))
	s.expect(http.StatusUnprocessableEntity, s.post(action.Request{Name: action.Raise, Text: strings.Repeat("x", review.MaxTextSize+1)}))
	s.expect(http.StatusRequestEntityTooLarge, s.post(action.Request{Name: action.Raise, Text: strings.Repeat("x", maxRequestSize)}))
	for _, body := range []string{"", "[]", `{"name": "ask"}`, `{"name": "goal", "txet": "x"}`} {
		s.expect(http.StatusBadRequest, s.send(s.request(http.MethodPost, "act", []byte(body))))
	}
}

func TestATakenPortIsExplained(t *testing.T) {
	s := newSite(t, service.Web{})
	port, err := strconv.Atoi(s.base.Port())
	s.check(err)
	err = Serve(t.Context(), service.Web{Repo: s.ws.Repo(), Port: port, Out: io.Discard})
	if err == nil || !strings.Contains(err.Error(), "--port") {
		t.Errorf("got %v", err)
	}
}
