package gitstore

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"git-ws/gitstore/gittest"
)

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
func gitsRange(git *gittest.Repo, text string, emptyTree Hash) (sides Range, valid bool) {
	out, err := git.Try("rev-parse", text, "--")
	if err != nil {
		return Range{}, false
	}
	var included, excluded []Hash
	for name := range strings.FieldsSeq(strings.TrimSuffix(out, "--")) {
		name, negative := strings.CutPrefix(name, "^")
		commit, err := git.Try("rev-parse", "--verify", name+"^{commit}")
		if err != nil {
			return Range{}, false
		}
		if negative {
			excluded = append(excluded, Hash(commit))
		} else {
			included = append(included, Hash(commit))
		}
	}
	switch {
	case len(included) == 2 && strings.Contains(text, "...") && len(excluded) > 0,
		len(included) == 1 && len(excluded) == 1:
		return Range{excluded[0], included[0]}, true
	case len(included) != 1 || len(excluded) > 1:
		return Range{}, false
	case strings.HasSuffix(text, "^!"):
		return Range{emptyTree, included[0]}, true
	}
	return Range{Base: included[0]}, true
}

func TestTrialRandomRevspecsAgreeWithGit(t *testing.T) {
	t.Parallel()
	for seed, prepare := range [][]string{{"status"}, {"pack-refs", "--all"}, {"replace", "--graft", "b30", "b3"}} {
		t.Run(prepare[0], func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(uint64(seed), 0))
			pick := func(from ...string) string { return from[random.IntN(len(from))] }
			git, names := tangle(t, random)
			git.Git(prepare...)
			repo := open(t, git.Dir)
			revision := func() string {
				return pick(names...) + pick("", "", "", "", "~", "^", "^0", "~0", "^2", "~3", "^^", "~2^2", "^3", "~02", "~99", "^x")
			}
			revspecs, refused := gittest.Size(120, 2000), 0
			for range revspecs {
				text := revision() + pick("", "^!", "^-", "^-2", "^@", "..", ".."+revision(), "..."+revision(), "..."+pick(names...))
				want, valid := gitsRange(git, text, repo.EmptyTree())
				got, err := repo.Resolve(text)
				if valid != (err == nil) || valid && got != want {
					t.Errorf("%s: got %v, %v; git has %v", text, got, err, want)
				} else if !valid {
					refused++
					fails(t, err, ErrBadRevspec)
				}
			}
			t.Logf("%d revspecs, of which %d are refused as git refuses them", revspecs, refused)
		})
	}
}

func TestMergeBasesAgreeWithGit(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(7, 0))
	git, _ := tangle(t, random)
	repo := open(t, git.Dir)
	commits, inProcess := strings.Fields(git.Git("rev-list", "--all")), 0
	for range 200 {
		a, b := commits[random.IntN(len(commits))], commits[random.IntN(len(commits))]
		if base, sure := repo.nearbyMergeBase(Hash(a), Hash(b)); sure {
			inProcess++
			equal(t, string(base), git.Git("merge-base", "--all", a, b))
		}
	}
	equal(t, inProcess > 50, true)
}

func TestAmbiguousShortHashIsRefused(t *testing.T) {
	t.Parallel()
	git := gittest.New(t)
	var script strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&script, "commit refs/heads/main\ncommitter A <a@example.org> %d +0000\ndata 0\n", 1e9+i)
	}
	git.Pipe(script.String(), "fast-import", "--quiet")
	repo := open(t, git.Dir)
	seen, ambiguous := map[string]bool{}, 0
	for hash := range strings.FieldsSeq(git.Git("rev-list", "main")) {
		if seen[hash[:4]] {
			ambiguous++
			fails(t, errorOf(repo.ResolveCommit(hash[:4])), ErrBadRevspec)
		}
		seen[hash[:4]] = true
	}
	equal(t, ambiguous > 0, true)
	equal(t, must(repo.Resolve("main~900...main")).Base, Hash(git.Git("rev-parse", "main~900")))
}

func TestResolveRefusesWhatIsNoRevision(t *testing.T) {
	t.Parallel()
	repo := open(t, project(t).Dir)
	for _, text := range []string{"", "--all", "-p", "HEAD..--all", "--output=x..HEAD", "^HEAD", "HEAD HEAD", "HEAD\n", "HEAD\x00", "..", "^!", "dir", "HEAD:dir", "@{u}", strings.Repeat("a", 300), strings.Repeat("~", 5000)} {
		fails(t, errorOf(repo.Resolve(text)), ErrBadRevspec)
	}
}

func TestBlobAtHeedsReplacements(t *testing.T) {
	t.Parallel()
	git := project(t)
	git.Git("replace", "HEAD", "HEAD~2")
	repo := open(t, git.Dir)
	equal(t, must(repo.BlobAt(must(repo.Head()), "dir/a.txt")).Hash, repo.HashBlob([]byte("one\n")))
}

// FuzzRevspec checks that nothing crashes the parser, and that whatever is resolved in-process is what git says.
func FuzzRevspec(f *testing.F) {
	for _, seed := range []string{"main...HEAD", "@~1^!", "..main^0", "HEAD^-1", "main~01", "a..b..c", ":/two", "HEAD~99999999999999999999", "refs/heads/main^@"} {
		f.Add(seed)
	}
	git := project(f)
	repo := open(f, git.Dir)
	f.Fuzz(func(t *testing.T, text string) {
		spec := parseRevspec(text)
		for _, revision := range []string{spec.left, spec.right} {
			if hash, sure := repo.everydayCommit(revision); sure {
				want, err := git.Try("rev-parse", "--verify", revision+"^{commit}")
				ok(t, err)
				equal(t, string(hash), want)
			}
		}
	})
}
