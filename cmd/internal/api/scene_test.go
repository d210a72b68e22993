package api_test

import (
	"encoding/json"
	"slices"
	"testing"

	"git-ws/cmd/internal/api"
	"git-ws/cmd/internal/api/apitest"
	"git-ws/cmd/internal/bintest"
	"git-ws/gitstore/gittest"
	"git-ws/review"
)

func TestMain(m *testing.M) { bintest.MainIsolated(m) }

type params = apitest.Params

const (
	codeBefore = "package login\n\nconst limit = 5\n"
	codeAfter  = "package login\n\nconst limit = 10\n"
)

// scene is a server in a repository with one uncommitted line, and a question on that.
type scene struct {
	*testing.T
	*apitest.Client
	repo *gittest.Repo
	id   review.ID
}

func newRepo(t *testing.T) *scene {
	t.Parallel()
	s := &scene{T: t, repo: gittest.New(t)}
	s.repo.Write("login.go", codeBefore)
	s.repo.Commit("Start")
	s.repo.Write("login.go", codeAfter)
	s.repo.Git("ws", "new")
	s.id = s.ask("Is ten right?")
	return s
}

func newScene(t *testing.T, flags ...string) *scene {
	s := newRepo(t)
	s.Client = apitest.Start(t, s.repo.Dir, nil, flags...)
	return s
}

func (s *scene) ask(label string, flags ...string) review.ID {
	s.Helper()
	var asked struct{ ID review.ID }
	s.decode(s.repo.Git(append([]string{"ws", "ask", label, "--note", "why :: it changed", "--at", "login.go:3", "--rev", "HEAD", "--json"}, flags...)...), &asked)
	return asked.ID
}

func (s *scene) decode(text string, into any) {
	s.Helper()
	if err := json.Unmarshal([]byte(text), into); err != nil {
		s.Fatalf("%v in %.300s", err, text)
	}
}

func call[Result any](s *scene, method string, params any) Result {
	s.Helper()
	return apitest.Call[Result](s.Client, method, params)
}

func (s *scene) show() api.Heading {
	s.Helper()
	return call[api.Heading](s, "show", params{"id": s.id})
}

func (s *scene) offered(acts []api.Act, label string) api.Act {
	s.Helper()
	i := slices.IndexFunc(acts, func(act api.Act) bool { return act.Label == label })
	if i < 0 {
		s.Fatalf("no act %q in %+v", label, acts)
	}
	return acts[i]
}

func (s *scene) refused(reason review.Reason, method string, params any) {
	s.Helper()
	if answer := s.Answer(s.Send(method, params)); answer.Error == nil || answer.Error.Data.Reason != reason {
		s.Errorf("%s %v gave %s, %+v; want %q", method, params, answer.Result, answer.Error, reason)
	}
}

func (s *scene) changed(matches func(api.State) bool) api.State {
	s.Helper()
	return s.Await(func(m apitest.Message) bool { return m.Method == "changed" && matches(m.State) }).State
}

func same[T comparable](s *scene, got, want T) {
	s.Helper()
	if got != want {
		s.Errorf("got %#v, want %#v", got, want)
	}
}
