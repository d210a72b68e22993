package main_test

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"git-ws/gitstore/gittest"
)

// interruptions are the ways to end a process that leads its group, short of killing the gits outside that.
var interruptions = []func(t *testing.T, leader int){
	func(t *testing.T, leader int) { send(t, -leader, unix.SIGINT) },
	func(t *testing.T, leader int) { send(t, -leader, unix.SIGKILL) },
	func(t *testing.T, leader int) { send(t, leader, unix.SIGTERM) },
	func(t *testing.T, leader int) { send(t, leader, unix.SIGKILL) },
}

// gate makes a git slow: it stops at a script until the gate is opened.
type gate struct{ *gittest.Repo }

func newGate(t *testing.T) gate {
	t.Helper()
	g := gate{gittest.At(t, gittest.TempDir(t))}
	wait := fmt.Sprintf("touch %s/reached; while test -d %[1]s && ! test -e %[1]s/open; do sleep 0.05; done", g.Dir)
	for name, script := range map[string]string{
		"then":                  wait + `; exec "$@"`,
		"reference-transaction": `test "$1" = prepared || exit 0; ` + wait,
	} {
		g.Write(name, "#!/bin/sh\n"+script+"\n")
		if err := os.Chmod(g.Path(name), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	return g
}

// whileLocking is the setting that stops git once it has locked the refs that it is to change.
func (g gate) whileLocking() string { return "core.hooksPath=" + g.Dir }

// whileDownloading is the setting that stops a fetch just before the objects come.
func (g gate) whileDownloading() string {
	return "remote.origin.uploadpack=git -c uploadpack.packObjectsHook=" + g.Path("then") + " upload-pack"
}

func (g gate) isReached() bool {
	_, err := os.Stat(g.Path("reached"))
	return err == nil
}

// startSlowPull returns once the pull's git has reached the gate, with a function that ends the pull.
func startSlowPull(t *testing.T, repo *gittest.Repo, at gate, setting string) (end func(interrupt func(*testing.T, int))) {
	t.Helper()
	key, value, _ := strings.Cut(setting, "=")
	pull := exec.CommandContext(t.Context(), "git-ws", "pull")
	pull.Dir, pull.SysProcAttr = repo.Dir, &syscall.SysProcAttr{Setsid: true}
	pull.Env = append(pull.Environ(), "GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0="+key, "GIT_CONFIG_VALUE_0="+value)
	if err := pull.Start(); err != nil {
		t.Fatal(err)
	}
	eventually(t, "the pull to reach its gate", at.isReached)
	return func(interrupt func(*testing.T, int)) {
		if interrupt(t, pull.Process.Pid); pull.Wait() == nil {
			t.Fatal("the pull was not interrupted")
		}
		awaitSession(t, pull.Process.Pid)
	}
}

// inBackground runs a git that must succeed. The channel is closed when it has ended.
func inBackground(t *testing.T, repo *gittest.Repo, args ...string) <-chan struct{} {
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		if _, err := repo.Try(args...); err != nil {
			t.Error(err)
		}
	}()
	return ended
}

// usersCommands are what the user runs, after [prepareUsersWork]. The first three change refs.
var usersCommands = [][]string{
	{"fetch", "--deepen=1", "origin", "main"},
	{"update-ref", "-d", "refs/heads/spare"},
	{"commit", "--all", "--allow-empty", "--message=More"},
	{"pack-refs", "--all"},
	{"gc", "--quiet"},
	{"maintenance", "run", "--quiet", "--task=loose-objects", "--task=incremental-repack"},
}

func prepareUsersWork(repo, teammate *gittest.Repo) {
	// On a busy machine any process may hold a lock for longer than git waits by default.
	for _, timeout := range []string{"core.filesRefLockTimeout", "core.packedRefsTimeout", "reftable.lockTimeout"} {
		repo.Git("config", timeout, "30000")
	}
	for range 3 {
		teammate.Git("commit", "--allow-empty", "--message=More")
	}
	repo.Git("fetch", "--depth=1", "origin", "main")
	repo.Git("branch", "--force", "spare")
	repo.Git("repack", "--quiet") // Maintenance fails if there is no pack.
}

func TestTrialOfTheUsersSlowGit(t *testing.T) {
	inEachRefFormat(t, func(t *testing.T, _ string, repo, teammate *gittest.Repo) {
		for round := range gittest.Size(1, 8) * len(usersCommands) {
			command := usersCommands[round%len(usersCommands)]
			prepareUsersWork(repo, teammate)
			raise(teammate, fmt.Sprint(pulledWords, round))
			ours, theirs := newGate(t), newGate(t)
			endPull := startSlowPull(t, repo, ours, ours.whileDownloading())

			users := inBackground(t, repo, append([]string{"-c", theirs.whileLocking(), "-c", theirs.whileDownloading()}, command...)...)
			eventually(t, "the user's git to reach its gate, or to end", func() bool {
				select {
				case <-users:
					return true
				default:
					return theirs.isReached()
				}
			})
			endPull(interruptions[(round+round/len(usersCommands))%len(interruptions)])

			// In a reftable the write has to wait for the user's lock.
			write := inBackground(t, repo, "ws", "raise", fmt.Sprint("Own ", round))
			select {
			case <-write:
			case <-time.After(1500 * time.Millisecond):
			}
			theirs.Write("open", "")
			<-users
			<-write
		}
		repo.Git("ws", "pull")
		repo.Git("fsck", "--strict")
	})
}

// The pull deletes its copy of a workspace that the remote has lost, for which git locks all refs.
func TestTrialOfTheUsersGitAfterAKilledPull(t *testing.T) {
	inEachRefFormat(t, func(t *testing.T, _ string, repo, _ *gittest.Repo) {
		for _, interrupt := range interruptions {
			repo.Git("update-ref", "refs/workspace-remotes/origin/lost", "workspaces/login")
			repo.Git("pack-refs", "--all")
			ours := newGate(t)
			endPull := startSlowPull(t, repo, ours, ours.whileLocking())
			wantIn(t, lockAdvice(t, repo), ".lock")
			endPull(interrupt)
			repo.Git("pack-refs", "--all")
			repo.Git("ws", "pull")
		}
	})
}

func TestTrialOfTheUsersGitBesideKills(t *testing.T) {
	inEachRefFormat(t, func(t *testing.T, format string, repo, teammate *gittest.Repo) {
		prepareUsersWork(repo, teammate)
		commands := usersCommands
		if format == "reftable" {
			commands = commands[:3] // Git gives up compacting a reftable when any other git writes to it.
		}
		var runs atomic.Int64
		var stop atomic.Bool
		var user sync.WaitGroup
		user.Go(func() {
			for !stop.Load() {
				<-inBackground(t, repo, commands[int(runs.Load())%len(commands)]...)
				runs.Add(1)
			}
		})
		defer user.Wait()
		defer stop.Store(true)

		k := newKiller(t, repo, nil)
		var owed []string
		for round := 0; k.total < gittest.Size(20, 500) || int(runs.Load()) < len(commands); round++ {
			k.kill = interruptions[k.IntN(len(interruptions))]
			text := fmt.Sprintf("Own %d.", round)
			if k.run("raise", "-w", "login", text) {
				owed = append(owed, text)
			}
			k.run("new", fmt.Sprint("other", round))
			k.run("pack")
		}
		stop.Store(true)
		user.Wait()
		wantIn(t, repo.Git("show", "workspaces/login:workspace.org"), owed...)
		repo.Git("fsck", "--strict")
		t.Logf("%d kills %v, beside %d of the user's commands", k.total, k.kills, runs.Load())
	})
}
