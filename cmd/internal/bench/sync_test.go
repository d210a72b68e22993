package bench

import (
	"fmt"
	"os/exec"
	"testing"
	"time"

	"git-ws/gitstore/gittest"
)

const workspaceRef = "refs/workspaces/" + workspaceName

// share pushes the fixture, with its branches, to a new remote.
func (f *fixture) share(b *testing.B) *gittest.Repo {
	b.Helper()
	hub := gittest.New(b, "--bare")
	f.Git("remote", "add", "origin", "file://"+hub.Dir)
	f.Git("push", "origin", "main", "change")
	f.ws(b, "push")
	return hub
}

func BenchmarkSync(b *testing.B) {
	atEachSize(b, func(b *testing.B, f *fixture) {
		f.share(b)
		afterAnAnswer := func(commands ...*exec.Cmd) (took time.Duration) {
			f.ws(b, "no", f.middle())
			for _, cmd := range commands {
				took += run(b, cmd)
			}
			return took
		}
		against(b, "fetch+push", 1.5, func() time.Duration {
			took := afterAnAnswer(command(f.Dir, "git", "fetch", "origin", workspaceRef), command(f.Dir, "git", "push", "origin", workspaceRef))
			f.ws(b, "pull")
			return took
		}, func() time.Duration { return afterAnAnswer(command(f.Dir, "git-ws", "sync")) })
	})
}

// BenchmarkMerge times a pull after both sides have answered the same question.
func BenchmarkMerge(b *testing.B) {
	atEachSize(b, func(b *testing.B, f *fixture) {
		teammate := &fixture{Repo: f.share(b).Clone()}
		diverge := func() {
			f.ws(b, "push")
			teammate.ws(b, "pull")
			teammate.ws(b, "no", f.middle())
			teammate.ws(b, "push")
			f.ws(b, "yes", f.middle())
		}
		against(b, "fetches", 0, func() time.Duration {
			return run(b, command(f.Dir, "git", "fetch", "origin", workspaceRef))
		}, func() time.Duration {
			diverge()
			return run(b, command(f.Dir, "git-ws", "pull"))
		})
		diverge()
		reportMemory(b, command(f.Dir, "sh", "-c", "exec git-ws pull 2>/dev/null"))
	})
}

func BenchmarkPull200Workspaces(b *testing.B) {
	f := newFixture(b, 10)
	for i := range 199 {
		f.Git("update-ref", fmt.Sprint(workspaceRef, i), workspaceRef)
	}
	hub := f.share(b)
	f.ws(b, "push", "--all")
	against(b, "fetches", 0, func() time.Duration {
		return run(b, command(hub.Clone().Dir, "git", "fetch", "origin", "refs/workspaces/*:refs/workspaces/*"))
	}, func() time.Duration { return run(b, command(hub.Clone().Dir, "git-ws", "pull")) })
}
