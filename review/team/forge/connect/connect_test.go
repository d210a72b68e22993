//go:build unix

package connect

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"git-ws/gitstore"
	"git-ws/gitstore/gittest"
	"git-ws/review/team/forge"
)

func TestMain(m *testing.M) { gittest.Main(m) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// cloneWith has settings such as "remote.origin.url=URL", no token in its environment, and a gh that has a login for one host.
func cloneWith(t *testing.T, settings ...string) *gitstore.Repo {
	t.Helper()
	for _, name := range []string{"GH_TOKEN", "GITHUB_TOKEN", "GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN", "GITEA_TOKEN", "FORGEJO_TOKEN"} {
		t.Setenv(name, "")
	}
	t.Setenv("PATH", filepath.Dir(script(t, "gh", `[ "$*" = "auth token --hostname=gh.test" ] && echo from-gh`))+":"+os.Getenv("PATH"))
	repo := gittest.New(t)
	for _, setting := range settings {
		key, value, _ := strings.Cut(setting, "=")
		repo.Git("config", key, value)
	}
	git := must(gitstore.Open(repo.Dir))
	t.Cleanup(func() { _ = git.Close() })
	return git
}

func script(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte("#!/bin/sh\n"+text+"\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	return path
}

func serve(t *testing.T, handle http.HandlerFunc) url.URL {
	t.Helper()
	server := httptest.NewServer(handle)
	t.Cleanup(server.Close)
	return *must(url.Parse(server.URL))
}

func saysAll(t *testing.T, got any, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(fmt.Sprint(got), want) {
			t.Errorf("got %v, want %q in it", got, want)
		}
	}
}

var remoteForms = map[string]string{
	"https://a.test/o/r.git":              "https://a.test/o/r.git",
	"https://me:secret@A.test:443/o/r/":   "https://a.test/o/r.git",
	"https://a.test:3000/sub/path/o/r.js": "https://a.test:3000/sub/path/o/r.js.git",
	"ssh://git@a.test:2222/o/r.git":       "https://a.test/o/r.git",
	"git@a.test:o/r.git":                  "https://a.test/o/r.git",
	"a.test:/o/r":                         "https://a.test/o/r.git",
	"git@[::1]:o/r":                       "https://[::1]/o/r.git",
	"ssh://git@ssh.github.com:443/o/r":    "https://github.com/o/r.git",
	"https://a.test/r":                    "",
	"https://a.test/o/..":                 "",
	"/srv/o/r.git":                        "",
	"C:/srv/o/r.git":                      "",
	"file:///srv/o/r.git":                 "",
	"ext::ssh a.test /o/r":                "",
}

func TestEveryFormOfARemotesURL(t *testing.T) {
	for text, want := range remoteForms {
		got := ""
		if at, ok := parseRemote(text); ok && at.site.Host != "" {
			got = at.cloneURL().String()
		}
		if got != want {
			t.Errorf("%s is at %q, want %q", text, got, want)
		}
	}
}

func FuzzAddresses(f *testing.F) {
	for text := range remoteForms {
		f.Add(text)
		f.Add(text + "/pull/3/files#x")
	}
	f.Fuzz(func(t *testing.T, text string) {
		remote, _ := parseRemote(text)
		pull, number, err := parsePull(text)
		set, _ := parseSetting(text)
		if err == nil && (number < 1 || pull.site.Host == "") {
			t.Errorf("%q is number %d on %q", text, number, pull.site.Host)
		}
		for _, at := range []address{remote, pull, {site: set.site}} {
			if at.site.User != nil || at.site.RawQuery != "" || strings.ContainsAny(at.repository.Owner+at.repository.Name, "/?#% \n") {
				t.Errorf("%q gives %+v", text, at)
			}
		}
	})
}

func TestWhichRepositoryHasThePullRequests(t *testing.T) {
	const origin, upstream = "remote.origin.url=git@a.test:me/r.git", "remote.upstream.url=https://a.test/team/r"
	for _, c := range []struct {
		settings      []string
		pullURL, want string
	}{
		{[]string{origin}, "", "https://a.test/me/r.git by origin, from me, 0"},
		{[]string{origin, upstream}, "", "https://a.test/team/r.git by upstream, from me, 0"},
		{[]string{origin, upstream, "branch.main.remote=upstream"}, "", "https://a.test/team/r.git by upstream, from me, 0"},
		{[]string{origin, "remote.mine.url=a.test:i/r", "remote.pushDefault=mine"}, "", "https://a.test/me/r.git by origin, from i, 0"},
		{[]string{origin, upstream}, "https://a.test/ME/r/pulls/7/files#top", "https://a.test/me/r.git by origin, from me, 7"},
		{[]string{origin}, "https://a.test/team/r/pull/7", "https://a.test/team/r.git by https://a.test/team/r.git, from me, 7"},
		{[]string{"remote.origin.url=work:o/r", "url.https://a.test/git/.insteadOf=work:"}, "", "https://a.test/git/o/r.git by origin, from o, 0"},
		{[]string{"remote.origin.url=https://a.test/o/r", "url./mirror/.insteadOf=https://a.test/"}, "", "https://a.test/o/r.git by origin, from o, 0"},
		{[]string{origin, "ws.forge=gitea https://b.test/git/"}, "", "https://b.test/git/me/r.git by origin, from me, 0"},
		{[]string{origin}, "https://b.test/me/r/pull/7", "no remote of this repository is on https://b.test"},
		{[]string{origin}, "https://a.test@b.test/me/r/pull/7", "no remote of this repository is on https://b.test"},
		{[]string{origin}, "https://a.test:8443/me/r/pull/7", "no remote of this repository is on"},
		{[]string{origin}, "http://a.test/me/r/pull/7", "no remote of this repository is on"},
		{[]string{origin}, "https://a.test/me/r/issues/7", "not the URL of a pull request"},
		{[]string{"remote.origin.url=/srv/o/r"}, "", "no remote of this repository is on a forge"},
	} {
		git := cloneWith(t, c.settings...)
		found, at, err := locate(git, must(parseSetting(must(git.Config()).Get("ws.forge"))), c.pullURL)
		if err != nil {
			saysAll(t, err, c.want)
		} else {
			saysAll(t, fmt.Sprintf("%s by %s, from %s, %d", at.cloneURL(), found.Remote, found.Head.Owner, found.Number), c.want)
		}
	}
}

func TestPlainHTTPIsForLoopbackAlone(t *testing.T) {
	for site, allowed := range map[string]bool{
		"https://a.test": true, "http://127.0.0.1:3000": true, "http://[::1]": true, "http://localhost": true,
		"http://a.test": false, "http://127.0.0.1.a.test": false, "http://localhost.a.test": false,
	} {
		if err := checkPrivate(*must(url.Parse(site))); (err == nil) != allowed {
			t.Errorf("%s: %v", site, err)
		}
	}
}

func TestWhereTheTokenComesFrom(t *testing.T) {
	asked := filepath.Join(t.TempDir(), "asked")
	askpass := script(t, "askpass", "touch "+asked+"; echo typed")
	git := cloneWith(t, "core.askPass="+askpass, "credential.https://kept.test.helper=!echo username=me; echo password=from-helper #")
	t.Setenv("GIT_ASKPASS", askpass)
	find := func(k kind, host string) string {
		at, _ := parseRemote("https://" + host + "/o/r")
		return fmt.Sprint(findToken(t.Context(), git, k, at))
	}
	saysAll(t, find(gitHub, "gh.test"), "{from-gh gh}")
	saysAll(t, find(gitHub, "kept.test"), "from-helper")
	saysAll(t, find(gitea, "kept.test"), "from-helper")
	saysAll(t, find(gitea, "gh.test"), "no valid token for gh.test: set GITEA_TOKEN")
	t.Setenv("GH_TOKEN", "public")
	saysAll(t, find(gitHub, "github.com"), "{public GH_TOKEN}")
	saysAll(t, find(gitHub, "a.test"), "no valid token", "gh auth login --hostname a.test", "GH_ENTERPRISE_TOKEN")
	t.Setenv("GITEA_TOKEN", "tea\n")
	saysAll(t, find(forgejo, "kept.test"), "{tea GITEA_TOKEN}")
	t.Setenv("GITEA_TOKEN", "two\nlines")
	saysAll(t, find(gitea, "a.test"), "{ } no valid token", "line break")
	if _, err := os.Stat(asked); err == nil {
		t.Error("the user was asked for a password")
	}
}

func TestASiteIsAskedWhatItIsWithoutTheToken(t *testing.T) {
	site := serve(t, func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.Header.Get("Authorization") != "":
			t.Error("the token was sent")
		case r.URL.Path == "/tea/api/v1/version":
			w.Header().Set("Content-Type", "application/json")
		case r.URL.Path == "/hub/api/v3/meta":
			w.Header().Set("X-GitHub-Enterprise-Version", "3.15.0")
			w.WriteHeader(http.StatusUnauthorized)
		case strings.HasPrefix(r.URL.Path, "/down/"):
			w.WriteHeader(http.StatusBadGateway)
		default:
			http.NotFound(w, r)
		}
	})
	for path, want := range map[string]string{"/tea": "GITEA_TOKEN", "/hub": "GH_ENTERPRISE_TOKEN", "/down": "status 502", "/other": "git config ws.forge"} {
		_, err := Open(t.Context(), cloneWith(t, "remote.origin.url=http://"+site.Host+path+"/o/r"), "")
		saysAll(t, err, want)
	}
	_, err := Open(t.Context(), cloneWith(t, "ws.forge=gitlab"), "")
	saysAll(t, err, "ws.forge must be github, gitea or forgejo")
}

