package place

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"git-ws/gitstore/gittest"
	"git-ws/review"
)

func (p project) wantNoSecretKept() {
	p.tb.Helper()
	for _, name := range p.kept() {
		data, err := os.ReadFile(filepath.Join(p.stateDir, name))
		must(p.tb, err)
		if strings.Contains(string(data), secret) {
			p.tb.Errorf("%s holds the secret", name)
		}
	}
}

func TestAnEncryptedFileGivesTheLinkAlone(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	p.Commit("empty")
	p.Git("config", "filter.crypt.clean", "git hash-object --stdin")
	p.Write(".gitattributes", "vault/** filter=crypt\n*.csv filter=lfs\n")
	p.Write("vault/keys", "first\n"+secret+"\n")
	p.Write("vault/code.png", secret)
	p.Commit("base")
	p.Git("init", "-q", "inner")
	p.Write("inner/.gitattributes", "keys filter=crypt\n")
	p.Write("inner/keys", "first\n"+secret+"\n")
	for _, revspec := range []string{"", "HEAD", "HEAD^!"} {
		pinned := p.try(revspec, Request{File: "vault/keys", Line: 2}, Request{File: "inner/keys"}, Request{File: "vault/code.png"})
		if len(pinned.Faults) > 0 || pinned.Anchors[0].Lack != review.FilteredFile || len(pinned.Pictures) > 0 ||
			strings.Contains(fmt.Sprintf("%#v", pinned.Anchors), secret) {
			t.Errorf("at %q: %+v", revspec, pinned)
		}
		p.wantPosition(p.pin(revspec, Request{File: "vault/keys", Line: 2}).Place, "", "same vault/keys:2")
	}
	p.wantNoSecretKept()
	p.Write("large.csv", "1,2\n")
	wantExcerpt(t, p.pin("", Request{File: "large.csv", Line: 1}), review.NoRevspec, "1,2")
}

func TestFollowInAnIgnoredFile(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	p.Write(".gitignore", ".env\n")
	origin := p.Commit("base")
	p.Write(".env", "a=1\nkey="+secret+"\nb=2\n")
	place := p.pin("", Request{File: ".env", Line: 2}).Place
	if again := p.pin("", Request{File: ".env", Line: 2}).Place; again.Blob == place.Blob {
		t.Error("the stored name can be worked out from the content")
	}
	p.wantPosition(place, origin, "same .env:2")
	p.Write(".env", "z=0\na=1\nkey="+secret+"\nb=2\n")
	p.wantPosition(place, origin, "moved .env:3")
	p.Write(".env", "z=0\na=1\nkey=other\nb=2\n")
	p.wantPosition(place, origin, "changed .env:3")
	must(t, os.RemoveAll(p.stateDir))
	p.wantPosition(place, origin, "changed .env:2")
}

func TestPlacesOutsideASparseCheckout(t *testing.T) {
	t.Parallel()
	for _, index := range []string{"--no-sparse-index", "--sparse-index"} {
		p := newProject(t)
		p.Write("near/a.go", numbered(30, 50))
		p.Write("far/b.go", numbered(1, 20))
		origin := p.Commit("base")
		near, far := p.pin("", Request{File: "near/a.go", Line: 10}).Place, p.pin("", Request{File: "far/b.go", Line: 10}).Place
		p.Write("far/b.go", numbered(0, 20))
		p.Commit("shift")
		p.Git("sparse-checkout", "set", "--cone", index, "near")
		p.wantPosition(far, origin, "moved far/b.go:11")
		for _, revspec := range []string{"", "HEAD"} {
			if got := p.pin(revspec, Request{File: "far/b.go", Line: 1}); got.Place.Side != review.NewSide || got.Lines[0] != "line 0" {
				t.Errorf("at %q: %+v", revspec, got)
			}
		}
		p.Remove("near/a.go")
		p.wantPosition(near, origin, "gone near/a.go:10")
	}
}

func TestPlacesInASubmodule(t *testing.T) {
	t.Parallel()
	library, p := gittest.New(t), newProject(t)
	library.Write("a.go", numbered(1, 20))
	library.Commit("base")
	p.Commit("empty")
	p.Git("-c", "protocol.file.allow=always", "submodule", "add", "-q", library.Dir, "lib")
	origin := p.Commit("add the library")
	inside := open(t, gittest.At(t, p.Path("lib")))

	plain, inChange := p.pin("", Request{File: "lib/a.go", Line: 10}), p.pin("HEAD", Request{File: "lib/a.go", Line: 10})
	wantExcerpt(t, plain, review.NoRevspec, strings.TrimSpace(numbered(6, 14)))
	own, ownOrigin := inside.pin("HEAD^!", Request{File: "a.go", Line: 10}).Place, inside.Git("rev-parse", "HEAD")
	p.wantRefusal("HEAD^!", Request{File: "lib/a.go", Line: 10}, "leave the revspec out")
	p.Write("lib/a.go", numbered(0, 20))
	p.wantPosition(plain.Place, origin, "moved lib/a.go:11")
	p.wantPosition(inChange.Place, origin, "moved lib/a.go:11")
	inside.Git("mv", "a.go", "b.go")
	inside.wantPosition(own, ownOrigin, "moved b.go:11")
}
