package gogit

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"git-ws/gitstore"
	"git-ws/gitstore/gittest"
)

func TestMain(m *testing.M) { gittest.Main(m) }

func open(tb testing.TB, git *gittest.Repo) *gitstore.Repo {
	tb.Helper()
	repo, err := gitstore.Open(git.Dir)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() {
		if err := repo.Close(); err != nil {
			tb.Error(err)
		}
	})
	return repo
}

// resolve resolves a revspec as git-ws does and as git-ws--serve does, which must agree. It says whether go-git gave the answer.
func resolve(t *testing.T, repo *gitstore.Repo, revspec string) (sides gitstore.Range, inProcess bool, err error) {
	t.Helper()
	gitstore.UseRevParser(func(repo *gitstore.Repo, revspec string) (found gitstore.Revisions, sure bool) {
		found, inProcess = RevParse(repo, revspec)
		return found, inProcess
	})
	sides, err = repo.Resolve(revspec)
	gitstore.UseRevParser(nil)
	if !inProcess {
		return sides, false, err // Git has answered, as it does with no parser.
	}
	if gits, gitsErr := repo.Resolve(revspec); gits != sides || fmt.Sprint(gitsErr) != fmt.Sprint(err) {
		t.Errorf("%s: through go-git %v, %v; through git %v, %v", revspec, sides, err, gits, gitsErr)
	}
	return sides, true, err
}

// tangle is a history with merges, two roots, wrong clocks and misleading
// names. It returns the names that revisions can start with.
func tangle(t *testing.T, random *rand.Rand) (*gittest.Repo, []string) {
	const commits = 40
	git := gittest.New(t)
	var script strings.Builder
	for i := 1; i <= commits; i++ {
		fmt.Fprintf(&script, "commit refs/heads/b%d\nmark :%[1]d\ncommitter A <a@example.org> %d +0000\ndata <<END\nsubject %[1]d\nEND\n",
			i, 1e9+i*10+random.IntN(60))
		if i > 2 {
			fmt.Fprintf(&script, "from :%d\n", i-1-random.IntN(min(i-1, 4)))
			for random.IntN(3) == 0 {
				fmt.Fprintf(&script, "merge :%d\n", 1+random.IntN(i-1))
			}
		}
	}
	git.Pipe(script.String(), "fast-import", "--quiet")
	hashes := strings.Fields(git.Git("rev-parse", "b10", "b20", "b30"))
	names := []string{"HEAD", "@", "ORIG_HEAD", "nope", "v1", "v2", "origin", "origin/x", "heads/both", "refs/heads/both", "main@{0}", ":/subject 7", "v1^{}", "v1^{tree}",
		hashes[0], hashes[0][:3], hashes[1][:4], hashes[1][:9], strings.ToUpper(hashes[2][:8]), "x-1-g" + hashes[2][:8]}
	for _, name := range []string{"main", "cafe", "123", "both", "config", "a/b", hashes[1][:7], hashes[0]} {
		git.Git("update-ref", "refs/heads/"+name, fmt.Sprint("b", 25+random.IntN(15)))
		names = append(names, name)
	}
	git.Git("tag", "both", "b33")
	git.Git("tag", "--message=one", "v1", "b35")
	git.Git("gc", "--quiet")
	git.Git("tag", "--message=two", "v2", "v1")
	git.Git("update-ref", "ORIG_HEAD", "b22")
	git.Git("update-ref", "refs/remotes/origin/x", "b38")
	git.Git("symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/x")
	for i := 1; i <= commits; i += 2 {
		names = append(names, fmt.Sprint("b", i))
	}
	return git, names
}

