package gitstore

import (
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/bluekeyes/go-gitdiff/gitdiff"

	"git-ws/gitstore/gittest"
)

// summary gives a diff as "old>new -deleted +added; ...".
func summary(t *testing.T, repo *Repo, sides Range, paths ...string) string {
	t.Helper()
	files, err := repo.Diff(sides, DiffOptions{Paths: paths})
	ok(t, err)
	var parts []string
	for _, file := range files {
		words := []string{file.OldName + ">" + file.NewName}
		for _, hunk := range file.TextFragments {
			for _, line := range hunk.Lines {
				if line.Op != gitdiff.OpContext {
					words = append(words, strings.TrimSuffix(line.String(), "\n"))
				}
			}
		}
		parts = append(parts, strings.Join(words, " "))
	}
	return strings.Join(parts, "; ")
}

func TestDiffOfOddNames(t *testing.T) {
	t.Parallel()
	names := []string{"日本 語.txt", "a [1].md", "a 1.md", "-x.go", ":(top)x", "*", "tab\there", "line\nbreak", `"quoted"`, "\x1b[2J", "a b/c", "trailing ", "caf\xc3\xa9"}
	git := gittest.New(t)
	repo := open(t, git.Dir)
	for _, name := range names {
		git.Write(name, "-- note\n")
	}
	for _, name := range names {
		equal(t, summary(t, repo, Range{Base: repo.EmptyTree()}, name), ">"+name+" +-- note")
	}
	base := Hash(git.Commit("one"))
	for _, name := range names {
		git.Write(name, "++n;\n")
	}
	tip := Hash(git.Commit("two"))
	for _, name := range names {
		equal(t, summary(t, repo, Range{base, tip}, name), name+">"+name+" --- note +++n;")
	}
}

func TestDiffIgnoresSettings(t *testing.T) {
	git := gittest.New(t)
	git.Write("a.txt", "1\n\n3\n4\n5\n6\n7\n8\n9\n10\n11\n12\n13\n14\n")
	git.Write("old.txt", "kept\nas it\nwas\n")
	git.Write(".gitattributes", "*.txt diff=custom\n")
	base := Hash(git.Commit("one"))
	git.Write("a.txt", "1\n\n3\nfour\n5\n6\n7\n8\n9\n10\n11\n12\n13\nend\n")
	git.Git("mv", "old.txt", "é.txt")
	tip := Hash(git.Commit("two"))
	git.Write("untracked.txt", "new\n")
	git.Write("order", "é.txt\n")
	git.Write("hooks/post-index-change", "#!/bin/sh\necho ran >>untracked.txt\n")
	ok(t, os.Chmod(git.Path("hooks/post-index-change"), 0o700))
	repo := open(t, git.Dir)
	patches := func() string {
		return string(must(repo.Patch(Range{base, tip}, DiffOptions{}))) + string(must(repo.Patch(Range{Base: base}, DiffOptions{})))
	}
	want := patches()
	equal(t, strings.HasPrefix(want, git.Git("-c", "core.quotePath=false", "-c", "core.abbrev=12", "diff", "HEAD^!")), true)
	for _, setting := range []string{
		"diff.mnemonicPrefix=true", "diff.noprefix=true", "diff.external=false", "color.ui=always", "diff.context=0",
		"diff.interHunkContext=9", "diff.renames=false", "diff.suppressBlankEmpty=true", "diff.orderFile=order",
		"diff.srcPrefix=x/", "diff.algorithm=timeout", "diff.custom.textconv=false", "diff.custom.command=false",
		"core.abbrev=20", "core.quotePath=true", "core.hooksPath=hooks", "core.fsmonitor=hooks/post-index-change",
		"core.ignoreStat=true",
	} {
		key, value, _ := strings.Cut(setting, "=")
		git.Git("config", key, value)
		if got := patches(); got != want {
			t.Errorf("%s changed the diff to\n%s", setting, got)
		}
		git.Git("config", "--unset", key)
	}
	t.Setenv("GIT_DIFF_OPTS", "-u0")
	t.Setenv("GIT_EXTERNAL_DIFF", "false")
	t.Setenv("GIT_GLOB_PATHSPECS", "1")
	equal(t, patches(), want)
}

func TestDiffFindsRenamesFromEitherName(t *testing.T) {
	t.Parallel()
	const body = "one\ntwo\nthree\nfour\nfive\n"
	git := gittest.New(t)
	git.Write("old.txt", body)
	base := Hash(git.Commit("one"))
	git.Remove("old.txt")
	git.Write("dir/new.txt", body+"six\n")
	git.Write("unrelated.txt", "x\n")
	repo := open(t, git.Dir)
	check := func(sides Range) {
		for _, path := range []string{"old.txt", "dir/new.txt", "dir"} {
			equal(t, summary(t, repo, sides, path), "old.txt>dir/new.txt +six")
		}
		equal(t, must(repo.Renames(sides)), map[string]string{"old.txt": "dir/new.txt"})
		hunk := must(repo.Diff(sides, DiffOptions{Paths: []string{"dir"}, Context: 4}))[0].TextFragments[0]
		equal(t, hunk.LeadingContext, 4)
	}
	check(Range{Base: base})
	check(Range{base, Hash(git.Commit("two"))})
}

