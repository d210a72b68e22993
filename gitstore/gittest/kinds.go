package gittest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// EveryKind runs a subtest in each kind of repository that git can work in.
// HEAD is the last commit of a [Project]. The subtests are parallel where they can be.
func EveryKind(t *testing.T, test func(*testing.T, *Repo)) {
	if os.Getenv(homeVariable) == "" {
		Isolate(t)
	}
	for name := range kinds {
		t.Run(name, func(t *testing.T) {
			if name != namedByEnvironment {
				t.Parallel()
			}
			test(t, OfKind(t, name))
		})
	}
}

// OfKind makes the repository of one subtest of [EveryKind].
func OfKind(t *testing.T, name string) *Repo { return kinds[name](t) }

// Project makes a repository with three commits. The last changes dir/a.txt from "two" to "three".
func Project(tb testing.TB, initArgs ...string) *Repo {
	tb.Helper()
	git := New(tb, initArgs...)
	git.Git("config", "uploadpack.allowFilter", "true")
	git.Write("other/b.txt", "b\n")
	for _, word := range []string{"one", "two", "three"} {
		git.Write("dir/a.txt", word+"\n")
		git.Commit(word)
	}
	return git
}

func projectAfter(commands ...string) func(*testing.T) *Repo {
	return func(t *testing.T) *Repo {
		git := Project(t)
		for _, command := range commands {
			git.Git(strings.Fields(command)...)
		}
		return git
	}
}

func cloneWith(args ...string) func(*testing.T) *Repo {
	return func(t *testing.T) *Repo { return Project(t).Clone(args...) }
}

// Submodule makes a repository that has a [Project] as its submodule.
func Submodule(t *testing.T) (outer, inner *Repo) {
	outer = New(t)
	outer.Git("submodule", "add", Project(t).Dir, "inner")
	outer.Commit("add a submodule")
	return outer, At(t, outer.Path("inner"))
}

// namedByEnvironment is the one kind that sets variables, which a parallel test cannot.
const namedByEnvironment = "GIT_DIR"

var kinds = map[string]func(*testing.T) *Repo{
	"plain":        projectAfter(),
	"packed":       projectAfter("gc --quiet"),
	"detached":     projectAfter("checkout --quiet --detach"),
	"sparse":       projectAfter("sparse-checkout set --sparse-index dir"),
	"split index":  projectAfter("config core.splitIndex true", "update-index --split-index"),
	"shared":       projectAfter("config core.sharedRepository group"),
	"reflogs":      projectAfter("config core.logAllRefUpdates always"),
	"symlink HEAD": projectAfter("-c core.preferSymlinkRefs=true checkout --quiet -b linked"),
	"old index":    projectAfter("-c pack.indexVersion=1 gc --quiet"),
	"odd config": projectAfter("config remote.origin.fetch ^refs/heads/x", "config branch.main.merge refs/pull/1/head",
		"config branch.main.rebase merges", "config extensions.preciousObjects false"),
	"bare":         cloneWith("--bare"),
	"shallow":      cloneWith("--depth=2"),
	"partial":      cloneWith("--filter=blob:none"),
	"subdirectory": func(t *testing.T) *Repo { return At(t, Project(t).Path("dir")) },
	"inside .git":  func(t *testing.T) *Repo { return At(t, Project(t).Path(".git/objects")) },
	"worktree":     func(t *testing.T) *Repo { return Project(t).Worktree("linked") },
	"worktree of bare": func(t *testing.T) *Repo {
		return Project(t).Clone("--bare").Worktree("linked")
	},
	"submodule": func(t *testing.T) *Repo {
		_, inner := Submodule(t)
		return inner
	},
	"bare inside another": func(t *testing.T) *Repo {
		outer := New(t)
		outer.Git("clone", "--quiet", "--bare", Project(t).Dir, "inner.git")
		return At(t, outer.Path("inner.git"))
	},
	"alternates": func(t *testing.T) *Repo {
		origin := Project(t)
		return origin.Clone("--reference", origin.Dir)
	},
	"separate git dir": func(t *testing.T) *Repo {
		return Project(t, "--separate-git-dir", filepath.Join(t.TempDir(), "store"))
	},
	namedByEnvironment: func(t *testing.T) *Repo {
		git := Project(t)
		check(t, os.Rename(git.Path(".git"), git.Path("../store")))
		t.Setenv("GIT_DIR", "../../store")
		t.Setenv("GIT_WORK_TREE", "..")
		return At(t, git.Path("dir"))
	},
	"refs elsewhere": func(t *testing.T) *Repo {
		git, refs := Project(t), TempDir(t)
		check(t, os.CopyFS(refs, os.DirFS(git.Path(".git"))))
		git.Git("config", "core.repositoryFormatVersion", "1")
		git.Git("config", "extensions.refStorage", "files://"+refs)
		git.Remove(".git/refs/heads/main")
		if _, err := git.Try("rev-parse", "main"); err != nil {
			t.Skip("the git on the PATH cannot keep refs in another directory")
		}
		return git.Worktree("linked")
	},
	"sha256": func(t *testing.T) *Repo { return Project(t, "--object-format=sha256") },
	"reftable": func(t *testing.T) *Repo {
		if _, err := At(t, t.TempDir()).Try("init", "--ref-format=reftable"); err != nil {
			t.Skip("the git on the PATH has no reftable; it came with 2.45")
		}
		return Project(t, "--ref-format=reftable")
	},
}
