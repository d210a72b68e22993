package gitstore

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"git-ws/gitstore/gittest"
)

func numbered(prefix string, count int) []string {
	lines := make([]string, count)
	for i := range lines {
		lines[i] = fmt.Sprint(prefix, "-", i)
	}
	return lines
}

func TestProcessesBesideHousekeepingLoseNothing(t *testing.T) {
	const writers, writes = 16, 20
	git := project(t)
	done := make(chan struct{})
	var housekeeping, writing sync.WaitGroup
	for _, args := range [][]string{{"pack-refs", "--all"}, {"gc", "--quiet"}} {
		housekeeping.Go(func() {
			for {
				select {
				case <-done:
					return
				default:
					_, _ = git.Try(args...) // The two can refuse each other.
				}
			}
		})
	}
	var want []string
	for writer := range writers {
		lines := numbered(fmt.Sprint("writer", writer), writes)
		want = append(want, lines...)
		writing.Go(func() {
			if err := process(t, git.Dir, "append", lines...).Run(); err != nil {
				t.Error(err)
			}
		})
	}
	writing.Wait()
	close(done)
	housekeeping.Wait()
	got := strings.Fields(git.Git("show", "workspaces/test:lines"))
	equal(t, slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want)))
	equal(t, git.Git("rev-list", "--count", string(testRef)), fmt.Sprint(writers*writes))
	git.Git("fsck", "--strict")
}

// The queue only saves work, so the swap must hold without it, against git's own as well.
func TestSwapsRaceGitWithoutLoss(t *testing.T) {
	git := project(t)
	repo := open(t, git.Dir)
	ok(t, appendLine(repo, "first"))
	byGit := func(old, next Hash) error {
		return errorOf(git.Try("update-ref", string(testRef), string(next), string(old)))
	}
	byUs := func(old, next Hash) error { return repo.SwapRef(testRef, old, next) }
	var group sync.WaitGroup
	for racer, swap := range []func(old, next Hash) error{byGit, byUs, byUs, byUs} {
		group.Go(func() {
			for won := 0; won < 20; {
				head := must(repo.ReadRef(testRef))
				if err := swap(head, must(repo.WriteCommit(NewCommit{Parents: []Hash{head}, Message: fmt.Sprint(racer)}))); err == nil {
					won++
				} else if racer > 0 && !errors.Is(err, ErrMoved) {
					t.Error(err)
					return
				}
			}
		})
	}
	group.Wait()
	equal(t, git.Git("rev-list", "--count", string(testRef)), "81")
}

// start runs a process until it prints its first line.
func start(t *testing.T, cmd *exec.Cmd) (first string, rest io.Reader) {
	t.Helper()
	must(cmd.StdinPipe()) // It stays open for the process to wait on.
	output := bufio.NewReader(must(cmd.StdoutPipe()))
	ok(t, cmd.Start())
	return must(output.ReadString('\n')), output
}

func kill(t *testing.T, cmd *exec.Cmd) {
	ok(t, cmd.Process.Kill())
	must(cmd.Process.Wait())
}

func TestKilledWritersLoseNothingAndBlockNobody(t *testing.T) {
	t.Parallel()
	git := project(t)
	var acknowledged []string
	for round := range 40 {
		writer := process(t, git.Dir, "append", numbered(fmt.Sprint("round", round), 1000)...)
		first, rest := start(t, writer)
		time.Sleep(time.Duration(round) * 100 * time.Microsecond)
		kill(t, writer)
		acknowledged = append(acknowledged, strings.Fields(first+string(must(io.ReadAll(rest))))...)
	}
	repo := open(t, git.Dir)
	ok(t, appendLine(repo, "last"))
	stored := strings.Fields(git.Git("show", "workspaces/test:lines"))
	equal(t, slices.DeleteFunc(acknowledged, func(line string) bool { return slices.Contains(stored, line) }), []string{})
	equal(t, len(must(os.ReadDir(repo.localPath("locks")))), 1)
	git.Git("fsck", "--strict")
}

