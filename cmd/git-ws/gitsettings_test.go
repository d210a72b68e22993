package main_test

import (
	"os/exec"
	"strings"
	"testing"
)

func TestRepairAfterFilterRepo(t *testing.T) {
	if _, err := exec.LookPath("git-filter-repo"); err != nil {
		t.Skip("git-filter-repo is not on the PATH")
	}
	repo, teammate := sharedWorkspace(t)
	raise(repo, "Never pushed")
	raise(teammate, pulledWords+" second")
	repo.Git("ws", "pull")
	head, file := repo.Git("rev-parse", "workspaces/login"), repo.Git("show", "workspaces/login:workspace.org")
	repo.Git("filter-repo", "--force", "--replace-refs=update-and-add", "--to-subdirectory-filter", "services/auth")

	found, _ := repo.Try("ws", "doctor", "--json") // It exits with 1 on any fault.
	wantIn(t, found, "moved its files into services/auth/")
	found, _ = repo.Try("ws", "doctor", "--json", "--repair")
	wantIn(t, found, "login has its files back from services/auth/")
	if now := repo.Git("rev-parse", "workspaces/login"); now != head {
		t.Errorf("the workspace is at %s, and was at %s", now, head)
	}
	wantIn(t, repo.Git("show", "workspaces/login:workspace.org"), file)
	wantNothingAccepted(t, repo)

	// With --path the workspace is gone, and a pull brings back what a remote has.
	repo.Git("filter-repo", "--force", "--path", "services")
	if left := workspaceRefs(repo); left != "" {
		t.Fatalf("the manual says that --path deletes workspaces, but it left %s", left)
	}
	repo.Git("remote", "add", "again", teammate.Dir)
	repo.Git("ws", "pull", "again")
	wantIn(t, repo.Git("ws", "list"), pulledWords+" second")
}

func TestEveryCommitIsSignedOnRequest(t *testing.T) {
	repo, teammate := sharedWorkspace(t)
	repo.SignWithSSH()
	repo.Git("config", "ws.sign", "true")
	raise(teammate, pulledWords+" second")
	for _, write := range [][]string{{"raise", "Own"}, {"undo"}, {"pull"}, {"compact", "--yes"}} {
		before := workspaceRefs(repo)
		if repo.Git(append([]string{"ws"}, write...)...); workspaceRefs(repo) == before {
			t.Errorf("%q made no commit", write)
		}
		repo.Git("verify-commit", "workspaces/login")
	}
	repo.Git("ws", "new", "other")
	repo.Git("verify-commit", "workspaces/other")

	before := workspaceRefs(repo)
	repo.Git("config", "user.signingKey", repo.Path("missing"))
	if _, err := repo.Try("ws", "raise", "Unsigned"); err == nil || !strings.Contains(err.Error(), "ws.sign") || workspaceRefs(repo) != before {
		t.Errorf("a write that could not be signed gave %v", err)
	}
}
