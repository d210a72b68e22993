package main_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"os/signal"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"git-ws/gitstore/gittest"
	"git-ws/review/workspace"
)

// killer runs commands, and kills them at random points.
type killer struct {
	*rand.Rand
	t    *testing.T
	repo *gittest.Repo
	// kill ends the process that leads a session.
	kill func(t *testing.T, leader int)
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
	k.kill(k.t, cmd.Process.Pid)
	err := cmd.Wait()
	awaitSession(k.t, cmd.Process.Pid)
	if err == nil {
		k.spans[name] = span * 3 / 4
		return true
	}
	// A command can report that the signal ended its git before the same signal ends it.
	if cmd.ProcessState.Exited() && !strings.Contains(output.String(), "exit status -1") {
		k.t.Fatalf("%q failed by itself: %v\n%s", args, err, &output)
	}
	k.spans[name] = span * 11 / 10
	k.kills[name]++
	k.total++
	return false
}

func newKiller(t *testing.T, repo *gittest.Repo, kill func(*testing.T, int)) *killer {
	return &killer{Rand: rand.New(rand.NewPCG(1, 0)), t: t, repo: repo, kill: kill, spans: map[string]time.Duration{}, kills: map[string]int{}}
}

func send(t *testing.T, pid int, number unix.Signal) {
	t.Helper()
	if err := unix.Kill(pid, number); err != nil && !errors.Is(err, unix.ESRCH) {
		t.Fatal(err)
	}
}

// killSession kills a process that leads a session, and every git that it has started, as stopping a container does.
func killSession(t *testing.T, leader int) {
	t.Helper()
	for left := []int{-leader}; len(left) > 0; left = livingIn(t, leader) {
		for _, pid := range left {
			send(t, pid, unix.SIGKILL)
		}
	}
}

func awaitSession(t *testing.T, leader int) {
	t.Helper()
	eventually(t, "the processes that git-ws started to end", func() bool { return len(livingIn(t, leader)) == 0 })
}

func eventually(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("waited in vain for", what)
		}
	}
}

// livingIn lists the processes of a session, but for zombies.
func livingIn(t *testing.T, leader int) (pids []int) {
	t.Helper()
	processes, err := os.ReadDir("/proc")
	if err != nil {
		t.Fatal(err)
	}
	for _, process := range processes {
		pid, notAProcess := strconv.Atoi(process.Name())
		if session, err := unix.Getsid(pid); notAProcess != nil || err != nil || session != leader {
			continue
		}
		if stat, err := os.ReadFile("/proc/" + process.Name() + "/stat"); err == nil && !strings.Contains(string(stat), ") Z ") {
			pids = append(pids, pid)
		}
	}
	return pids
}

// inEachRefFormat runs a trial on a workspace that was pulled from a teammate.
func inEachRefFormat(t *testing.T, trial func(t *testing.T, format string, repo, teammate *gittest.Repo)) {
	// A shell's background job ignores SIGINT, and so would our children unless we listen for it.
	if signal.Ignored(os.Interrupt) {
		signal.Notify(make(chan os.Signal, 1), os.Interrupt)
		defer signal.Ignore(os.Interrupt)
	}
	for _, format := range []string{"files", "reftable"} {
		t.Run(format, func(t *testing.T) {
			repo, teammate := sharedWorkspace(t)
			if format == "reftable" {
				if _, err := repo.Try("refs", "migrate", "--ref-format=reftable"); err != nil {
					t.Skip("this git cannot migrate to reftable")
				}
			}
			trial(t, format, repo, teammate)
		})
	}
}

func TestTrialOfKillsAtRandomPoints(t *testing.T) {
	inEachRefFormat(t, func(t *testing.T, format string, repo, teammate *gittest.Repo) {
		kills := map[string]int{"files": gittest.Size(40, 1000), "reftable": gittest.Size(15, 200)}[format]
		newKiller(t, repo, killSession).play(teammate, kills)
	})
}

var namedLocks = regexp.MustCompile(`if no git is running, remove (.*\.(?:lock|new))`)

// removeNamedLocks does as a message says, and reports whether it said so.
func removeNamedLocks(t *testing.T, message string) bool {
	t.Helper()
	named := namedLocks.FindStringSubmatch(message)
	if named == nil {
		return false
	}
	for lock := range strings.SplitSeq(named[1], " and ") {
		if err := os.Remove(lock); err != nil {
			t.Fatal(err)
		}
	}
	return true
}

// lockAdvice is what doctor says about locks.
func lockAdvice(t *testing.T, repo *gittest.Repo) string {
	t.Helper()
	opened, err := workspace.Open(repo.Dir)
	if err != nil {
		t.Fatal(err)
	}
	advice := opened.CheckLocks()
	if err := opened.Close(); err != nil {
		t.Fatal(err)
	}
	return fmt.Sprint(advice)
}

func (k *killer) play(teammate *gittest.Repo, kills int) {
	t, repo := k.t, k.repo
	var owed []string
	var blocked int
	// A git that got SIGKILL leaves its locks, and only the user may remove those.
	kill := func(args ...string) bool {
		acknowledged := k.run(args...)
		if !acknowledged && removeNamedLocks(t, lockAdvice(t, repo)) {
			blocked++
		}
		return acknowledged
	}
	next := func(args ...string) { repo.Git(append([]string{"ws"}, args...)...) }
	for round := 0; k.total < kills; round++ {
		text := fmt.Sprintf("Own %d.", round)
		switch k.IntN(7) {
		case 0:
			theirs := fmt.Sprintf("%s %d.", pulledWords, round)
			raise(teammate, theirs)
			// A copy of a workspace that the remote has lost makes the fetch delete a ref, which locks them all.
			repo.Git("update-ref", "refs/workspace-remotes/origin/lost", "workspaces/login")
			if !kill("pull") {
				wantNothingAccepted(t, repo)
				next("pull")
			}
			owed = append(owed, theirs)
		case 1:
			kill("rename", "login", "other")
			if slices.Contains(wantNothingAccepted(t, repo), "login") {
				next("rename", "login", "other")
			}
			next("rename", "other", "login")
		case 2:
			kill("delete", "--yes", "login")
			if slices.Contains(wantNothingAccepted(t, repo), "login") {
				next("delete", "--yes", "login")
			}
			kill("restore", "login")
			if !slices.Contains(wantNothingAccepted(t, repo), "login") {
				next("restore", "login")
			}
		case 3:
			if !kill("pack") {
				repo.Git("fsck", "--connectivity-only")
			}
		default:
			if kill("raise", text) {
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
	t.Logf("%d kills %v; %d acknowledged writes; %d left a lock of git's", k.total, k.kills, len(owed), blocked)
}
