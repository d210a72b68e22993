package gitstore

import (
	"fmt"
	"strings"
	"testing"

	"git-ws/gitstore/gittest"
)

func TestValidBranchNameAgreesWithGit(t *testing.T) {
	t.Parallel()
	git := gittest.New(t)
	for _, name := range []string{"a", "a/b", "日本", "a.b", "a./b", "a@b", "a-", "caf\xe9", "", "HEAD", "-a", ".a", "a.", "a/.b", "a..b", "a//b", "/a", "a/",
		"a.lock", "a.lock/b", "a b", "a~", "a^", "a:", "a?", "a*", "a[", `a\b`, "a@{", "a\x7f", "a\n"} {
		if _, err := git.Try("check-ref-format", "--branch", name); ValidBranchName(name) != (err == nil) {
			t.Errorf("%q: git says %v", name, err)
		}
	}
}

func TestPackedRefs(t *testing.T) {
	t.Parallel()
	git := project(t)
	git.Git("tag", "--message=tagged", "v1")
	tag := git.Git("rev-parse", "v1")
	var script strings.Builder
	for i := range 300 {
		fmt.Fprintf(&script, "create refs/tags/%d%s %s\n", i, strings.Repeat("/long", i%7*25), tag)
	}
	git.Pipe(script.String(), "update-ref", "--stdin")
	git.Git("pack-refs", "--all")
	git.Git("tag", "--force", "7", "HEAD^")
	repo := open(t, git.Dir)
	check := func() {
		for ref, hash := range must(repo.askRefs("")) {
			equal(t, must(repo.ReadRef(ref)), hash)
			equal(t, must(repo.ReadRef(ref+"x")), "")
		}
		equal(t, must(repo.Refs("refs/tags/")), must(repo.askRefs("refs/tags")))
		equal(t, len(must(repo.Refs("refs/tags/29"))), 11)
	}
	check()
	_, withoutHeader, _ := strings.Cut(git.Read(".git/packed-refs"), "\n")
	git.Write(".git/packed-refs", tag+" refs/zzz\n"+withoutHeader)
	check()
}

func TestDamagedRefsAreErrors(t *testing.T) {
	t.Parallel()
	git := project(t)
	repo := open(t, git.Dir)
	for _, damage := range [][2]string{{"packed-refs", "junk\n"}, {string(testRef), ""}, {string(testRef), "ref: " + string(testRef)}, {string(testRef), "ref: ../../x"}} {
		git.Write(".git/"+damage[0], damage[1])
		if hash, err := repo.ReadRef(testRef); err == nil {
			t.Errorf("%q read as %q", damage, hash)
		}
	}
}

func TestWatchDirs(t *testing.T) {
	t.Parallel()
	git := project(t)
	repo := open(t, git.Worktree("linked").Dir)
	const ref = "refs/workspaces/a/b"
	dirs := []string{git.Path(".git"), git.Path(".git/refs"), git.Path(".git/refs/workspaces"), git.Path(".git/refs/workspaces/a")}
	equal(t, repo.WatchDirs(ref), dirs[:2])
	git.Git("update-ref", ref, "HEAD")
	equal(t, repo.WatchDirs(ref), dirs)
}
