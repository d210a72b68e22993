package gitstore_test

import (
	"os"
	"strings"
	"testing"

	"git-ws/gitstore"
	"git-ws/gitstore/gittest"
)

func TestContentIsNamedAsACommitOfItWouldBe(t *testing.T) {
	for _, format := range []string{"sha1", "sha256"} {
		git := gittest.New(t, "--object-format="+format)
		ok := func(err error) {
			t.Helper()
			if err != nil {
				t.Fatal(err)
			}
		}
		repo, err := gitstore.Open(git.Dir)
		ok(err)
		t.Cleanup(func() { ok(repo.Close()) })
		tree := func() gitstore.Hash {
			content, err := repo.Content(nil)
			ok(err)
			return content.Tree
		}
		inner := gittest.New(t, "--object-format="+format)
		inner.Write("lib.go", "one\n")
		inner.Commit("Start")
		for i, change := range []func(){
			func() {
				for _, path := range []string{"a/b/c", "a.txt", "a-b", "a0", "日本 語.txt", "gone/only"} {
					git.Write(path, path)
				}
				git.Write(".gitignore", "ignored\n")
				git.Write("ignored", "x")
			},
			func() { git.Remove("gone/only"); git.Remove("a0"); git.Write("a0/now a folder", "x") },
			func() { ok(os.RemoveAll(git.Path("a"))); git.Write("a", "now a file") },
			func() { ok(os.Chmod(git.Path("a.txt"), 0o755)); ok(os.Symlink("a", git.Path("link"))) },
			func() { git.Write(".gitattributes", "*.txt text\n"); git.Write("crlf.txt", "a\r\nb\r\n") },
			func() { git.Write("large", strings.Repeat("x", gitstore.LargeFile+1)) },
			func() { git.Git("-c", "protocol.file.allow=always", "submodule", "add", inner.Dir, "sub") },
		} {
			change()
			before := tree()
			git.Commit("Change")
			if want := gitstore.Hash(git.Git("rev-parse", "HEAD^{tree}")); before != want || tree() != want {
				t.Errorf("%s, change %d: got %s and then %s, want %s", format, i, before, tree(), want)
			}
		}
		clean := tree()
		if git.Write("sub/lib.go", "two\n"); tree() == clean {
			t.Error("an edit in a submodule makes no difference")
		}
	}
}
