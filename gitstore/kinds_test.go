package gitstore

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"git-ws/gitstore/gittest"
)

var project = gittest.Project

func TestEveryKindOfRepository(t *testing.T) {
	gittest.EveryKind(t, func(t *testing.T, git *gittest.Repo) {
		repo := open(t, git.Dir)
		checkLayout(t, git, repo)
		checkReading(t, git, repo)
		checkWorktree(t, repo)
		checkWriting(t, git, repo)
	})
}

func checkLayout(t *testing.T, git *gittest.Repo, repo *Repo) {
	top, _ := git.Try("rev-parse", "--show-toplevel")
	equal(t, repo.Top(), top)
	equal(t, repo.GitDir(), git.Git("rev-parse", "--absolute-git-dir"))
	equal(t, repo.CommonDir(), git.Git("rev-parse", "--path-format=absolute", "--git-common-dir"))
	equal(t, repo.Dir(), git.Dir)
	equal(t, must(repo.Branch()), git.Git("branch", "--show-current"))
	equal(t, must(repo.Identity()), ada)
	if tops := must(repo.Worktrees()); top != "" {
		equal(t, tops[0], top)
	}
}

func checkReading(t *testing.T, git *gittest.Repo, repo *Repo) {
	head, parent := Hash(git.Git("rev-parse", "HEAD")), Hash(git.Git("rev-parse", "HEAD^"))
	equal(t, must(repo.Head()), head)
	for _, revspec := range []string{"HEAD^!", "@~..", "HEAD^...HEAD", string(parent[:8]) + "..@"} {
		equal(t, must(repo.Resolve(revspec)), Range{parent, head})
	}
	entry := must(repo.BlobAt(parent, "dir/a.txt"))
	equal(t, entry, Entry{repo.HashBlob([]byte("two\n")), Regular})
	equal(t, string(must(repo.ReadBlob(entry.Hash, 4))), "two\n")
	fails(t, errorOf(repo.ReadBlob(entry.Hash, 3)), ErrTooLarge)
	fails(t, errorOf(repo.ReadBlob(repo.HashBlob([]byte("absent")), 9)), ErrNotFound)
	for _, path := range []string{"dir", "dir/a.txt/x", "nope", ""} {
		fails(t, errorOf(repo.BlobAt(head, path)), ErrNotFound)
	}
	equal(t, must(repo.ListPaths(head)), []string{"dir/a.txt", "other/b.txt"})
	equal(t, summary(t, repo, Range{parent, head}, "dir/a.txt"), "dir/a.txt>dir/a.txt -two +three")
}

func checkWorktree(t *testing.T, repo *Repo) {
	if repo.Top() == "" {
		fails(t, errorOf(repo.Resolve("HEAD")), ErrNoWorktree)
		return
	}
	top := gittest.At(t, repo.Top())
	top.Write("dir/a.txt", "four\n")
	top.Write("dir/new.txt", "new\n")
	top.Write("dir/.gitignore", "*.log\n.gitignore\n")
	top.Write("dir/x.log", "secret\n")
	sides := must(repo.Resolve("HEAD"))
	before := contentsOf(t, repo.CommonDir())
	equal(t, summary(t, repo, sides), "dir/a.txt>dir/a.txt -three +four; >dir/new.txt +new")
	equal(t, contentsOf(t, repo.CommonDir()), before)
	equal(t, must(repo.Ignored("dir/x.log", "dir/a.txt")), map[string]bool{"dir/x.log": true})
	equal(t, slices.Contains(must(repo.ListPaths("")), "dir/new.txt"), true)
}

