package bench

import (
	"fmt"
	"io/fs"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"git-ws/gitstore/gittest"
	"git-ws/review"
	"git-ws/review/reviewtest"
	"git-ws/review/workspace"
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
		reportMemory(b, command(f.Dir, "git-ws", "pull"))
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

// BenchmarkLongReview says what 5,000 edits leave on disk, and times their first push and pull against git's of the same ref.
func BenchmarkLongReview(b *testing.B) {
	const commits, rounds = 5000, 1
	f := newFixture(b, usualHeadings)
	before := sizeOf(b, f.Path(".git"))
	f.work(b, commits)
	grown := sizeOf(b, f.Path(".git")) - before
	b.Run("disk", func(b *testing.B) {
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(float64(grown)/(1<<20), "MiB")
		b.ReportMetric(20, "target")
	})

	f.Git("remote", "add", "origin", "none yet")
	var hub *gittest.Repo
	push := func(name string, args ...string) time.Duration {
		hub = gittest.New(b, "--bare")
		f.Git("remote", "set-url", "origin", "file://"+hub.Dir)
		f.Git("push", "origin", "main", "change")
		return run(b, command(f.Dir, name, args...))
	}
	b.Run("push", func(b *testing.B) {
		againstCold(b, rounds, "pushes", 1.5,
			func() time.Duration { return push("git", "push", "origin", workspaceRef) },
			func() time.Duration { return push("git-ws", "push") })
	})
	b.Run("pull", func(b *testing.B) {
		push("git", "push", "origin", workspaceRef)
		pull := func(name string, args ...string) time.Duration {
			return run(b, command(hub.Clone("--no-local").Dir, name, args...))
		}
		againstCold(b, rounds, "fetches", 1.5,
			func() time.Duration { return pull("git", "fetch", "origin", workspaceRef+":"+workspaceRef) },
			func() time.Duration { return pull("git-ws", "pull") })
	})
}

// work makes some commits, and packs them when a write would. One in five is a rewording, which a push has to read.
func (f *fixture) work(b *testing.B, commits int) {
	b.Helper()
	f.Git("config", "maintenance.auto", "true")
	f.Git("config", "gc.auto", "6700") // Git's default
	defer f.Git("config", "maintenance.auto", "false")
	repo, err := workspace.Open(f.Dir)
	check(b, err)
	defer func() { check(b, repo.Close()) }()
	for i := range commits {
		id := f.ids[i/5%len(f.ids)]
		ids := []review.ID{id}
		act := [...]review.Act{
			review.Answer{ID: id, Text: "keep it"}, review.PutOff{IDs: ids}, review.PutOff{IDs: ids, Undo: true},
			review.Reword{ID: id, Text: fmt.Sprintf("Is comment %d needed?", i)}, review.Settle{IDs: ids},
		}[i%5]
		_, err := repo.Workspace(workspaceName).Commit(workspace.Write{Act: act, By: reviewtest.Ada})
		check(b, err)
		due, err := repo.Git().PackDue()
		if check(b, err); due {
			check(b, repo.Git().Pack(workspace.RefPrefix))
		}
	}
}

func sizeOf(b *testing.B, dir string) (bytes int64) {
	b.Helper()
	check(b, filepath.WalkDir(dir, func(_ string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		info, err := entry.Info()
		if err == nil {
			bytes += info.Size()
		}
		return err
	}))
	return bytes
}
