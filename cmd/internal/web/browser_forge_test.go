//go:build unix

package web_test

import (
	"net/http"
	"os"
	"os/exec"
	"strings"

	"git-ws/review/team/forge"
	"git-ws/review/team/forge/githubtest"
)

func (s *browsing) answeringAPullRequest() {
	hub := githubtest.Start(s.t)
	s.repo.Git("remote", "add", "origin", hub.CloneURL())
	pull := hub.Publish(s.repo, "grace", githubtest.Repository)
	hub.With(func(*githubtest.State) {
		pull.Start(pull.Review("grace", "COMMENTED", ""), forge.Lines{Path: "login.go", Side: forge.New, Line: 10}, "Is <b>this</b> right?")
	})
	serve := func(flags ...string) {
		server := exec.Command("git-ws", append([]string{"web"}, flags...)...)
		server.Env = append(os.Environ(), "GH_ENTERPRISE_TOKEN="+githubtest.Token("reader"), "no_proxy=127.0.0.1")
		s.serve(server)
	}
	serve()
	s.acting(func() { s.press("(") })
	s.click("#rows .title", "Is <b>this</b> right?")
	s.see(".frame", "(@grace)")
	s.until(`$("#shown[aria-busy=false] .under a")?.href.startsWith(a)`, pull.URL())
	s.acting(func() { s.click(".frame [data-action=assign]", "Turn into work") })
	s.acting(func() { s.press("rOnly for the writer.\r") })
	s.acting(func() { s.press("rIt is <right>.\r") })
	s.see("#shown[aria-busy=false] .entry:last-child", "It is")
	s.acting(func() { s.click(".entry:last-child button", "Pick to post") })
	s.see(".entry:last-child .mark", "to post")

	s.click("#header [data-do=pr-push]", "Post 1")
	s.see("#posting pre", "right")
	s.repo.Git("ws", "note", "Written after the preview.")
	s.click("#posting [data-post]", "Post and approve")
	s.see("#posting [role=alert]", "changed since the preview")
	s.logged("409")
	s.see("#posting pre", "Written after the preview.")
	s.click("#posting [data-post]", "Post and approve")
	s.see("#said", "Posted 2 comments, approved")
	hub.With(func(*githubtest.State) {
		if all := strings.Join(pull.Published(), "\n"); strings.Count(all, "It is") != 1 || strings.Contains(all, "Only for the writer.") {
			s.t.Errorf("the pull request has:\n%s", all)
		}
	})

	serve("--read-only")
	s.see("#header", "Pull request #1")
	s.lacks("[data-do^=pr-]")
	base, _, _ := strings.Cut(s.address, "?")
	request, err := http.NewRequestWithContext(s.t.Context(), http.MethodGet, base+"posting", nil)
	s.check(err)
	response, err := http.DefaultClient.Do(request)
	s.check(err)
	s.check(response.Body.Close())
	if response.StatusCode != http.StatusNotFound {
		s.t.Errorf("a read-only server answers a preview with %s", response.Status)
	}
}
