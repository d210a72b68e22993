//go:build unix

package main_test

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"git-ws/cmd/internal/mcp/mcpclient"
	"git-ws/gitstore/gittest"
	"git-ws/review/prompt"
)

// tree is the content of each file of a working tree.
type tree map[string]string

func startingTree() tree { return tree{"a.txt": "one\ntwo\n", "dir/b.txt": "three\r\nfour"} }

func treeOf(t *testing.T, repo *gittest.Repo) tree {
	t.Helper()
	found := tree{}
	err := fs.WalkDir(os.DirFS(repo.Dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if name == ".git" {
			return fs.SkipDir
		} else if err == nil && !entry.IsDir() {
			found[name] = repo.Read(name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func wantTree(t *testing.T, repo *gittest.Repo, want tree) {
	t.Helper()
	if got := treeOf(t, repo); !maps.Equal(got, want) {
		t.Fatalf("the files are\n%q\nwant\n%q", got, want)
	}
}

func withFiles(repo *gittest.Repo, files tree) *gittest.Repo {
	for name, content := range files {
		repo.Write(name, content)
	}
	repo.Commit("Add files")
	return repo
}

func newProposer(t *testing.T, repo *gittest.Repo) *claude {
	t.Helper()
	return startClaude(t, withFiles(repo, startingTree()), "one", "startup").enter("login")
}

func (c *claude) offer(change mcpclient.Args) mcpclient.Result {
	c.t.Helper()
	change["label"], change["note"] = "Change it?", []string{"why :: it reads better"}
	return c.call(prompt.ProposeTool, change)
}

func (c *claude) propose(actions ...fields) (id string) {
	c.t.Helper()
	result := c.offer(mcpclient.Args{"actions": actions})
	wantIn(c.t, result.Text, "added ")
	return string(result.ID())
}

func (c *claude) proposeBoth() (id string) {
	c.t.Helper()
	return c.propose(editOf("a.txt", "two", "2"), editOf("dir/b.txt", "three", "3"))
}

func (c *claude) hears() string {
	c.t.Helper()
	return c.call(prompt.WaitTool, mcpclient.Args{"seconds": 1}).Text
}

func editOf(file, old, replacement string) fields {
	return fields{"action": "edit", "file": file, "old": old, "new": replacement}
}

// refusal runs a git ws command that must fail, and returns what it said.
func refusal(t *testing.T, repo *gittest.Repo, args ...string) string {
	t.Helper()
	output, err := repo.Try(append([]string{"ws"}, args...)...)
	if err == nil {
		t.Fatalf("git ws %q worked: %s", args, output)
	}
	return err.Error()
}

func TestEachKindOfProposalIsAppliedAndReverted(t *testing.T) {
	repo := newWorkspace(t)
	writer := newProposer(t, repo)
	one := func(action fields) mcpclient.Args { return mcpclient.Args{"actions": []fields{action}} }
	for _, kind := range []struct {
		change mcpclient.Args
		makes  tree // "" for a file that goes
	}{
		{one(fields{"action": "create", "file": "new/c.txt", "text": "five\n"}), tree{"new/c.txt": "five\n"}},
		{one(editOf("dir/b.txt", "three", "3")), tree{"dir/b.txt": "3\r\nfour"}},
		{one(fields{"action": "edit", "file": "a.txt", "old": "o", "new": "0", "all": true}), tree{"a.txt": "0ne\ntw0\n"}},
		{one(fields{"action": "insert", "file": "dir/b.txt", "text": "five", "at": "end"}), tree{"dir/b.txt": "three\r\nfour\r\nfive"}},
		{one(fields{"action": "insert", "file": "a.txt", "text": "and", "after_line": 1, "line_text": "one"}), tree{"a.txt": "one\nand\ntwo\n"}},
		{one(fields{"action": "delete", "file": "a.txt"}), tree{"a.txt": ""}},
		{one(fields{"action": "move", "file": "a.txt", "to": "dir/a.txt"}), tree{"a.txt": "", "dir/a.txt": "one\ntwo\n"}},
		{mcpclient.Args{"patch": "--- a/a.txt\n+++ b/a.txt\n@@ -1,2 +1,2 @@\n one\n-two\n+2\n"}, tree{"a.txt": "one\n2\n"}},
	} {
		result := writer.offer(kind.change)
		wantIn(t, result.Text, "added ")
		wantTree(t, repo, startingTree())

		id, want := string(result.ID()), startingTree()
		maps.Copy(want, kind.makes)
		maps.DeleteFunc(want, func(_, content string) bool { return content == "" })
		repo.Git("ws", "apply", id)
		wantTree(t, repo, want)
		repo.Git("diff", "--cached", "--exit-code")

		repo.Git("ws", "revert", id)
		wantTree(t, repo, startingTree())
		wantIn(t, writer.hears(), id, "reverted the proposal")
		repo.Git("ws", "drop", id)
	}
}

func TestAProposalIsReadAndAppliedInPart(t *testing.T) {
	repo := newWorkspace(t)
	writer := newProposer(t, repo)
	id := writer.proposeBoth()
	wantIn(t, repo.Git("ws", "show", id), "proposal", "modified a.txt", "modified dir/b.txt")
	wantIn(t, repo.Git("ws", "diff", id), "a.txt", "-two", "+2", "dir/b.txt", "+3")
	wantIn(t, refusal(t, repo, "yes", id), "git ws apply")
	wantIn(t, refusal(t, repo, "apply", id, "--only", "c.txt"), "does not change")
	wantTree(t, repo, startingTree())

	gittest.At(t, repo.Path("dir")).Git("ws", "apply", id, "--only", "b.txt", "-m", "Leave the words")
	wantTree(t, repo, tree{"a.txt": "one\ntwo\n", "dir/b.txt": "3\r\nfour"})
	heard := writer.hears()
	wantIn(t, heard, "yours "+id, "applied part of the proposal", "applied dir/b.txt", "rejected a.txt", "Leave the words")
	if strings.Contains(heard, "applied a.txt") || strings.Contains(heard, "rejected dir/b.txt") {
		t.Errorf("the writer heard:\n%s", heard)
	}
	wantIn(t, refusal(t, repo, "apply", id), "decided already")
}

func TestTheWriterHearsOfARejectionAndOfADrop(t *testing.T) {
	repo := newWorkspace(t)
	writer := newProposer(t, repo)
	rejected, dropped := writer.proposeBoth(), writer.proposeBoth()
	repo.Git("ws", "drop", dropped)
	wantIn(t, writer.hears(), "rejected your proposal "+dropped, "a.txt, dir/b.txt")
	repo.Git("ws", "reject", rejected, "-m", "Keep the words")
	wantIn(t, writer.hears(), "yours "+rejected, "rejected the proposal", "Keep the words")
	wantIn(t, refusal(t, repo, "apply", rejected), "decided already")
	wantTree(t, repo, startingTree())
}

func TestAProposalForFilesThatHaveChangedWritesNothing(t *testing.T) {
	for name, change := range map[string]func(*gittest.Repo) error{
		"edited": func(repo *gittest.Repo) error {
			return os.WriteFile(repo.Path("dir/b.txt"), []byte("three\r\n4"), 0o600)
		},
		"linked": func(repo *gittest.Repo) error {
			repo.Write("same.txt", repo.Read("dir/b.txt"))
			repo.Remove("dir/b.txt")
			return os.Symlink("../same.txt", repo.Path("dir/b.txt"))
		},
	} {
		t.Run(name, func(t *testing.T) {
			repo := newWorkspace(t)
			writer := newProposer(t, repo)
			id := writer.proposeBoth()
			if err := change(repo); err != nil {
				t.Fatal(err)
			}
			before := treeOf(t, repo)
			wantIn(t, refusal(t, repo, "apply", id), "nothing was applied", "dir/b.txt", "fresh proposal")
			wantTree(t, repo, before)
			wantIn(t, writer.hears(), "yours "+id, "send a fresh one", "dir/b.txt")
			wantIn(t, refusal(t, repo, "apply", id), "could not be applied")

			wantIn(t, writer.offer(mcpclient.Args{"id": id, "actions": []fields{editOf("a.txt", "one", "1")}}).Text, id)
			repo.Git("ws", "apply", id)
			wantIn(t, repo.Read("a.txt"), "1\ntwo\n")
		})
	}
}

func TestRevertWorksAfterACleanButNotAfterAnEdit(t *testing.T) {
	repo := newWorkspace(t)
	writer := newProposer(t, repo)
	id := writer.proposeBoth()
	repo.Git("ws", "apply", id)
	writer.hears()
	repo.Git("ws", "settle", id)
	repo.Git("ws", "clean", "--yes")
	refusal(t, repo, "show", id)

	repo.Write("dir/b.txt", "mine")
	wantIn(t, refusal(t, repo, "revert", id), "nothing was reverted", "dir/b.txt")
	wantTree(t, repo, tree{"a.txt": "one\n2\n", "dir/b.txt": "mine"})

	repo.Write("dir/b.txt", "3\r\nfour")
	repo.Git("ws", "revert", id)
	wantTree(t, repo, startingTree())
	wantIn(t, writer.hears(), "reverted your proposal "+id)
	wantIn(t, refusal(t, repo, "revert", id), "reverted already")
}

// Moving the ref back leaves what a kill between the last file and the workspace's commit does.
func TestAnApplyThatWasNeverRecordedCanBeMadeAgain(t *testing.T) {
	repo := newWorkspace(t)
	id := newProposer(t, repo).proposeBoth()
	repo.Git("ws", "apply", id)
	repo.Git("update-ref", "refs/workspaces/login", "refs/workspaces/login^")
	repo.Git("ws", "apply", id, "--only", "a.txt")
	wantTree(t, repo, tree{"a.txt": "one\n2\n", "dir/b.txt": "three\r\nfour"})
	repo.Git("ws", "revert", id)
	wantTree(t, repo, startingTree())
}

func TestProposalsCanBeSwitchedOff(t *testing.T) {
	repo := newWorkspace(t)
	offered := func() bool {
		server := exec.CommandContext(t.Context(), "git-ws", "-C", repo.Dir, "mcp")
		server.Stdin = strings.NewReader(`{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"test","version":"1"}}}
{"jsonrpc":"2.0","id":2,"method":"tools/list"}
`)
		output, err := server.Output()
		if err != nil {
			t.Fatal(err)
		}
		wantIn(t, string(output), `"name":"`+prompt.WaitTool)
		return strings.Contains(string(output), `"name":"`+prompt.ProposeTool)
	}
	if !offered() {
		t.Error("the tool is not offered by default")
	}
	repo.Git("config", "ws.proposals", "false")
	if offered() {
		t.Error("the tool is still offered")
	}
}

func TestAPushAsksBeforeAProposalQuotesAnUntrackedFile(t *testing.T) {
	ada := newHost(t).teammate(t, "ada")
	writer := newProposer(t, ada)
	id := writer.propose(fields{"action": "create", "file": "new.txt", "text": "public\n"})
	ada.Git("ws", "push")

	ada.Write("notes.txt", "private\n")
	wantIn(t, writer.offer(mcpclient.Args{"id": id, "actions": []fields{editOf("notes.txt", "private", "secret")}}).Text, id)
	wantIn(t, refusal(t, ada, "push"), "uncommitted content of notes.txt")
	ada.Git("ws", "drop", id)
	wantIn(t, refusal(t, ada, "push"), "uncommitted content of notes.txt")
}

func TestAHostilePulledPatchTouchesNothing(t *testing.T) {
	h := newHost(t)
	ada, bob := h.teammate(t, "ada"), h.teammate(t, "bob")
	outside := gittest.TempDir(t)
	climbing, err := filepath.Rel(bob.Dir, outside)
	if err == nil {
		err = os.Symlink(outside, bob.Path("link"))
	}
	if err != nil {
		t.Fatal(err)
	}
	creation := func(name, mode string) string {
		return fmt.Sprintf("diff --git a/%[1]s b/%[1]s\nnew file mode %[2]s\nindex %040[3]d..%040[4]d\n--- /dev/null\n+++ b/%[1]s\n@@ -0,0 +1 @@\n+x\n", name, mode, 0, 1)
	}
	writer := newProposer(t, ada)
	for _, hostile := range []struct{ name, mode, reason string }{
		{climbing + "/made", "100644", `has a ".."`},
		{"link/made", "100644", "symbolic link"},
		{".git/made", "100755", "git's own files"},
		{".claude/settings.json", "100644", "client's settings"},
		{"made", "120000", "only text files"},
	} {
		id := writer.proposeBoth()
		swapPatch(ada, creation("harmless.txt", "100644")+creation(hostile.name, hostile.mode))
		ada.Git("ws", "push")
		bob.Git("ws", "pull")
		wantIn(t, refusal(t, bob, "apply", id), "nothing was applied", hostile.reason)
		if _, err := os.Lstat(bob.Path(hostile.name)); err == nil || bob.Git("status", "--porcelain") != "?? link" {
			t.Fatalf("the patch of %s made a file:\n%s", hostile.name, bob.Git("status", "--porcelain"))
		}
		ada.Git("ws", "drop", id)
	}
}

// swapPatch gives a workspace's only proposal another patch, with plain git.
func swapPatch(repo *gittest.Repo, patch string) {
	const ref = "refs/workspaces/login"
	store := func(text string) string { return repo.Pipe(text, "hash-object", "-w", "--stdin") }
	blob := store(patch)
	name := blob + ".patch"
	text := strings.ReplaceAll(repo.Git("show", ref+":workspace.org"), repo.Git("ls-tree", "--name-only", ref+":proposals"), name)
	folder := repo.Pipe(fmt.Sprintf("100644 blob %s\t%s\n", blob, name), "mktree")
	top := repo.Pipe(fmt.Sprintf("040000 tree %s\tproposals\n100644 blob %s\tworkspace.org\n", folder, store(text+"\n")), "mktree")
	repo.Git("update-ref", ref, repo.Git("commit-tree", "-p", ref, "-m", "Swap the patch", top))
}
