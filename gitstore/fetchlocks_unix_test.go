//go:build unix

package gitstore

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"git-ws/gitstore/gittest"
)

func TestAKilledFetchLeavesNoLock(t *testing.T) {
	t.Parallel()
	for name, options := range map[string][]string{"files": nil, "reftable": {"--ref-format=reftable"}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			origin := project(t)
			if _, err := origin.Try(append([]string{"init", "probe"}, options...)...); err != nil {
				t.Skip("this git has no reftable")
			}
			git := gittest.Project(t, options...)
			git.Git("update-ref", "refs/mirror/lost", "HEAD")
			git.Git("pack-refs", "--all")
			repo := open(t, git.Dir)
			lock := git.Path(map[string]string{"files": ".git/packed-refs.lock", "reftable": ".git/reftable/tables.list.lock"}[name])
			git.Write(".git/hooks/reference-transaction", "#!/bin/sh\nif test -e '"+lock+"'; then rm \"$0\"; kill -9 $PPID; fi\n")
			ok(t, os.Chmod(git.Path(".git/hooks/reference-transaction"), 0o700))
			fetch := func() error {
				return repo.Transport(origin.Dir, nil).Fetch(Mirror{From: testPrefix, To: "refs/mirror/"})
			}

			equal(t, wasKilled(fetch()), true)
			equal(t, exists(lock), false)
			ok(t, fetch())
			equal(t, git.Git("for-each-ref", "refs/mirror"), "")
			git.Git("pack-refs", "--all")
		})
	}
}

func TestOnlyALockFromTheTimeOfAKilledFetchIsCleared(t *testing.T) {
	t.Parallel()
	git := project(t)
	repo := open(t, git.Dir)
	began := time.Now().Add(-time.Hour)
	killed := began.Add(time.Second)
	write := func(path, content string, when time.Time) {
		git.Write(filepath.Join(".git", path), content)
		ok(t, os.Chtimes(git.Path(filepath.Join(".git", path)), when, when))
	}
	for made, stays := range map[time.Time]bool{began.Add(-time.Second): true, killed: false, killed.Add(time.Minute): true} {
		write("ws/locks/"+pulsePrefix+"dead", began.Format(time.RFC3339Nano), killed)
		write("packed-refs.lock", "", made)
		ok(t, repo.clearAfterKilledGits())
		equal(t, exists(git.Path(".git/packed-refs.lock")), stays)
	}
}
