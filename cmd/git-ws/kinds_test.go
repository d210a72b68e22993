package main_test

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"git-ws/cmd/internal/mcp/mcpclient"
	"git-ws/gitstore/gittest"
	"git-ws/review/prompt"
)

func TestAReviewInEveryKindOfRepository(t *testing.T) {
	gittest.EveryKind(t, func(t *testing.T, repo *gittest.Repo) {
		file, place := "dir/a.txt", "dir/a.txt:1"
		if top, err := repo.Try("rev-parse", "--show-toplevel"); err == nil {
			file = filepath.Join(top, file)
			gittest.At(t, top).Write("dir/staged.txt", "staged\n")
			gittest.At(t, top).Write("dir/a.txt", "inserted\nthree\n")
			repo.Git("add", filepath.Join(top, "dir/staged.txt"))
			// With a sparse index, git add names trees that it does not write, and git fsck misses them.
			repo.Git("write-tree")
			place += " (moved to dir/a.txt:2)"
		}
		before := usersWork(t, repo)

		repo.Git("ws", "new", "login")
		id := askAndAnswer(t, repo, file)
		wantIn(t, repo.Git("ws", "show", id), place+"\n", "-two", "+three", "me: it is enough")
		wantIn(t, repo.Git("ws", "diff", id), "-two\n+three")
		repo.Git("ws", "drop", id)
		repo.Git("ws", "undo")
		repo.Git("ws", "rename", "login", "auth")
		repo.Git("ws", "delete", "auth", "--yes")
		if left := repo.Git("for-each-ref", "refs/workspaces/"); left != "" {
			t.Errorf("deleting left %s", left)
		}
		repo.Git("ws", "restore", "auth")
		shareWithATeammate(t, repo, id)
		wantIn(t, repo.Git("show", "workspaces/auth:workspace.org"), "Why three?", "me: it is enough", "me: from afar", "me: from here")

		repo.Git("fsck", "--strict")
		if after := usersWork(t, repo); after != before {
			t.Errorf("the user's work was\n%s\nand is\n%s", before, after)
		}
	})
}

// askAndAnswer has a writer ask about the last commit, sleep, and take up the user's answer.
func askAndAnswer(t *testing.T, repo *gittest.Repo, file string) (id string) {
	c := startClaude(t, repo, "one", "startup").enter("login")
	defer c.quit()
	asked := c.call(prompt.QuestionTool, mcpclient.Args{"label": "Why three?", "note": "why :: it was two", "file": file, "line": 1, "revspec": "HEAD^!"})
	wantIn(t, asked.Text, "dir/a.txt:1 (with its hunk)")
	id = string(asked.ID())

	c.hook("Stop", nil)
	woken := c.sleep()
	repo.Git("ws", "answer", id, "it is enough")
	wantIn(t, receive(t, woken), "yours "+id, "me: it is enough")
	wantIn(t, c.bash("ls"), "deny", "you hold no question")
	wantIn(t, c.call(prompt.StateTool, mcpclient.Args{"id": id, "act": "work"}).Text, "held "+id)
	wantSilence(t, c.bash("ls"))
	return id
}

// shareWithATeammate pushes the workspace, and merges an answer that was given on the remote.
func shareWithATeammate(t *testing.T, repo *gittest.Repo, id string) {
	// The teammate's git must not see the variables that name this repository.
	hub := gittest.TempDir(t)
	teammate := func(args ...string) {
		repo.Git(append([]string{"-c", `alias.there=!unset GIT_DIR GIT_WORK_TREE; git -C "` + hub + `"`, "there"}, args...)...)
	}
	teammate("init", "--bare", "--template=", "--object-format="+repo.Git("rev-parse", "--show-object-format"))
	repo.Git("remote", "add", "hub", hub)
	repo.Git("ws", "-w", "auth", "push", "hub")
	teammate("ws", "-w", "auth", "answer", id, "from afar")
	repo.Git("ws", "-w", "auth", "answer", id, "from here")
	wantIn(t, repo.Git("ws", "pull", "hub"), "merged from hub", "1 new answer")
}

// usersWork describes HEAD, the branches, and every byte of the index and the working tree.
func usersWork(t *testing.T, repo *gittest.Repo) string {
	t.Helper()
	var work strings.Builder
	fmt.Fprintln(&work, repo.Git("rev-parse", "HEAD", "--symbolic-full-name", "HEAD"))
	fmt.Fprintln(&work, repo.Git("for-each-ref", "refs/heads", "refs/tags", "refs/stash"))
	top, err := repo.Try("rev-parse", "--show-toplevel")
	if err != nil {
		top = ""
	}
	for _, root := range []string{repo.Git("rev-parse", "--path-format=absolute", "--git-path", "index"), top} {
		err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
				return err
			case entry.IsDir() && entry.Name() == ".git":
				return filepath.SkipDir
			case entry.IsDir():
				return nil
			}
			content, err := os.ReadFile(path)
			fmt.Fprintf(&work, "%x %s\n", sha256.Sum256(content), path)
			return err
		})
		if os.IsNotExist(err) {
			fmt.Fprintf(&work, "no %q\n", root)
		} else if err != nil {
			t.Fatal(err)
		}
	}
	return work.String()
}
