package main_test

import (
	"fmt"
	"net/http"
	"os"
	"syscall"
	"testing"

	"git-ws/gitstore/gittest"
	"git-ws/review/team/forge/githubtest"
)

// cutOff runs a push that a fault strikes at its nth request, and reports whether it got that far.
// With no fault, the push is killed while it waits for the reply.
func (g onGitHub) cutOff(n int, acted bool, fault githubtest.Interceptor) bool {
	g.t.Helper()
	push := g.command("pr", "push", "--yes")
	push.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	waiting, ended := make(chan struct{}), make(chan error, 1)
	if fault == nil {
		fault = func(e githubtest.Exchange) {
			close(waiting)
			githubtest.Hang(e)
		}
	}
	if acted {
		fault = githubtest.AfterActing(fault)
	}
	g.TakeOperations()
	g.Intercept(githubtest.At(n, fault))
	if err := push.Start(); err != nil {
		g.t.Fatal(err)
	}
	go func() { ended <- push.Wait() }()
	var err error
	select {
	case err = <-ended:
	case <-waiting:
		for _, pid := range livingIn(g.t, push.Process.Pid) {
			if arguments, err := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", pid)); err == nil && holdsToken(string(arguments)) {
				g.t.Errorf("the token is in %q", arguments)
			}
		}
		killSession(g.t, push.Process.Pid)
		err = <-ended
	}
	g.Intercept(nil)
	reached := len(g.TakeOperations()) >= n
	if (err != nil) != reached {
		g.t.Fatalf("a push that was to fail at request %d ended with %v", n, err)
	}
	return reached
}

func TestAPushThatIsCutOffAtAnyRequestIsFinishedByTheNext(t *testing.T) {
	cuts := []struct {
		name  string
		acted bool
		fault githubtest.Interceptor
	}{
		{"killed before the reply", true, nil},
		{"served, and then a 502", true, githubtest.Status(http.StatusBadGateway)},
		// This leaves the forge as the first does, one request earlier.
		{"killed before it is served", false, nil},
	}
	for _, cut := range cuts[:gittest.Size(2, len(cuts))] {
		t.Run(cut.name, func(t *testing.T) {
			g := newOnGitHub(t)
			g.run(true, "pr", "pull")
			asked := g.idOf("Why second?")
			var all []string
			n := 1
			for reached := true; reached; n++ {
				all = append(all, g.write(fmt.Sprint(n))...)
				settled := n%2 == 1
				g.run(true, "settle", asked, fmt.Sprint("--undo=", !settled))
				reached = g.cutOff(n, cut.acted, cut.fault)
				if n%3 == 0 {
					g.run(true, "pr", "pull")
				}
				g.run(true, "pr", "push", "--yes")
				g.wantPosted(1, all...)
				g.With(func(*githubtest.State) {
					if g.thread.Resolved != settled || len(g.thread.Comments) != n+1 {
						t.Errorf("after request %d the thread is %+v", n, g.thread)
					}
				})
			}
			if n < 8 {
				t.Errorf("a push took only %d requests", n-2)
			}
			g.wantNothingLeft()
			g.run(true, "pr", "pull")
			if got, want := len(headings(t, g.repo)), 1+2*(n-1); got != want {
				t.Errorf("there are %d headings, not %d:\n%s", got, want, g.run(true, "list"))
			}
			wantNotStored(t, g.repo, inEveryToken)
		})
	}
}