// gitsRange is what git diff would compare, going by git rev-parse.
func gitsRange(git *gittest.Repo, text string, emptyTree gitstore.Hash) (sides gitstore.Range, valid bool) {
	out, err := git.Try("rev-parse", text, "--")
	if err != nil {
		return gitstore.Range{}, false
	}
	var included, excluded []gitstore.Hash
	for name := range strings.FieldsSeq(strings.TrimSuffix(out, "--")) {
		name, negative := strings.CutPrefix(name, "^")
		commit, err := git.Try("rev-parse", "--verify", name+"^{commit}")
		if err != nil {
			return gitstore.Range{}, false
		}
		if negative {
			excluded = append(excluded, gitstore.Hash(commit))
		} else {
			included = append(included, gitstore.Hash(commit))
		}
	}
	switch {
	case len(included) == 2 && strings.Contains(text, "...") && len(excluded) > 0,
		len(included) == 1 && len(excluded) == 1:
		return gitstore.Range{Base: excluded[0], Tip: included[0]}, true
	case len(included) != 1 || len(excluded) > 1:
		return gitstore.Range{}, false
	case strings.HasSuffix(text, "^!"):
		return gitstore.Range{Base: emptyTree, Tip: included[0]}, true
	}
	return gitstore.Range{Base: included[0]}, true
}

func TestTrialRandomRevspecsAgreeWithGit(t *testing.T) {
	for seed, prepare := range [][]string{{"status"}, {"pack-refs", "--all"}, {"replace", "--graft", "b30", "b3"}} {
		t.Run(prepare[0], func(t *testing.T) {
			random := rand.New(rand.NewPCG(uint64(seed), 0))
			pick := func(from ...string) string { return from[random.IntN(len(from))] }
			git, names := tangle(t, random)
			git.Git(prepare...)
			repo := open(t, git)
			revision := func() string {
				return pick(names...) + pick("", "", "", "", "~", "^", "^0", "~0", "^2", "~3", "^^", "~2^2", "^3", "~02", "~99", "^x")
			}
			revspecs, refused, byGoGit := gittest.Size(120, 2000), 0, 0
			for range revspecs {
				text := revision() + pick("", "^!", "^-", "^-2", "^@", "..", ".."+revision(), "..."+revision(), "..."+pick(names...))
				want, valid := gitsRange(git, text, repo.EmptyTree())
				got, inProcess, err := resolve(t, repo, text)
				if valid && (err != nil || got != want) || !valid && !errors.Is(err, gitstore.ErrBadRevspec) {
					t.Errorf("%s: got %v, %v; git has %v", text, got, err, want)
				}
				if !valid {
					refused++
				} else if inProcess {
					byGoGit++
				}
			}
			if replaced := prepare[0] == "replace"; replaced != (byGoGit == 0) {
				t.Errorf("go-git resolved %d revspecs", byGoGit)
			}
			t.Logf("%d revspecs: go-git resolved %d, and %d are refused as git refuses them", revspecs, byGoGit, refused)
		})
	}
}

func TestMergeBasesAgreeWithGit(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 0))
	git, _ := tangle(t, random)
	repo := open(t, git)
	commits, inProcess := strings.Fields(git.Git("rev-list", "--all")), 0
	for range 200 {
		a, b := commits[random.IntN(len(commits))], commits[random.IntN(len(commits))]
		if found, sure := RevParse(repo, a+"..."+b); sure {
			inProcess++
			if want := git.Git("merge-base", "--all", a, b); string(found.Excluded[0]) != want {
				t.Errorf("%s...%s: got %v, want %s", a, b, found.Excluded, want)
			}
		}
	}
	if inProcess <= 50 {
		t.Errorf("go-git found only %d bases", inProcess)
	}
}

func TestEverydayRevspecsNeedNoGit(t *testing.T) {
	for _, name := range []string{"plain", "packed", "subdirectory", "worktree", "worktree of bare", "submodule", "sparse"} {
		t.Run(name, func(t *testing.T) {
			git := gittest.OfKind(t, name)
			git.Git("tag", "--message=tagged", "v1", "HEAD^")
			want := gitstore.Range{Base: gitstore.Hash(git.Git("rev-parse", "HEAD^")), Tip: gitstore.Hash(git.Git("rev-parse", "HEAD"))}
			t.Setenv("PATH", t.TempDir())
			gitstore.UseRevParser(RevParse)
			defer gitstore.UseRevParser(nil)
			repo := open(t, git)
			for _, revspec := range []string{"v1...HEAD", "main~0^.." + string(want.Tip[:7]), "@^!", "HEAD^-", string(want.Base) + ".."} {
				if got, err := repo.Resolve(revspec); got != want || err != nil {
					t.Errorf("%s: got %v, %v", revspec, got, err)
				}
			}
		})
	}
}

