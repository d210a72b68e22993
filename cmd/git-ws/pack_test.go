package main_test

import (
	"path/filepath"
	"testing"
	"time"

	"git-ws/cmd/internal/mcp/mcpclient"
	"git-ws/gitstore/gittest"
	"git-ws/review/prompt"
)

// newPackingWorkspace is due for packing after every write.
func newPackingWorkspace(t *testing.T) *gittest.Repo {
	t.Helper()
	repo := newWorkspace(t)
	repo.Git("config", "maintenance.auto", "true")
	repo.Git("config", "gc.auto", "8")
	return repo
}

func countFiles(t *testing.T, repo *gittest.Repo, pattern string) int {
	t.Helper()
	found, err := filepath.Glob(repo.Path(pattern))
	if err != nil {
		t.Fatal(err)
	}
	return len(found)
}

func TestAWriteLeavesPackingToRunByItself(t *testing.T) {
	repo := newPackingWorkspace(t)
	raise(repo, "Rename the handler")
	// Its last step is to remove the journal that it took, which leaves the list of what it spared.
	done := func() bool {
		return countFiles(t, repo, ".git/objects/pack/*.idx") == 1 && countFiles(t, repo, ".git/ws/packing/taken-*") == 1
	}
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("nothing was packed")
		}
	}
	repo.Git("fsck", "--strict")
}

func TestAWritersActPacks(t *testing.T) {
	repo := newPackingWorkspace(t)
	repo.Git("config", "gc.autoDetach", "false")
	client, err := mcpclient.Start(t.Context(), mcpclient.Options{Dir: repo.Dir, Flags: []string{"-w", "login"}})
	if err != nil {
		t.Fatal(err)
	}
	result, err := client.Call(t.Context(), prompt.QuestionTool, mcpclient.Args{"label": "Is this right?", "note": []string{"why :: it changed"}})
	if closeErr := client.Close(); err != nil || closeErr != nil || result.IsError {
		t.Fatal(err, closeErr, result.Text)
	}
	if packs := countFiles(t, repo, ".git/objects/pack/*.pack"); packs != 1 {
		t.Errorf("there are %d packs", packs)
	}
}
