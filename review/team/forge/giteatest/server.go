// Package giteatest runs a real Gitea for tests: on loopback, offline, and with users of their own making.
package giteatest

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"sync/atomic"
	"testing"
	"time"
)

// Server is a running Gitea. It listens on a socket in its own folder, behind a proxy that has the port.
type Server struct {
	URL *url.URL
	// Admin is its first user.
	Admin *User

	intercept atomic.Pointer[Interceptor]
}

// Interceptor gets each request in Gitea's stead, and may pass it on.
type Interceptor func(w http.ResponseWriter, r *http.Request, gitea http.Handler)

// Intercept holds until it is called again, with nil for none, or the test ends.
func (s *Server) Intercept(tb testing.TB, with Interceptor) {
	s.intercept.Store(&with)
	tb.Cleanup(func() { s.intercept.Store(nil) })
}

// PageSize is the most items that the server sends at once. It is small, so that every test pages.
const PageSize = 3

const settings = `RUN_MODE = prod
[server]
PROTOCOL = http+unix
HTTP_ADDR = %[1]s/socket
ROOT_URL = %[2]s/
OFFLINE_MODE = true
DISABLE_SSH = true
GRACEFUL_HAMMER_TIME = 0s
[database]
DB_TYPE = sqlite3
PATH = %[1]s/gitea.db
SQLITE_JOURNAL_MODE = WAL
SQLITE_TIMEOUT = 60000
[security]
INSTALL_LOCK = true
PASSWORD_HASH_ALGO = pbkdf2_v1
[api]
MAX_RESPONSE_ITEMS = %[3]d
[queue]
TYPE = channel
[indexer]
ISSUE_INDEXER_TYPE = db
[picture]
DISABLE_GRAVATAR = true
[oauth2]
ENABLED = false
[cron]
ENABLED = false
[cron.update_checker]
ENABLED = false
[actions]
ENABLED = false
[i18n]
LANGS = en-US
NAMES = English
[log]
LEVEL = warn
`

// Start runs Gitea until the test ends. That takes seconds, so subtests should share it.
// Without gitea on the PATH it skips the test, or fails it if CI is set.
func Start(tb testing.TB) *Server {
	tb.Helper()
	program, err := exec.LookPath("gitea")
	if err != nil && os.Getenv("CI") == "" {
		tb.Skip("gitea is not on the PATH, so nothing is tested against a real forge")
	}
	check(tb, err)
	dir, err := os.MkdirTemp("", "gitea-") //nolint:usetesting // Another user must reach it, and a socket's path is short.
	check(tb, err)
	tb.Cleanup(func() { check(tb, os.RemoveAll(dir)) })

	server := &Server{}
	socket := &http.Transport{DialContext: func(ctx context.Context, _, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, "unix", filepath.Join(dir, "socket"))
	}}
	gitea := &httputil.ReverseProxy{
		Transport: socket,
		Rewrite:   func(r *httputil.ProxyRequest) { r.Out.URL.Scheme, r.Out.URL.Host = "http", r.In.Host },
		ErrorHandler: func(w http.ResponseWriter, _ *http.Request, err error) {
			http.Error(w, err.Error(), http.StatusBadGateway)
		},
	}
	front := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if with := server.intercept.Load(); with != nil && *with != nil {
			(*with)(w, r, gitea)
			return
		}
		gitea.ServeHTTP(w, r)
	}))
	tb.Cleanup(front.Close)
	server.URL, err = url.Parse(front.URL)
	check(tb, err)
	check(tb, os.WriteFile(filepath.Join(dir, "app.ini"), fmt.Appendf(nil, settings, dir, front.URL, PageSize), 0o600))
	ended := run(tb, program, dir)
	Await(tb, "Gitea to start", func() bool {
		select {
		case <-ended:
			tb.Fatal("Gitea ended")
		default:
		}
		response, err := front.Client().Get(front.URL + "/api/healthz")
		check(tb, err)
		check(tb, response.Body.Close())
		return response.StatusCode == http.StatusOK
	})
	server.Admin = server.SignUp(tb, "root-of-all")
	return server
}

// run starts Gitea in dir, and returns a channel that is closed when it has ended.
func run(tb testing.TB, program, dir string) <-chan struct{} {
	tb.Helper()
	own := filepath.Join(dir, "gitea") // The installed one may lie where only root can reach it.
	check(tb, copyProgram(program, own))
	log, err := os.Create(filepath.Join(dir, "output"))
	check(tb, err)
	cmd := exec.Command(own, "web", "--work-path", dir, "--config", filepath.Join(dir, "app.ini"))
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, log, log
	cmd.Env = []string{"HOME=" + dir, "TMPDIR=" + dir, "USER=gitea", "PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1"}
	check(tb, confine(cmd, dir, filepath.Join(dir, "app.ini")))
	check(tb, errors.Join(cmd.Start(), log.Close()))
	ended := make(chan struct{})
	var end error
	go func() {
		defer close(ended)
		end = cmd.Wait()
	}()
	tb.Cleanup(func() {
		check(tb, stop(cmd.Process))
		select {
		case <-ended:
		case <-time.After(5 * time.Second): // Gitea can hang as it shuts down, having ended its gits.
			if err := cmd.Process.Kill(); !errors.Is(err, os.ErrProcessDone) {
				check(tb, err)
			}
			<-ended
		}
		if tb.Failed() {
			output, err := os.ReadFile(log.Name())
			tb.Logf("Gitea (%v) printed:\n%s", errors.Join(end, err), output)
		}
	})
	return ended
}

func copyProgram(from, to string) error {
	from, err := filepath.EvalSymlinks(from)
	if err != nil || os.Link(from, to) == nil {
		return err
	}
	content, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	return os.WriteFile(to, content, 0o755)
}

// Await waits for what Gitea does in the background.
func Await(tb testing.TB, what string, done func() bool) {
	tb.Helper()
	for deadline := time.Now().Add(3 * time.Minute); !done(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			tb.Fatal("waited in vain for", what)
		}
	}
}

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func bodyOf(tb testing.TB, response *http.Response) string {
	tb.Helper()
	body, err := io.ReadAll(response.Body)
	check(tb, err)
	if response.StatusCode >= http.StatusBadRequest {
		tb.Fatalf("%s: %s\n%.500s", response.Request.URL, response.Status, body)
	}
	return string(body)
}