func TestEveryKindOfRepository(t *testing.T) {
	gitstore.UseRevParser(RevParse)
	t.Cleanup(func() { gitstore.UseRevParser(nil) })
	gittest.EveryKind(t, func(t *testing.T, git *gittest.Repo) {
		repo, parent := open(t, git), git.Git("rev-parse", "HEAD^")
		for _, revspec := range []string{"HEAD^!", "HEAD^...HEAD", parent[:8] + "..@"} {
			if got, err := repo.Resolve(revspec); string(got.Base) != parent || err != nil {
				t.Errorf("%s: got %v, %v", revspec, got, err)
			}
		}
	})
}

func TestAmbiguousHashesAndLongWalksGoToGit(t *testing.T) {
	git := gittest.New(t)
	var script strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&script, "commit refs/heads/main\ncommitter A <a@example.org> %d +0000\ndata 0\n", 1e9+i)
	}
	git.Pipe(script.String(), "fast-import", "--quiet")
	repo := open(t, git)
	seen, ambiguous := map[string]bool{}, 0
	for hash := range strings.FieldsSeq(git.Git("rev-list", "main")) {
		if seen[hash[:4]] {
			ambiguous++
			if got, _, err := resolve(t, repo, hash[:4]); !errors.Is(err, gitstore.ErrBadRevspec) {
				t.Errorf("%s: got %v, %v", hash[:4], got, err)
			}
		}
		seen[hash[:4]] = true
	}
	if ambiguous == 0 {
		t.Error("no hash was ambiguous")
	}
	if got, _, err := resolve(t, repo, "main^{tree}.."); !errors.Is(err, gitstore.ErrBadRevspec) {
		t.Errorf("a tree that happens to be empty: got %v, %v", got, err)
	}
	old := git.Git("rev-parse", "main~900")
	if got, inProcess, err := resolve(t, repo, old+"...main"); string(got.Base) != old || inProcess {
		t.Errorf("got %v, %v; in-process: %t", got, err, inProcess)
	}
}

func TestWhatIsNoRevisionIsRefused(t *testing.T) {
	repo, absent := open(t, gittest.Project(t)), strings.Repeat("a", 40)
	for revspec, want := range map[string]string{
		"": "it is empty", "--all": "an option", "HEAD..--all": "an option", "--output=x..HEAD": "an option",
		"^HEAD": "no commit", "HEAD HEAD": "no commit", "HEAD\n": "no commit", "HEAD\x00": "no commit", "..": "no commit", "^!": "no commit",
		"dir": "no commit", "main...nope": `"nope" names no commit`, "HEAD~2^@": "no commit", "HEAD:dir": "git says", "@{u}": "upstream",
		absent: "git fetch origin", absent + "...HEAD": "git fetch origin", absent + "^-": "git fetch origin",
		"HEAD.." + string(repo.EmptyTree()): "git says", strings.Repeat("a", 300): "", strings.Repeat("~", 5000): "bytes long",
	} {
		if _, _, err := resolve(t, repo, revspec); !errors.Is(err, gitstore.ErrBadRevspec) || !strings.Contains(err.Error(), want) {
			t.Errorf("%.50q: got %v, want %q", revspec, err, want)
		}
	}
	for _, revspec := range []string{string(repo.EmptyTree()), string(repo.EmptyTree()) + "..HEAD", "HEAD~2^!"} {
		if got, _, err := resolve(t, repo, revspec); got.Base != repo.EmptyTree() || err != nil {
			t.Errorf("%s: got %v, %v", revspec, got, err)
		}
	}
}

// FuzzRevspec checks that nothing crashes go-git, and that whatever it resolves is what git says.
func FuzzRevspec(f *testing.F) {
	for _, seed := range []string{"main...HEAD", "@~1^!", "..main^0", "HEAD^-1", "main~01", "a..b..c", ":/two", "HEAD~99999999999999999999", "refs/heads/main^@"} {
		f.Add(seed)
	}
	repo := open(f, gittest.Project(f))
	f.Fuzz(func(t *testing.T, revspec string) {
		if _, sure := RevParse(repo, revspec); !sure {
			return
		}
		if _, _, err := resolve(t, repo, revspec); err != nil && !errors.Is(err, gitstore.ErrBadRevspec) {
			t.Error(err)
		}
	})
}