func TestNoRedirectLeavesTheForge(t *testing.T) {
	var reached atomic.Int32
	other := serve(t, func(http.ResponseWriter, *http.Request) { reached.Add(1) })
	site := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if to := map[string]string{"/away": other.String(), "/renamed": "/here"}[r.URL.Path]; to != "" {
			http.Redirect(w, r, to, http.StatusTemporaryRedirect)
		}
	})
	client := newClient(site, time.Minute)
	if err := get(t.Context(), client, site.String()+"/renamed"); err != nil {
		t.Error(err)
	}
	if err := get(t.Context(), client, site.String()+"/away"); !errors.Is(err, ErrElsewhere) || reached.Load() > 0 {
		t.Errorf("got %v, and the other server had %d requests", err, reached.Load())
	}
}

func get(ctx context.Context, client *http.Client, address string) error {
	response, err := client.Do(must(http.NewRequestWithContext(ctx, http.MethodGet, address, nil)))
	if err != nil {
		return err
	}
	_, err = io.ReadAll(response.Body)
	return errors.Join(err, response.Body.Close())
}

func TestAReplyThatNeverComesOrNeverEnds(t *testing.T) {
	site := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/begun" {
			_ = http.NewResponseController(w).Flush()
		}
		<-r.Context().Done()
	})
	for _, path := range []string{"/silent", "/begun"} {
		err := get(t.Context(), newClient(site, 50*time.Millisecond), site.String()+path)
		if saysAll(t, err, "did not answer within 50ms"); !errors.Is(err, forge.ErrUnavailable) {
			t.Errorf("%s: %v is of another kind", path, err)
		}
	}
}

func TestNoErrorHoldsTheToken(t *testing.T) {
	err := discreet{token: token{"dummy-secret", "GITEA_TOKEN"}}.reword(fmt.Errorf("%w: dummy-secret may not", forge.ErrNoRights))
	if saysAll(t, err, "[token] may not (the token came from GITEA_TOKEN)"); !errors.Is(err, forge.ErrNoRights) {
		t.Errorf("%v has lost its kind", err)
	}
}
