package gitstore

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"git-ws/gitstore/gittest"
)

const testPrefix = "refs/workspaces/"

func looseIn(git *gittest.Repo) []string {
	return must(filepath.Glob(git.Path(".git/objects/??/*")))
}

func packsIn(git *gittest.Repo) []string {
	return must(filepath.Glob(git.Path(".git/objects/pack/*.pack")))
}

func appendFourLines(t *testing.T, repo *Repo) {
	t.Helper()
	for i := range 4 {
		ok(t, appendLine(repo, fmt.Sprint("line ", i)))
	}
}

func TestPackTakesOnlyOurObjects(t *testing.T) {
	for _, format := range []string{"sha1", "sha256"} {
		git := gittest.New(t, "--object-format="+format)
		git.Write("packed", "packed\n")
		git.Commit("Packed")
		git.Git("repack", "--quiet", "-d")
		git.Write("loose", "loose\n")
		git.Commit("Loose")
		theirs := slices.Concat(looseIn(git), packsIn(git))

		repo := open(t, git.Dir)
		lost := must(repo.WriteCommit(NewCommit{Write: map[string][]byte{"lines": []byte("lost a race\n")}, Author: ada, Committer: ada}))
		for range 3 {
			appendFourLines(t, repo)
			ok(t, repo.Pack(testPrefix))
		}
		for _, path := range theirs {
			if !exists(path) {
				t.Errorf("the project's %s is gone", path)
			}
		}
		if loose := looseIn(git); len(loose) != 6 || !exists(repo.loosePath(must(repo.ReadRef(testRef)))) {
			t.Errorf("want the project's three objects and the latest three loose, got %q", loose)
		}
		git.Git("cat-file", "-e", string(lost))
		git.Git("fsck", "--strict")
	}
}

func TestPackIsDueAsGitsSettingsSay(t *testing.T) {
	git := gittest.New(t)
	repo := open(t, git.Dir)
	appendFourLines(t, repo)
	for _, step := range []struct {
		key, value string
		due        bool
	}{
		{"gc.auto", "80", false},
		{"maintenance.auto", "true", true},
		{"gc.auto", "6700", false},
		{"gc.auto", "0", false},
		{"gc.auto", "80", true},
	} {
		git.Git("config", step.key, step.value)
		if due := must(repo.PackDue()); due != step.due {
			t.Errorf("after %s=%s, due is %t", step.key, step.value, due)
		}
	}
	packing := must(repo.lockPacking())
	if must(repo.PackDue()) {
		t.Error("it is due while a packer is at work")
	}
	ok(t, packing.Unlock())
}

func TestPackTakesUpWhatAFailedOneLeft(t *testing.T) {
	git := gittest.New(t)
	repo := open(t, git.Dir)
	appendFourLines(t, repo)
	git.Git("config", "pack.compression", "99")
	if repo.Pack(testPrefix) == nil {
		t.Fatal("git packed with a bad setting")
	}
	git.Git("config", "--unset", "pack.compression")
	ok(t, repo.Pack(testPrefix))
	if loose := looseIn(git); len(loose) != 3 {
		t.Errorf("still loose: %q", loose)
	}
}

// The index is put in place late, as by a git that listed the packs before we packed.
func TestPackKeepsWhatAMultiPackIndexIsAboutToName(t *testing.T) {
	git := gittest.New(t)
	repo := open(t, git.Dir)
	appendFourLines(t, repo)
	ok(t, repo.Pack(testPrefix))
	git.Git("multi-pack-index", "write")
	index := git.Path(".git/objects/pack/multi-pack-index")
	ok(t, os.Rename(index, git.Path("written")))
	appendFourLines(t, repo)
	ok(t, repo.Pack(testPrefix))
	ok(t, os.Rename(git.Path("written"), index))
	git.Git("fsck", "--strict")
}

func TestPackDeletesNoPreciousObject(t *testing.T) {
	git := gittest.New(t)
	git.Git("config", "extensions.preciousObjects", "true")
	repo := open(t, git.Dir)
	appendFourLines(t, repo)
	before := looseIn(git)
	ok(t, repo.Pack(testPrefix))
	equal(t, looseIn(git), before)
}

func TestPackTakesWhatWasFetched(t *testing.T) {
	origin := gittest.New(t)
	appendFourLines(t, open(t, origin.Dir))
	git := gittest.New(t)
	repo := open(t, git.Dir)
	ok(t, repo.Transport(origin.Dir, nil).Fetch(Mirror{From: testPrefix, To: "refs/mirror/"}))
	ok(t, repo.Pack(testPrefix))
	if loose := looseIn(git); len(loose) > 0 {
		t.Errorf("still loose: %q", loose)
	}
	git.Git("fsck", "--strict")
}

func TestPackBesideWritersAndGC(t *testing.T) {
	const writers, each = 3, 15
	git := gittest.New(t)
	var group sync.WaitGroup
	for range writers {
		repo := open(t, git.Dir)
		group.Go(func() {
			for range each {
				if err := appendLine(repo, "line"); err != nil {
					t.Error(err)
				}
				_ = repo.Pack(testPrefix) // It may fail beside git gc, and must lose nothing.
			}
		})
	}
	for range 4 {
		_, _ = git.Try("gc", "--quiet")
	}
	group.Wait()
	git.Git("fsck", "--strict")
	if lines := len(strings.Fields(git.Git("show", string(testRef)+":lines"))); lines != writers*each {
		t.Errorf("%d lines are there, of %d", lines, writers*each)
	}
}

func TestTrialOfManyEdits(t *testing.T) {
	git := gittest.New(t)
	git.Git("config", "gc.auto", "6700")
	git.Git("config", "maintenance.auto", "true")
	repo := open(t, git.Dir)
	random := rand.New(rand.NewPCG(1, 2))
	line := func() (text string) {
		for len(text) < 78 {
			text += fmt.Sprintf("%x ", random.IntN(4096))
		}
		return text
	}
	lines := make([]string, 2500)
	for i := range lines {
		lines[i] = line()
	}

	var head Hash
	var mostLoose, mostPacks int
	var mostBytes int64
	edits := gittest.Size(150, 5000)
	for range edits {
		lines[random.IntN(len(lines))] = line()
		commit := NewCommit{Write: map[string][]byte{"lines": []byte(strings.Join(lines, "\n"))}, Author: ada, Committer: ada, Message: "edit"}
		if head != "" {
			commit.Parents = []Hash{head}
		}
		head = must(repo.Update(testRef, func(Hash) (Hash, error) { return repo.WriteCommit(commit) }))
		if must(repo.PackDue()) {
			mostLoose, mostBytes = max(mostLoose, len(looseIn(git))), max(mostBytes, bytesIn(t, git.Path(".git")))
			ok(t, repo.Pack(testPrefix))
			mostPacks = max(mostPacks, len(packsIn(git)))
			git.Git("-c", "gc.autoDetach=false", "gc", "--auto", "--quiet") // as after the user's commits
		}
	}
	left := bytesIn(t, git.Path(".git"))
	t.Logf("%d edits of 200 KB left %.1f MiB; at most %.1f MiB, %d loose objects and %d packs",
		edits, float64(left)/(1<<20), float64(mostBytes)/(1<<20), mostLoose, mostPacks)
	if max(left, mostBytes) >= 20<<20 || mostLoose > dueObjects || mostPacks > 51 {
		t.Error("the repository is bloated")
	}
	git.Git("fsck", "--strict")
}

func bytesIn(t *testing.T, dir string) (total int64) {
	t.Helper()
	ok(t, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			total += must(os.Stat(path)).Size()
		}
		return err
	}))
	return total
}