func TestLocks(t *testing.T) {
	t.Parallel()
	cases := map[string]func(*testing.T, *gittest.Repo, *Repo){
		"a killed process's lock is cleared": func(t *testing.T, git *gittest.Repo, repo *Repo) {
			for _, write := range []func() error{
				func() error { return appendLine(repo, "b") },
				func() error { return repo.SwapRef(testRef, must(repo.ReadRef(testRef)), "") },
			} {
				holder := process(t, git.Dir, "hold", string(testRef))
				start(t, holder)
				kill(t, holder)
				equal(t, exists(repo.refLock(testRef).path), true)
				ok(t, write())
			}
		},
		"a stopped process does not hold up the queue": func(t *testing.T, git *gittest.Repo, repo *Repo) {
			holder := process(t, git.Dir, "hold", "refs/workspaces/other")
			start(t, holder)
			defer kill(t, holder)
			ok(t, appendLine(repo, "b"))
		},
		"a live git's lock is respected": func(t *testing.T, git *gittest.Repo, repo *Repo) {
			old, head := must(repo.ReadRef(testRef)), must(repo.Head())
			holder := exec.Command("git", "-C", git.Dir, "update-ref", "--stdin")
			input, output := must(holder.StdinPipe()), bufio.NewReader(must(holder.StdoutPipe()))
			ok(t, holder.Start())
			fmt.Fprintf(input, "start\nupdate %s %s\nprepare\n", testRef, head)
			equal(t, must(output.ReadString('\n'))+must(output.ReadString('\n')), "start: ok\nprepare: ok\n")
			fails(t, repo.SwapRef(testRef, old, head), ErrLocked)
			fmt.Fprintln(input, "commit")
			ok(t, errors.Join(input.Close(), holder.Wait()))
			equal(t, must(repo.ReadRef(testRef)), head)
		},
		"a lock that is not ours is named, and stays however old it is": func(t *testing.T, git *gittest.Repo, repo *Repo) {
			lock := repo.refLock(testRef).path
			git.Write(".git/"+string(testRef)+".lock", "")
			equal(t, len(must(repo.Refs("refs/workspaces/"))), 1)
			ok(t, os.Chtimes(lock, time.Time{}, time.Now().Add(-24*time.Hour)))
			git.Write(".git/ws/locks/"+ticketPrefix+"dead", "")
			wantLocked(t, appendLine(repo, "b"), lock)
		},
		"a lock on all refs is named, and stays": func(t *testing.T, git *gittest.Repo, repo *Repo) {
			git.Write(".git/packed-refs.lock", "")
			ok(t, appendLine(repo, "b"))
			wantLocked(t, repo.SwapRef(testRef, must(repo.ReadRef(testRef)), ""), git.Path(".git/packed-refs.lock"))
			equal(t, git.Git("show", "workspaces/test:lines"), "a\nb")
		},
		"a lock in the way of a fetch is named, and stays": func(t *testing.T, git *gittest.Repo, repo *Repo) {
			git.Write(".git/refs/mirror/test.lock", "")
			wantLocked(t, repo.Transport(git.Dir, io.Discard).Fetch(Mirror{From: testPrefix, To: "refs/mirror/"}), git.Path(".git/refs/mirror/test.lock"))
		},
		"a fetch clears the lock of a killed process": func(t *testing.T, git *gittest.Repo, repo *Repo) {
			holder := process(t, git.Dir, "hold", "refs/mirror/test")
			start(t, holder)
			kill(t, holder)
			ok(t, repo.Transport(git.Dir, nil).Fetch(Mirror{From: testPrefix, To: "refs/mirror/"}))
		},
		"an empty directory is no obstacle": func(t *testing.T, git *gittest.Repo, repo *Repo) {
			git.Git("pack-refs", "--all")
			ok(t, os.MkdirAll(repo.refPath(testRef+"/empty"), 0o700))
			ok(t, appendLine(repo, "b"))
			equal(t, git.Git("show", "workspaces/test:lines"), "a\nb")
		},
	}
	for name, check := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			git := project(t)
			repo := open(t, git.Dir)
			ok(t, appendLine(repo, "a"))
			check(t, git, repo)
		})
	}
}

func TestUpdateRetriesAndStops(t *testing.T) {
	t.Parallel()
	git := project(t)
	repo := open(t, git.Dir)
	head, parent := must(repo.Head()), must(repo.ResolveCommit("HEAD^"))
	equal(t, must(repo.Update(testRef, func(seen Hash) (Hash, error) { return seen, nil })), "")
	fails(t, errorOf(repo.Update(testRef, func(Hash) (Hash, error) { return head, io.EOF })), io.EOF)
	var seen []Hash
	equal(t, must(repo.Update(testRef, func(at Hash) (Hash, error) {
		seen = append(seen, at)
		git.Git("update-ref", string(testRef), string(parent))
		return head, nil
	})), head)
	equal(t, seen, []Hash{"", parent})
}

