package main_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"git-ws/cmd/internal/mcp/mcpclient"
	"git-ws/gitstore/gittest"
	"git-ws/review/prompt"
	"git-ws/review/workspace"
)

// pulledWords are in every question of a teammate's, none of which is ever accepted.
const pulledWords = "Pulled"

// sharedWorkspace returns a repository that has pulled a question, and the teammate's, which is its remote.
func sharedWorkspace(t *testing.T) (repo, teammate *gittest.Repo) {
	t.Helper()
	repo, teammate = newWorkspace(t), newWorkspace(t)
	teammate.Git("config", "user.name", "Bob")
	teammate.Git("config", "user.email", "bob@example.org")
	raise(teammate, pulledWords+" first")
	repo.Git("remote", "add", "origin", teammate.Dir)
	repo.Git("ws", "pull")
	return repo, teammate
}

// wantNothingAccepted checks what writers could read of every workspace, and returns their names.
func wantNothingAccepted(t *testing.T, repo *gittest.Repo) []string {
	t.Helper()
	opened, err := workspace.Open(repo.Dir)
	if err != nil {
		t.Fatal(err)
	}
	names := strings.Fields(repo.Git("for-each-ref", "--format=%(refname:lstrip=2)", "refs/workspaces"))
	for _, name := range names {
		ws, err := opened.Select(name)
		if err != nil {
			t.Fatal(err)
		}
		snapshot, err := ws.Read()
		if err != nil {
			t.Fatal(err)
		}
		if strings.Contains(string(snapshot.Accepted().Bytes()), pulledWords) {
			t.Fatalf("in %s, what was pulled has become accepted", name)
		}
	}
	return names
}

// localFiles reads every file under ws, by its path in the repository.
func localFiles(t *testing.T, repo *gittest.Repo) map[string]string {
	t.Helper()
	files := map[string]string{}
	err := fs.WalkDir(os.DirFS(repo.Dir), ".git/ws", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[path] = repo.Read(path)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func TestTrialOfDamagedLocalState(t *testing.T) {
	repo, _ := sharedWorkspace(t)
	repo.Write("draft.go", "package draft\n\nvar uncommitted = true\n")
	repo.Git("ws", "raise", "Own question", "--at", "draft.go:3")
	repo.Write("draft.go", "package draft\n\n// It has moved.\nvar uncommitted = true\n")
	session := startClaude(t, repo, "one", "startup").enter("login")
	session.call(prompt.DiffTool, mcpclient.Args{"revspec": "HEAD"})
	session.bash("ls")
	session.quit()
	head, shown := repo.Git("rev-parse", "workspaces/login"), repo.Git("ws", "show", "--json")

	damages := []string{`{".":"../.."}`, "", "\x00\xff{\"a", "null", "[1]",
		`{"pending":{"headings":null},"sessions":{"x":null},"bindings":{"one":{"workspace":".."}},"shown":{"x":null}}`}
	damages = damages[:gittest.Size(1, len(damages))]
	files, tried := localFiles(t, repo), 0
	for path, content := range files {
		if content == "" && gittest.Size(0, 1) == 0 {
			continue // Nothing reads a lock's content.
		}
		for _, damage := range damages {
			repo.Git("update-ref", "refs/workspaces/login", head)
			repo.Remove(".git/ws")
			for path, content := range files {
				repo.Write(path, content)
			}
			want := shown
			if strings.Contains(path, "/originals/") { // The place is then followed from its excerpt.
				repo.Remove(path)
				want = repo.Git("ws", "show", "--json")
			}
			repo.Write(path, damage)
			tried++
			t.Run(path, func(t *testing.T) {
				repo := gittest.At(t, repo.Dir)
				t.Logf("with %q", damage)
				got, err := repo.Try("ws", "show", "--json")
				if filepath.Base(path) == "acceptance.json" { // Nothing is accepted then, not even the user's own.
					wantIn(t, repo.Git("ws", "accept"), "Own question")
					wantNothingAccepted(t, repo)
					return
				}
				if err != nil || got != want {
					t.Fatalf("show gave %v:\n%s\nwant:\n%s", err, got, want)
				}
				wantNothingAccepted(t, repo)
				for _, command := range [][]string{{"status"}, {"log"}, {"raise", "More"}, {"undo"}, {"pull"}, {"switch", "login"}} {
					repo.Git(append([]string{"ws"}, command...)...)
				}
				resumed := startClaude(t, repo, "one", "resume")
				resumed.call(prompt.SetWorkspaceTool, mcpclient.Args{"name": "login"})
				wantIn(t, resumed.call(prompt.ListTool, nil).Text, "Own question")
			})
		}
	}
	t.Logf("%d files, %d cases", len(files), tried)
}

func TestARunningServerBindsAgainAfterLosingLocalState(t *testing.T) {
	repo := newWorkspace(t)
	raise(repo, "Own question")
	session := startClaude(t, repo, "one", "startup").enter("login")
	for _, lost := range []string{".git/ws/sessions", ".git/ws"} {
		repo.Remove(lost)
		wantIn(t, session.call(prompt.SetWorkspaceTool, mcpclient.Args{"name": "login"}).Text, "Bound to")
		wantIn(t, session.call(prompt.ListTool, nil).Text, "Own question")
		wantIn(t, repo.Git("ws", "status"), "claude")
	}
}
