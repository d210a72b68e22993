package gitstore

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"git-ws/gitstore/gittest"
)

func TestCommitReadsBack(t *testing.T) {
	t.Parallel()
	git := project(t)
	repo := open(t, git.Dir)
	head := must(repo.Head())
	when := time.Date(2024, 2, 29, 12, 0, 0, 0, time.FixedZone("", -(3*60+30)*60))
	want := map[string]Hash{"kept": must(repo.BlobAt(head, "dir/a.txt")).Hash}
	commit := NewCommit{
		Parents: []Hash{head}, Keep: map[string]Hash{"kept": want["kept"]}, Write: map[string][]byte{},
		Author: Person{" Eve <x>\nparent y\x00 ", "<e>\n"}, When: when, Message: "subject\x00\n\nbody",
	}
	for _, path := range []string{"a.b", "a/b", "a/c/d", "a0", "a-", "日本 語", "\xff\n"} {
		commit.Write[path], want[path] = []byte(path), repo.HashBlob([]byte(path))
	}
	hash := must(repo.WriteCommit(commit))
	ok(t, repo.SwapRef(testRef, "", hash))
	equal(t, git.Git("fsck", "--strict"), "")
	equal(t, must(repo.Files(hash)), want)
	got := must(repo.ReadCommit(hash))
	equal(t, got.When.Format(time.RFC3339), git.Git("log", "-1", "--format=%cI", string(hash)))
	equal(t, got.When.Equal(when), true)
	equal(t, got, Commit{
		Hash: hash, Tree: Hash(git.Git("rev-parse", "workspaces/test^{tree}")), Parents: []Hash{head},
		Author: Person{"Eve xparent y", "e"}, Committer: Person{Name: "unknown"}, When: got.When, Authored: got.Authored, Message: "subject\n\nbody\n",
	})
}

func TestBadCommitWritesNothing(t *testing.T) {
	t.Parallel()
	git := project(t)
	repo := open(t, git.Dir)
	absent, before := repo.HashBlob([]byte("absent")), contentsOf(t, repo.objectDir)
	bad := []NewCommit{{Parents: []Hash{absent}}, {Parents: []Hash{""}}, {Keep: map[string]Hash{"a": absent}}}
	for _, path := range []string{"", "/a", "a/", "a//b", ".", "x/..", ".git", "x/.GIT/y", ".git. ", "git~1", ".g\u200cit", ".git:x", `x\.git`, ".gitmodules", "a\x00", "file/below"} {
		bad = append(bad, NewCommit{Write: map[string][]byte{"file": nil, path: nil}})
	}
	for _, commit := range bad {
		if _, err := repo.WriteCommit(commit); err == nil {
			t.Errorf("stored %+v", commit)
		}
	}
	equal(t, contentsOf(t, repo.objectDir), before)
}

func TestPacksAreReadInProcess(t *testing.T) {
	t.Parallel()
	git := gittest.New(t)
	repo := open(t, git.Dir)
	content := strings.Join(numbered("line", 2000), "\n") + "\n"
	ok(t, appendLine(repo, strings.TrimSpace(content)))
	versions := []string{content}
	for _, line := range numbered("more", 20) {
		ok(t, appendLine(repo, line))
		content += line + "\n"
		versions = append(versions, content)
	}
	// Deltas by offset, deltas by name, and an index with 64-bit offsets.
	for i, args := range [][]string{{"--delta-base-offset"}, {}, {"--index-version=2,64", "--depth=3"}} {
		old := must(filepath.Glob(git.Path(".git/objects/pack/*")))
		git.Git(append([]string{"pack-objects", "--quiet", "--all", "--no-reuse-delta", fmt.Sprint(".git/objects/pack/", i)}, args...)...)
		git.Git("prune-packed")
		for _, path := range old {
			ok(t, os.Remove(path))
		}
		ok(t, repo.packs.refresh())
		for _, version := range versions {
			hash, size := repo.HashBlob([]byte(version)), int64(len(version))
			equal(t, string(must(repo.packs.read(hash, size)).data), version)
			fails(t, errorOf(repo.packs.read(hash, size-1)), ErrTooLarge)
		}
	}
}

func TestLargeBlobIsCompressed(t *testing.T) {
	t.Parallel()
	git := gittest.New(t)
	repo := open(t, git.Dir)
	line := strings.Repeat("x", compressAbove)
	ok(t, appendLine(repo, line))
	hash := repo.HashBlob([]byte(line + "\n"))
	equal(t, must(os.Stat(repo.loosePath(hash))).Size() < compressAbove/10, true)
	equal(t, git.Git("cat-file", "blob", string(hash)) == line, true)
	equal(t, string(must(repo.readLoose(hash, 2*compressAbove)).data) == line+"\n", true)
}

func TestDamagedObjectIsAnError(t *testing.T) {
	t.Parallel()
	git := gittest.New(t)
	repo := open(t, git.Dir)
	ok(t, appendLine(repo, "content"))
	hash := repo.HashBlob([]byte("content\n"))
	path := repo.loosePath(hash)
	whole := string(must(os.ReadFile(path)))
	for _, damaged := range []string{"", whole[:len(whole)/2], strings.Replace(whole, "content", "CONTENT", 1)} {
		ok(t, os.Remove(path))
		ok(t, os.WriteFile(path, []byte(damaged), 0o600))
		if content, err := repo.ReadBlob(hash, 99); err == nil {
			t.Errorf("read %q", content)
		}
	}
}

func TestSharedRepositoryGetsGitsPermissions(t *testing.T) {
	t.Parallel()
	for _, shared := range []string{"umask", "true", "all", "0640", "0600"} {
		git := gittest.New(t, "--shared="+shared)
		git.Commit("by git")
		repo := open(t, git.Dir)
		ok(t, appendLine(repo, "a"))
		git.Git("pack-refs", "--all")
		git.Remove(".git/refs/workspaces")
		git.Git("update-ref", "refs/by-git/x", "HEAD")
		ok(t, appendLine(repo, "b"))
		modes := func(ref Ref) (modes []fs.FileMode) {
			for _, path := range []string{repo.refPath(ref), repo.loosePath(must(repo.ReadRef(ref)))} {
				modes = append(modes, must(os.Stat(path)).Mode(), must(os.Stat(filepath.Dir(path))).Mode())
			}
			return modes
		}
		equal(t, fmt.Sprint(shared, modes(testRef)), fmt.Sprint(shared, modes("refs/by-git/x")))
	}
}

func FuzzObjectParsers(f *testing.F) {
	f.Add([]byte("tree a\nparent b\nauthor A <a> 1 +0100\ncommitter B <b> x\n\nmessage"))
	f.Add([]byte("100644 name\x0001234567890123456789"))
	f.Fuzz(func(t *testing.T, data []byte) {
		equal(t, strings.HasSuffix(string(data), parseCommit("", data).Message), true)
		deltaResultSize(data)
		for entries := newTreeCursor(data, 20); !entries.done; entries.next() {
			equal(t, len(entries.hash), 20)
		}
	})
}
