package web

import (
	"bufio"
	"net/http"
	"testing"

	"git-ws/cmd/internal/service"
)

func (s *site) call(message string) *http.Request {
	return s.request(http.MethodPost, "api", []byte(message))
}

const raiseCall = `{"jsonrpc":"2.0","id":1,"method":"raise","params":{"text":"From a script"}}`

func TestTheAPIIsServedBehindTheGuards(t *testing.T) {
	s := newSite(t, service.Web{})
	for _, spoil := range []func(*http.Request){
		func(r *http.Request) { r.URL.Path = "/api" },
		func(r *http.Request) { r.Header.Del("Origin") },
		func(r *http.Request) { r.Header.Set("Origin", "null") },
	} {
		req := s.call(raiseCall)
		spoil(req)
		s.expect(http.StatusForbidden, s.send(req))
	}
	s.expect(http.StatusMethodNotAllowed, s.send(s.request(http.MethodGet, "api", nil)))
	s.expect(http.StatusNoContent, s.send(s.call(`{"jsonrpc":"2.0","method":"list"}`)))
	s.has(s.expect(http.StatusOK, s.send(s.call(`{`))), `"reason":"bad message"`)

	response, err := http.DefaultClient.Do(s.call(`{"jsonrpc":"2.0","id":1,"method":"subscribe"}`))
	s.check(err)
	defer func() { s.check(response.Body.Close()) }()
	stream := bufio.NewReader(response.Body)
	next := func() string {
		line, err := stream.ReadString('\n')
		s.check(err)
		return line
	}
	s.has(next(), `"result"`, `"todo":0`)
	s.has(s.expect(http.StatusOK, s.send(s.call(raiseCall))), `"changed":true`)
	s.has(next(), `"method":"changed"`, `"todo":1`)
}

func TestAReadOnlyPageHasAReadOnlyAPI(t *testing.T) {
	s := newSite(t, service.Web{ReadOnly: true})
	s.ask("Is ten right?", 3)
	s.has(s.expect(http.StatusOK, s.send(s.call(raiseCall))), `"reason":"read only"`)
	listed := s.expect(http.StatusOK, s.send(s.call(`{"jsonrpc":"2.0","id":1,"method":"list"}`)))
	s.has(listed, "Is ten right?")
	s.lacks(listed, "From a script", `"acts"`)
}
