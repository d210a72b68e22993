package main_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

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

// writeAtOnce runs a command from many processes at once, each time with a text of its own, and returns the texts.
func writeAtOnce(t *testing.T, repo *gittest.Repo, processes, times int, args ...string) []string {
	t.Helper()
	texts := make([]string, processes*times)
	for i := range texts {
		texts[i] = fmt.Sprintf("text %03d", i)
	}
	var writers sync.WaitGroup
	for share := range slices.Chunk(texts, times) {
		writers.Go(func() {
			for _, text := range share {
				if _, err := repo.Try(slices.Concat([]string{"ws"}, args, []string{text})...); err != nil {
					t.Error(err)
				}
			}
		})
	}
	writers.Wait()
	return texts
}

func TestWritersBesideGitsMaintenanceLoseNothing(t *testing.T) {
	repo := newWorkspace(t)
	done := make(chan struct{})
	var maintenance sync.WaitGroup
	for _, chore := range [][]string{{"pack-refs", "--all"}, {"gc", "--quiet"}} {
		maintenance.Go(func() {
			for {
				// The two chores compete for git's locks, so either may fail.
				if _, err := repo.Try(chore...); err != nil {
					t.Log(err)
				}
				select {
				case <-done:
					return
				default:
				}
			}
		})
	}
	want := writeAtOnce(t, repo, 16, 5, "raise")
	close(done)
	maintenance.Wait()

	var got []string
	for _, heading := range headings(t, repo) {
		got = append(got, heading.Title)
	}
	if slices.Sort(got); !slices.Equal(got, want) {
		t.Errorf("kept %q, want %q", got, want)
	}
	if commits := repo.Git("rev-list", "--count", "workspaces/login"); commits != fmt.Sprint(len(want)+1) {
		t.Errorf("%s commits, want one for each of %d writes and the first", commits, len(want))
	}
	repo.Git("fsck", "--strict")
}

func TestTwentyAnswersAtOnceAreAllKept(t *testing.T) {
	repo := newWorkspace(t)
	want := writeAtOnce(t, repo, 20, 1, "answer", raise(repo, "Pick a name"))
	var got []string
	for _, entry := range headings(t, repo)[0].Thread {
		got = append(got, entry.Text)
	}
	if slices.Sort(got); !slices.Equal(got, want) {
		t.Errorf("kept %q, want %q", got, want)
	}
}
