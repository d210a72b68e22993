package main_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"git-ws/gitstore/gittest"
)

// killer runs commands, and kills them at random points.
type killer struct {
	*rand.Rand
	t    *testing.T
	repo *gittest.Repo
	// spans holds how long each command has lately needed.
	spans map[string]time.Duration
	kills map[string]int
	total int
}

// run reports whether the command ended before its kill, and so was acknowledged.
func (k *killer) run(args ...string) bool {
	k.t.Helper()
	var output strings.Builder
	cmd := exec.Command("git-ws", args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = k.repo.Dir, &output, &output
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := cmd.Start(); err != nil {
		k.t.Fatal(err)
	}
	name := args[0]
	span := max(k.spans[name], 10*time.Millisecond)
	time.Sleep(time.Duration(k.Int64N(int64(span))))
	killSession(k.t, cmd.Process.Pid)
	err := cmd.Wait()
	if err == nil {
		k.spans[name] = span * 3 / 4
		return true
	}
	if cmd.ProcessState.Exited() {
		k.t.Fatalf("%q failed by itself: %v\n%s", args, err, &output)
	}
	k.spans[name] = span * 11 / 10
	k.kills[name]++
	k.total++
	return false
}

// killSession kills a process that leads a session, and every git that it has started, as stopping a container does.
func killSession(t *testing.T, leader int) {
	t.Helper()
	kill := func(pid int) {
		if err := unix.Kill(pid, unix.SIGKILL); err != nil && !errors.Is(err, unix.ESRCH) {
			t.Fatal(err)
		}
	}
	kill(-leader)
	processes, err := os.ReadDir("/proc")
	if err != nil {
		t.Fatal(err)
	}
	for _, process := range processes {
		if pid, err := strconv.Atoi(process.Name()); err == nil {
			if session, err := unix.Getsid(pid); err == nil && session == leader {
				kill(pid)
			}
		}
	}
}

func TestTrialOfKillsAtRandomPoints(t *testing.T) {
	for format, share := range map[string]int{"files": gittest.Size(40, 1000), "reftable": gittest.Size(15, 200)} {
		t.Run(format, func(t *testing.T) {
			repo, teammate := sharedWorkspace(t)
			if format == "reftable" {
				if _, err := repo.Try("refs", "migrate", "--ref-format=reftable"); err != nil {
					t.Skip("this git cannot migrate to reftable")
				}
			}
			k := &killer{Rand: rand.New(rand.NewPCG(1, 0)), t: t, repo: repo, spans: map[string]time.Duration{}, kills: map[string]int{}}
			k.play(teammate, share)
		})
	}
}

func (k *killer) play(teammate *gittest.Repo, kills int) {
	t, repo := k.t, k.repo
	var owed []string
	var slowest time.Duration
	next := func(args ...string) {
		start := time.Now()
		repo.Git(append([]string{"ws"}, args...)...)
		slowest = max(slowest, time.Since(start))
	}
	for round := 0; k.total < kills; round++ {
		text := fmt.Sprintf("Own %d.", round)
		switch k.IntN(7) {
		case 0:
			theirs := fmt.Sprintf("%s %d.", pulledWords, round)
			raise(teammate, theirs)
			// A copy of a workspace that the remote has lost makes the fetch delete a ref, which locks them all.
			repo.Git("update-ref", "refs/workspace-remotes/origin/lost", "workspaces/login")
			if !k.run("pull") {
				wantNothingAccepted(t, repo)
				next("pull")
			}
			owed = append(owed, theirs)
		case 1:
			k.run("rename", "login", "other")
			if slices.Contains(wantNothingAccepted(t, repo), "login") {
				next("rename", "login", "other")
			}
			next("rename", "other", "login")
		case 2:
			k.run("delete", "--yes", "login")
			if slices.Contains(wantNothingAccepted(t, repo), "login") {
				next("delete", "--yes", "login")
			}
			k.run("restore", "login")
			if !slices.Contains(wantNothingAccepted(t, repo), "login") {
				next("restore", "login")
			}
		case 3:
			if !k.run("pack") {
				repo.Git("fsck", "--connectivity-only")
			}
		default:
			if k.run("raise", text) {
				owed = append(owed, text)
			}
		}
		next("raise", "After "+text)
		owed = append(owed, "After "+text)
		wantNothingAccepted(t, repo)
	}
	next("pack")
	repo.Git("pack-refs", "--all")
	wantIn(t, repo.Git("show", "workspaces/login:workspace.org"), owed...)
	repo.Git("fsck", "--strict")
	t.Logf("%d kills %v; %d acknowledged writes; the slowest next command took %v", k.total, k.kills, len(owed), slowest)
}
