package main_test

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"git-ws/gitstore/gittest"
	"git-ws/review/view"
)

func newWorkspace(t *testing.T) *gittest.Repo {
	t.Helper()
	repo := gittest.New(t)
	repo.Commit("Start")
	repo.Git("ws", "new", "login")
	return repo
}

func raise(repo *gittest.Repo, title string) (id string) {
	id, _, _ = strings.Cut(strings.TrimPrefix(repo.Git("ws", "raise", title), "raised "), ":")
	return id
}

func headings(t *testing.T, repo *gittest.Repo) []view.Heading {
	t.Helper()
	var listed view.Workspace
	if err := json.Unmarshal([]byte(repo.Git("ws", "list", "--json")), &listed); err != nil {
		t.Fatal(err)
	}
	return listed.Headings
}

// writeAtOnce has a process for each heading run a command on it, each time with a text of its own, and returns the texts.
func writeAtOnce(t *testing.T, repo *gittest.Repo, command string, ids []string, times int) []string {
	t.Helper()
	texts := make([]string, len(ids)*times)
	for i := range texts {
		texts[i] = fmt.Sprintf("text %05d", i)
	}
	var writers sync.WaitGroup
	for i, id := range ids {
		writers.Go(func() {
			for _, text := range texts[i*times:][:times] {
				if _, err := repo.Try("ws", command, id, text); err != nil {
					t.Error(err)
				}
			}
		})
	}
	writers.Wait()
	return texts
}

// keepHouse runs git's chores over and over. Stop ends that, and says how often each succeeded.
func keepHouse(t *testing.T, repo *gittest.Repo) (stop func() map[string]int) {
	t.Helper()
	upstream := repo.Clone()
	done, runs := make(chan struct{}), map[string]int{}
	var chores sync.WaitGroup
	var counting sync.Mutex
	for _, chore := range [][]string{{"pack-refs", "--all"}, {"gc", "--quiet"}, {"fetch", upstream.Dir, "main:refs/remotes/upstream/main"}} {
		chores.Go(func() {
			for {
				if chore[0] == "fetch" {
					if _, err := upstream.Try("commit", "--allow-empty", "--message=More"); err != nil {
						t.Error(err)
					}
				}
				// The chores compete for git's locks, so any may fail.
				if _, err := repo.Try(chore...); err == nil {
					counting.Lock()
					runs[chore[0]]++
					counting.Unlock()
				}
				select {
				case <-done:
					return
				case <-time.After(time.Duration(gittest.Size(1, 500)) * time.Millisecond):
				}
			}
		})
	}
	return func() map[string]int {
		close(done)
		chores.Wait()
		return runs
	}
}

// Each write rewords a question, which keeps the file small. The history shows that none was lost.
func TestTrialOfWritersBesideGitsChores(t *testing.T) {
	repo := newWorkspace(t)
	ids := make([]string, 16)
	for i := range ids {
		ids[i] = raise(repo, fmt.Sprint("Question ", i))
	}
	stop := keepHouse(t, repo)
	want := writeAtOnce(t, repo, "reword", ids, gittest.Size(80, 10_000)/len(ids))
	t.Logf("%d processes wrote %d times, beside %v", len(ids), len(want), stop())

	var got []string
	patches := repo.Git("log", "--patch", "--unified=0", "--format=", "workspaces/login")
	for _, added := range regexp.MustCompile(`(?m)^\+\*.* (text \d+)`).FindAllStringSubmatch(patches, -1) {
		got = append(got, added[1])
	}
	if slices.Sort(got); !slices.Equal(got, want) {
		t.Errorf("the history adds %d texts, want each of %d once", len(got), len(want))
	}
	if commits := repo.Git("rev-list", "--count", "workspaces/login"); commits != fmt.Sprint(1+len(ids)+len(want)) {
		t.Errorf("%s commits, want one for each write", commits)
	}
	repo.Git("fsck", "--strict")
}

func TestTwentyAnswersAtOnceAreAllKept(t *testing.T) {
	repo := newWorkspace(t)
	want := writeAtOnce(t, repo, "answer", slices.Repeat([]string{raise(repo, "Pick a name")}, 20), 1)
	var got []string
	for _, entry := range headings(t, repo)[0].Thread {
		got = append(got, entry.Text)
	}
	if slices.Sort(got); !slices.Equal(got, want) {
		t.Errorf("kept %q, want %q", got, want)
	}
}
