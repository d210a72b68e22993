// Package githubtest stands in for GitHub Enterprise on loopback. It keeps state, fails on request,
// and checks each query and reply against GitHub's published schema. Its behaviour follows GitHub's
// documents, and was not compared with GitHub itself.
package githubtest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/cgi" //nolint:gosec // It runs git on loopback, for tests.
	"net/http/httptest"
	"net/url"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/parser"

	"git-ws/review/team/forge"
)

// Repository is the server's only one.
var Repository = forge.Repository{Owner: "acme", Name: "app"}

// Server is a running one.
type Server struct {
	URL *url.URL

	tb     testing.TB
	schema *ast.Schema
	// gitRoot has the repository at OWNER/NAME.git, for anybody to fetch.
	gitRoot string

	mu         sync.Mutex
	state      State
	operations []string
	intercept  Interceptor
}

// Start runs a server until the test ends. A query or reply that breaks the schema fails the test.
func Start(tb testing.TB) *Server {
	tb.Helper()
	s := &Server{tb: tb, gitRoot: tb.TempDir(), state: State{PageSize: 100}}
	var err error
	s.schema, err = published()
	s.check(err)
	running := httptest.NewUnstartedServer(http.HandlerFunc(s.route))
	s.URL = &url.URL{Scheme: "http", Host: running.Listener.Addr().String()}
	s.state.site = s.URL
	running.Start()
	tb.Cleanup(func() {
		running.CloseClientConnections()
		running.Close()
	})
	return s
}

// Token is one with all rights for any login.
func Token(login string) string { return "ghp_w0secret0" + login }

// ReadOnlyToken is one that may change nothing.
func ReadOnlyToken(login string) string { return "ghp_r0secret0" + login }

// With lets a test read and change what the server holds.
func (s *Server) With(use func(*State)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	use(&s.state)
}

// TakeOperations returns the names of the requests to the API since it was last called.
func (s *Server) TakeOperations() (names []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	names, s.operations = s.operations, nil
	return names
}

func (s *Server) route(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("X-GitHub-Enterprise-Version", "3.19.0")
	switch {
	case r.URL.Path == "/api/graphql" && r.Method == http.MethodPost:
		s.serveAPI(w, r)
	case strings.Contains(r.URL.Path, ".git/"):
		git, err := exec.LookPath("git")
		s.check(err)
		backend := cgi.Handler{Path: git, Args: []string{"http-backend"}, Env: []string{"GIT_PROJECT_ROOT=" + s.gitRoot, "GIT_HTTP_EXPORT_ALL=1"}}
		backend.ServeHTTP(w, r)
	default:
		http.NotFound(w, r)
	}
}

func (s *Server) check(err error) {
	if err != nil {
		s.tb.Errorf("githubtest: %v", err)
	}
}

func (s *Server) serveAPI(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil { // The client was killed.
		return
	}
	var request struct {
		Query     string
		Variables arguments
	}
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.UseNumber()
	s.check(decoder.Decode(&request))
	document, err := parser.ParseQuery(&ast.Source{Input: request.Query})
	if err == nil {
		err = validate(s.schema, document, request.Variables)
	}
	if err != nil {
		s.check(fmt.Errorf("%w, in\n%s", err, request.Query))
		Status(http.StatusBadRequest)(Exchange{Writer: w, Request: r})
		return
	}
	operation := document.Operations[0]
	s.mu.Lock()
	s.operations = append(s.operations, operation.Name)
	intercept := s.intercept
	s.mu.Unlock()
	exchange := Exchange{Writer: w, Request: r, Operation: operation.Name, Answer: func(w http.ResponseWriter) {
		s.answer(w, r, operation, request.Variables)
	}}
	if intercept == nil {
		exchange.Answer(w)
		return
	}
	intercept(exchange)
}

func (s *Server) answer(w http.ResponseWriter, r *http.Request, operation *ast.OperationDefinition, given arguments) {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	login, writes := strings.CutPrefix(token, Token(""))
	if !writes {
		login = strings.TrimPrefix(token, ReadOnlyToken(""))
	}
	if login == token || !slices.Contains([]string{"token", "bearer"}, strings.ToLower(scheme)) {
		writeJSON(w, http.StatusUnauthorized, object{"message": "Bad credentials"})
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	v := view{State: &s.state, viewer: login, writes: writes}
	root := v.query()
	if operation.Operation == ast.Mutation {
		root = v.mutation()
	}
	run := execution{schema: s.schema, variables: given}
	reply := object{"data": run.selection(root, operation.SelectionSet, nil)}
	if len(run.refusals) > 0 {
		reply["errors"] = run.refusals
	}
	s.check(run.broken)
	writeJSON(w, http.StatusOK, reply)
}

func writeJSON(w http.ResponseWriter, status int, reply object) {
	w.Header().Set("Content-Type", "application/json; charset=utf-8")
	w.WriteHeader(status)
	if err := json.NewEncoder(w).Encode(reply); err != nil {
		panic(http.ErrAbortHandler)
	}
}