func TestDiffOfUnusualUntrackedFiles(t *testing.T) {
	t.Parallel()
	git := project(t)
	git.Write("empty", "")
	git.Write("binary", "\x00")
	git.Git("init", "--quiet", "nested")
	git.Git("rm", "--quiet", "--cached", "other/b.txt")
	ok(t, os.Symlink("dir", git.Path("link")))
	repo := open(t, git.Dir)
	equal(t, summary(t, repo, must(repo.Resolve("HEAD"))), ">binary; >empty; >link +dir")
}

func TestDiffOfAFileOfTheBaseThatIsUntracked(t *testing.T) {
	t.Parallel()
	git := project(t)
	git.Git("rm", "--quiet", "--cached", "other/b.txt")
	git.Write("other/b.txt", git.Read("other/b.txt")+"more\n")
	repo := open(t, git.Dir)
	files := must(repo.Diff(must(repo.Resolve("HEAD")), DiffOptions{Paths: []string{"other/b.txt"}, Listed: true, InBase: true}))
	equal(t, len(files), 1)
	equal(t, files[0].NewName, "other/b.txt")
}

func TestDiffRefuses(t *testing.T) {
	t.Parallel()
	origin := project(t)
	clone := origin.Clone("--depth=1")
	repo := open(t, clone.Dir)
	base, tip := Hash(origin.Git("rev-parse", "HEAD^")), must(repo.Head())
	for _, err := range []error{
		errorOf(repo.Patch(Range{base, tip}, DiffOptions{})), errorOf(repo.Resolve("HEAD^!")), errorOf(repo.ResolveCommit(string(base))),
	} {
		missing, _ := errors.AsType[*MissingCommitError](err)
		equal(t, missing, &MissingCommitError{Commit: base, Shallow: true})
		equal(t, strings.Contains(err.Error(), "git fetch origin "+string(base)), true)
	}
	fails(t, errorOf(repo.Patch(Range{"--output=x", tip}, DiffOptions{})), ErrNotFound)

	clone.Write("huge", strings.Repeat(strings.Repeat("x", 1023)+"\n", MaxPatch/1024))
	fails(t, errorOf(repo.Patch(Range{Base: tip}, DiffOptions{})), ErrTooLarge)
}

func TestIgnored(t *testing.T) {
	t.Parallel()
	git, inner := gittest.Submodule(t)
	git.Write("tracked.env", "")
	git.Commit("track a file")
	git.Write(".gitignore", "*.env\nbuild/\nvendor/\n")
	git.Write("build/out", "")
	git.Git("init", "--quiet", "vendor/lib")
	inner.Write(".gitignore", "*.key\n")
	want := map[string]bool{"a.env": true, "*.env": true, ":x.env": true, "日本 語.env": true, "build/out": true, "inner/a.key": true, "vendor/lib/x": true}
	paths := []string{"tracked.env", "plain", "inner/dir/a.txt", "inner/a.env"}
	for path := range want {
		paths = append(paths, path)
	}
	repo := open(t, git.Dir)
	equal(t, must(repo.Ignored(paths...)), want)
	equal(t, must(repo.Ignored()), map[string]bool{})
}

func TestDiffAsOnDiskNeedsNoIndex(t *testing.T) {
	t.Parallel()
	git := gittest.New(t)
	git.Write("committed with crlf", "a\r\nb\r\n")
	git.Write("dir/converted", "a\nb\n")
	git.Write("same", "a\n")
	git.Commit("one")
	git.Write(".gitattributes", "* text=auto\n")
	git.Write("committed with crlf", "a\r\nc\r\n")
	git.Write("dir/converted", "a\r\nc\r\n")
	repo := open(t, git.Dir)
	sides, paths := must(repo.Resolve("HEAD")), []string{"committed with crlf", "dir/converted", "same"}
	want := string(must(repo.Patch(sides, DiffOptions{Paths: paths})))
	equal(t, strings.Count(want, "\n a"), 2)

	git.Write(".git/index", "unreadable")
	equal(t, string(must(repo.Patch(sides, DiffOptions{Paths: paths, AsOnDisk: true}))), want)
	equal(t, must(repo.Ignored(paths...)), map[string]bool{})
	equal(t, must(repo.Filters(paths...)), map[string]string{})
}
