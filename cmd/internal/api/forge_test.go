package api_test

import (
	"strings"
	"testing"

	"git-ws/cmd/internal/api"
	"git-ws/cmd/internal/api/apitest"
	"git-ws/review"
	"git-ws/review/team/forge"
	"git-ws/review/team/forge/githubtest"
)

func TestAClientPullsAPullRequestAndPostsOnlyItsPreview(t *testing.T) {
	s, hub := newRepo(t), githubtest.Start(t)
	s.repo.Git("switch", "--quiet", "--create", "limit")
	s.repo.Commit("Raise the limit")
	s.repo.Git("ws", "new", "limit")
	s.repo.Git("remote", "add", "origin", hub.CloneURL())
	pull := hub.Publish(s.repo, "author", githubtest.Repository)
	hub.With(func(*githubtest.State) {
		pull.Start(pull.Review("author", "COMMENTED", ""), forge.Lines{Path: "login.go", Side: forge.New, Line: 3}, "Why ten?")
	})
	published := func() (all string) {
		hub.With(func(*githubtest.State) { all = strings.Join(pull.Published(), "\n") })
		return all
	}
	s.Client = apitest.Start(t, s.repo.Dir, []string{"GH_ENTERPRISE_TOKEN=" + githubtest.Token("reader"), "no_proxy=127.0.0.1"})

	call[any](s, "pr-pull", nil)
	var listed struct{ Headings []struct{ ID string } }
	s.decode(s.repo.Git("ws", "list", "--json"), &listed)
	s.repo.Git("ws", "answer", listed.Headings[0].ID, "Five locked people out.")
	stale := s.offered(call[api.Posting](s, "pr-preview", nil).Acts, "Post")
	s.repo.Git("ws", "note", "Written after the preview.")
	if refused := s.Answer(s.Send(string(stale.Name), stale.Params)).Error; refused == nil || string(refused.Data.Reason) != string(review.Unseen) {
		t.Fatalf("a stale preview gives %+v", refused)
	}

	preview := call[api.Posting](s, "pr-preview", nil)
	if len(preview.Parts) != 2 || preview.As != "reader" || preview.URL != pull.URL() {
		t.Fatalf("the preview is %+v", preview)
	}
	approve := s.offered(preview.Acts, "Post and approve")
	call[any](s, string(approve.Name), approve.Params)
	for _, part := range preview.Parts {
		if strings.Count(published(), part.Text) != 1 {
			t.Errorf("%q is not there once:\n%s", part.Text, published())
		}
	}
	if left := call[api.Posting](s, "pr-preview", nil); len(left.Parts) != 0 || len(left.Acts) != 1 {
		t.Errorf("more than a request for changes is left: %+v", left)
	}
}