func checkWriting(t *testing.T, git *gittest.Repo, repo *Repo) {
	ok(t, appendLine(repo, "a"))
	ok(t, appendLine(repo, "b"))
	git.Git("gc", "--quiet", "--prune=now")
	ok(t, appendLine(repo, "c"))
	equal(t, git.Git("show", "workspaces/test:lines"), "a\nb\nc")
	head := Hash(git.Git("rev-parse", string(testRef)))
	equal(t, must(repo.Refs("refs/workspaces/")), map[Ref]Hash{testRef: head})
	equal(t, must(repo.Refs("refs/work")), map[Ref]Hash{testRef: head})
	git.Git("fsck", "--strict")

	parent := must(repo.ReadCommit(head)).Parents[0]
	fails(t, repo.SwapRef(testRef, parent, must(repo.Head())), ErrMoved)
	fails(t, repo.SwapRef(testRef, "", parent), ErrMoved)
	fails(t, repo.SwapRef(testRef, parent, ""), ErrMoved)
	fails(t, repo.SwapRef(testRef, "", ""), ErrMoved)
	fails(t, repo.SwapRef(testRef, head, repo.HashBlob([]byte("absent"))), ErrNotFound)
	fails(t, repo.SwapRef(testRef+"/below", "", head), ErrRefConflict)
	ok(t, repo.SwapRef(testRef, head, ""))
	equal(t, must(repo.ReadRef(testRef)), "")
	equal(t, git.Git("for-each-ref", "refs/workspaces"), "")
	ok(t, repo.SwapRef(testRef+"/below", "", head))
	fails(t, repo.SwapRef(testRef, "", head), ErrRefConflict)
	equal(t, must(repo.ReadRef(testRef)), "")
}

// contentsOf maps every file below dir to a digest of its content.
func contentsOf(t *testing.T, dir string) map[string]Hash {
	format, _ := objectFormatNamed("sha1")
	contents := map[string]Hash{}
	ok(t, filepath.WalkDir(dir, func(path string, entry os.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			contents[path] = format.sum(object{data: must(os.ReadFile(path))})
		}
		return err
	}))
	return contents
}

func TestEverydayLayoutsNeedNoGit(t *testing.T) {
	for _, name := range []string{"plain", "packed", "subdirectory", "worktree", "worktree of bare", "submodule", "sparse", "sha256"} {
		t.Run(name, func(t *testing.T) {
			git := gittest.OfKind(t, name)
			root := Hash(git.Git("rev-parse", "HEAD~2"))
			withoutGit(t)
			repo := open(t, git.Dir)
			equal(t, string(must(repo.ReadBlob(must(repo.BlobAt(root, "dir/a.txt")).Hash, 9))), "one\n")
		})
	}
}

func TestRepositoryWithNoCommits(t *testing.T) {
	git := gittest.New(t)
	repo := open(t, git.Dir)
	git.Write("loose.txt", "loose\n")
	equal(t, must(repo.Head()), "")
	equal(t, must(repo.Branch()), "main")
	sides := must(repo.Resolve("HEAD"))
	equal(t, sides, Range{Base: repo.EmptyTree()})
	equal(t, summary(t, repo, sides), ">loose.txt +loose")
	git.Write("staged.txt", "staged\n")
	git.Git("add", "staged.txt")
	equal(t, summary(t, repo, sides, "staged.txt"), ">staged.txt +staged")
	fails(t, errorOf(repo.BlobAt(sides.Base, "staged.txt")), ErrNotFound)
	ok(t, appendLine(repo, "a"))
	git.Git("fsck", "--strict")
}

func TestOpenRefuses(t *testing.T) {
	fails(t, errorOf(Open(t.TempDir())), ErrNoRepository)
	fails(t, errorOf(Open(filepath.Join(t.TempDir(), "absent"))), ErrNoRepository)

	git := project(t)
	t.Run("above a ceiling", func(t *testing.T) {
		t.Setenv("GIT_CEILING_DIRECTORIES", git.Dir)
		fails(t, errorOf(Open(git.Path("dir"))), ErrNoRepository)
	})
	t.Run("another user's repository, until it is called safe", func(t *testing.T) {
		git := gittest.New(t)
		home := gittest.At(t, gittest.Isolate(t))
		if os.Chown(git.Dir, os.Geteuid()+1, -1) != nil {
			t.Skip("only root can give a directory away")
		}
		equal(t, stderrHas(errorOf(Open(git.Dir)), "safe.directory"), true)
		home.Git("config", "--global", "safe.directory", git.Dir)
		open(t, git.Dir)
	})
	git.Git("config", "core.repositoryFormatVersion", "1")
	git.Git("config", "extensions.future", "true")
	equal(t, stderrHas(errorOf(Open(git.Dir)), "future"), true)
}

func TestWorktrees(t *testing.T) {
	_, main := gittest.Submodule(t)
	linked, removed := main.Worktree("linked"), main.Worktree("removed")
	removed.Remove(".")
	equal(t, must(open(t, linked.Dir).Worktrees()), []string{linked.Dir, main.Dir})
	equal(t, must(open(t, main.Dir).Worktrees()), []string{main.Dir, linked.Dir})
}