func TestAScratchRefAppearsHoweverTheUpdateEnds(t *testing.T) {
	t.Parallel()
	git := gittest.New(t)
	git.Commit("Start")
	repo := open(t, git.Dir)
	head := must(repo.ResolveCommit("HEAD"))
	for i, failure := range []error{io.EOF, nil, nil} { // The update fails, moves the ref, and changes nothing.
		scratch, results := Ref(fmt.Sprint("refs/scratch/", i)), 0
		_, err := repo.Advance(testRef, func(_ Hash, move *Move) (Hash, error) {
			for range 2 {
				move.CreateScratchRef(scratch, head, func(err error) {
					ok(t, err)
					results++
				})
			}
			return head, failure
		})
		equal(t, errors.Is(err, failure), true)
		equal(t, results, 2)
		equal(t, git.Git("rev-parse", string(scratch)), string(head))
		equal(t, len(must(namesIn(repo.localPath("locks"), ticketPrefix))), 0)
	}
}

func TestAdvanceLeavesNoTicketBehind(t *testing.T) {
	t.Parallel()
	git := project(t)
	repo := open(t, git.Dir)
	head := must(repo.Head())
	ok(t, repo.SwapRef(testRef, "", must(repo.ResolveCommit("HEAD^"))))
	for _, end := range []func(written Hash) (Hash, error){
		func(Hash) (Hash, error) { return "", io.EOF },
		func(Hash) (Hash, error) { return head, nil }, // not the commit that was written
		func(written Hash) (Hash, error) { return written, nil },
	} {
		want := must(repo.ReadRef(testRef))
		_, err := repo.Advance(testRef, func(at Hash, move *Move) (Hash, error) {
			next, err := end(must(move.WriteCommit(NewCommit{Parents: []Hash{at}, Message: "next"})))
			want = cmp.Or(next, want)
			return next, err
		})
		equal(t, err == nil || errors.Is(err, io.EOF), true)
		equal(t, git.Git("rev-parse", string(testRef)), string(want))
		equal(t, len(must(filepath.Glob(repo.localPath("locks", "ref-*")))), 0)
	}
}

func wantLocked(t *testing.T, err error, lock string) {
	t.Helper()
	fails(t, err, ErrLocked)
	if !strings.Contains(err.Error(), "if no git is running, remove "+lock) || !exists(lock) {
		t.Errorf("%s is gone, or the error does not say what to do with it: %v", lock, err)
	}
}

// Git would take the lock on packed-refs to delete a ref, and could leave it if it were killed.
func TestLooseRefsAreMadeAndDeletedWithoutGit(t *testing.T) {
	git := project(t)
	repo := open(t, git.Dir)
	head := must(repo.Head())
	git.Write(".git/refs/workspaces/keep", string(head)+"\n")
	trace := filepath.Join(t.TempDir(), "trace")
	t.Setenv("GIT_TRACE", trace)
	ok(t, repo.SwapRef(testRef, "", head))
	equal(t, git.Git("rev-parse", string(testRef)), string(head))
	ok(t, repo.SwapRef(testRef, head, ""))
	equal(t, git.Git("for-each-ref", "--format=%(refname)", testPrefix), "refs/workspaces/keep")
	equal(t, strings.Contains(string(must(os.ReadFile(trace))), "update-ref"), false)
}

func TestADeletedRefStaysDeletedBesidePackRefs(t *testing.T) {
	t.Parallel()
	git := project(t)
	repo := open(t, git.Dir)
	head := must(repo.Head())
	var packing sync.WaitGroup
	var packed atomic.Bool
	packing.Go(func() {
		defer packed.Store(true)
		for range 40 {
			if _, err := git.Try("-c", "core.packedRefsTimeout=-1", "pack-refs", "--all"); err != nil {
				t.Error(err)
			}
		}
	})
	for i := 0; !packed.Load(); i++ {
		ref := Ref(fmt.Sprint(testRef, i))
		if err := errors.Join(repo.SwapRef(ref, "", head), repo.SwapRef(ref, head, "")); err != nil {
			t.Error(err)
		}
	}
	packing.Wait()
	equal(t, git.Git("for-each-ref", testPrefix), "")
}
