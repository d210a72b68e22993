package main_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"git-ws/gitstore/gittest"
)

func TestTrialOfKillsOfAnApply(t *testing.T) {
	before := tree{"gone.txt": "gone\n", "moved.txt": "moved\n"}
	after := tree{"made/new.txt": "new\n", "made/moved.txt": "moved\n"}
	actions := []fields{
		{"action": "delete", "file": "gone.txt"},
		{"action": "move", "file": "moved.txt", "to": "made/moved.txt"},
		{"action": "create", "file": "made/new.txt", "text": "new\n"},
	}
	for i := range 17 {
		name := fmt.Sprintf("dir%d/%d.txt", i%3, i)
		before[name], after[name], actions = "old\n", "new\n", append(actions, editOf(name, "old", "new"))
	}
	repo := withFiles(newWorkspace(t), before)
	writer := startClaude(t, repo, "one", "startup").enter("login")
	k := newKiller(t, repo, killSession)

	var putBack int
	for id := writer.propose(actions...); k.total < gittest.Size(25, 500); {
		acknowledged := k.run("apply", id)
		left := treeOf(t, repo)
		recorded := strings.Contains(repo.Git("ws", "show", id), "applied the proposal")
		if acknowledged && !recorded {
			t.Fatal("an acknowledged apply is not recorded")
		}
		if !recorded {
			wantTree(t, repo, before)
			if !maps.Equal(left, before) {
				putBack++
			}
			wantSilence(t, repo.Git("clean", "--dry-run", "-d"))
			continue
		}
		wantTree(t, repo, after)
		repo.Git("ws", "revert", id)
		wantTree(t, repo, before)
		repo.Git("ws", "drop", id)
		id = writer.propose(actions...)
	}
	repo.Git("fsck", "--strict")
	t.Logf("%d kills: after %d the files were put back", k.total, putBack)
}
