//go:build unix

package place

import (
	"os"
	"path/filepath"
	"reflect"
	"syscall"
	"testing"

	"git-ws/gitstore/gittest"
	"git-ws/review"
)

func TestIgnoredFilesGiveTheLinkAlone(t *testing.T) {
	t.Parallel()
	p := changedProject(t)
	p.Write(".gitignore", ".env\nprivate/\n*.go\n")
	p.Write(".env", secret+"\n")
	p.Write("private/key", secret+"\n")
	p.link("innocent", ".env")
	p.link("door", "private")
	p.Git("init", "-q", "inner")
	p.Write("inner/.gitignore", "token\n")
	p.Write("inner/token", secret+"\n")
	for _, revspec := range []string{"", "HEAD", "HEAD^!"} {
		for name, path := range map[string]string{".env": ".env", "innocent": ".env", "door/key": "private/key", "inner/token": "inner/token"} {
			got := p.pin(revspec, Request{File: name, Line: 1})
			if got.Place.Blob == review.Hash(p.repo.HashBlob([]byte(secret+"\n"))) {
				t.Errorf("%s at %q gave its hash away", name, revspec)
			}
			if want := (review.Anchor{Place: review.Place{Path: path, Line: 1, Blob: got.Place.Blob}, Lack: review.IgnoredFile}); !reflect.DeepEqual(got, want) {
				t.Errorf("%s at %q gave %+v", name, revspec, got)
			}
		}
	}
	p.wantNoSecretKept()
	wantExcerpt(t, p.pin("HEAD^!", Request{File: "a.go", Line: 10}), review.HasHunk, hunkAtTen)
}

func TestNothingLeadsOutOfTheProject(t *testing.T) {
	t.Parallel()
	p := changedProject(t)
	elsewhere := gittest.At(t, gittest.TempDir(t))
	elsewhere.Write("deep/key", secret+"\n")
	climb, err := filepath.Rel(p.Dir, elsewhere.Path("deep/key"))
	must(t, err)
	for _, name := range []string{".git/key", ".git/key.png", ".GIT/key", "sub/.git. /key", "GIT~1/key", ".g\u200cit/key"} {
		p.Write(name, secret+"\n")
	}
	p.link("out", elsewhere.Path("deep/key"))
	p.link("out.png", elsewhere.Path("deep/key"))
	p.link("outdir", elsewhere.Path("deep"))
	p.link("dangling", elsewhere.Path("nothing"))
	p.link("gitdir", ".git")

	const leaves, isGits, unreachable = "outside the repository", "git's own files", "cannot be reached"
	for name, words := range map[string]string{
		elsewhere.Path("deep/key"): leaves, climb: leaves, "out": leaves, "out.png": leaves, "outdir/key": leaves, "outdir/../deep/key": leaves,
		".git/key": isGits, ".git/key.png": isGits, ".GIT/key": isGits, "sub/.git. /key": isGits, "GIT~1/key": isGits,
		".g\u200cit/key": isGits, "gitdir/key": isGits, p.Path(".git/key"): isGits, ".git": isGits,
		"missing/../gitdir/key": unreachable, "dangling/key": unreachable,
	} {
		p.wantRefusal("", Request{File: name, Line: 1}, words)
		p.wantRefusal("HEAD", Request{File: name, Line: 1}, words)
		p.wantPosition(review.Place{Path: name, Line: 1, Quote: []string{secret}}, "", "gone :1")
	}
}

func TestAGitDirectoryByAnotherNameIsRefused(t *testing.T) {
	t.Parallel()
	dir := gittest.New(t)
	dir.Git("init", "-q", "--separate-git-dir", dir.Path("meta"))
	open(t, dir).wantRefusal("", Request{File: "meta/config", Line: 1}, "git's own files")
}

func TestAPipeIsNotWaitedOn(t *testing.T) {
	t.Parallel()
	p := changedProject(t)
	must(t, syscall.Mkfifo(p.Path("pipe"), 0o600))
	p.wantRefusal("HEAD", Request{File: "pipe", Line: 1}, "not a regular file")
	p.wantPosition(review.Place{Path: "pipe", Line: 1}, "", "gone pipe:1")
}

func TestLocalCopiesArePrivate(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	p.Write("draft", "x\n")
	p.pin("", Request{File: "draft", Line: 1})
	for _, name := range []string{"originals", p.kept()[0]} {
		info, err := os.Stat(filepath.Join(p.stateDir, name))
		must(t, err)
		if info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s has mode %s", name, info.Mode())
		}
	}
}
