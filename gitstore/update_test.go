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
		"a lock that git left long ago is cleared": func(t *testing.T, git *gittest.Repo, repo *Repo) {
			git.Write(".git/"+string(testRef)+".lock", "")
			equal(t, len(must(repo.Refs("refs/workspaces/"))), 1)
			ok(t, os.Chtimes(repo.refLock(testRef).path, time.Time{}, time.Now().Add(-2*abandonedAfter)))
			ok(t, appendLine(repo, "b"))
		},
		"the locks of our own killed git are cleared, and no older one": func(t *testing.T, git *gittest.Repo, repo *Repo) {
			git.Git("pack-refs", "--all")
			git.Write(".git/ws/locks/"+transcriptPrefix+"dead", string(testRef)+"\n"+started)
			for _, file := range []string{string(testRef) + ".lock", "packed-refs.lock", "packed-refs.new"} {
				git.Write(".git/"+file, "")
			}
			ok(t, repo.SwapRef(testRef, must(repo.ReadRef(testRef)), ""))

			git.Write(".git/packed-refs.lock", "")
			ok(t, os.Chtimes(git.Path(".git/packed-refs.lock"), time.Time{}, time.Now().Add(-lockPatience)))
			git.Write(".git/ws/locks/"+transcriptPrefix+"dead", string(testRef)+"\n"+started)
			ok(t, repo.clearAfterKilledGits())
			equal(t, exists(git.Path(".git/packed-refs.lock")), true)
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

func TestAdvanceLeavesNoTicketBehind(t *testing.T) {
	t.Parallel()
	git := project(t)
	repo := open(t, git.Dir)
	head := must(repo.Head())
	ok(t, repo.SwapRef(testRef, "", must(repo.ResolveCommit("HEAD^"))))
	for _, end := range []func(written Hash) (Hash, error){
		func(Hash) (Hash, error) { return "", io.EOF },
		func(Hash) (Hash, error) { return head, nil }, // not the commit that the ticket was begun for
		func(written Hash) (Hash, error) { return written, nil },
	} {
		want := must(repo.ReadRef(testRef))
		_, err := repo.Advance(testRef, func(at Hash, writeCommit CommitWriter) (Hash, error) {
			next, err := end(must(writeCommit(NewCommit{Parents: []Hash{at}, Message: "next"})))
			want = cmp.Or(next, want)
			return next, err
		})
		equal(t, err == nil || errors.Is(err, io.EOF), true)
		equal(t, git.Git("rev-parse", string(testRef)), string(want))
		equal(t, len(must(filepath.Glob(repo.localPath("locks", "ref-*")))), 0)
	}
}

func TestAPlainWriteClearsTheLockOfAKilledGit(t *testing.T) {
	t.Parallel()
	git := project(t)
	repo := open(t, git.Dir)
	parent := must(repo.ResolveCommit("HEAD^"))
	ok(t, repo.SwapRef(testRef, "", parent))
	ok(t, os.WriteFile(repo.localPath("locks", transcriptPrefix+"killed"), []byte("refs/workspaces/other\n"+started), 0o666))
	git.Write(".git/packed-refs.lock", "")

	ok(t, repo.SwapRef(testRef, parent, must(repo.Head())))
	git.Git("pack-refs", "--all")
}
