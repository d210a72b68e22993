package place

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"git-ws/review"
)

// settle waits until files that were just written have stamps, where the file system's clock is fine enough.
func settle() { time.Sleep(25 * time.Millisecond) }

func TestTheCacheNeverChangesAnAnswer(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	p.Write("a.go", unmoved+priced)
	p.Write("b.go", "package shop\n")
	origin := review.Hash(p.Commit("base"))
	places := p.try("", Request{File: "a.go"}, Request{File: "a.go", Line: 3}, Request{File: "a.go", Line: 6}).Anchors
	p.Write("a.go", unmoved)

	random, seen := rand.New(rand.NewPCG(3, 3)), map[string]bool{}
	for step := range 60 {
		other := []string{"b.go", "c.go"}[random.IntN(2)]
		switch random.IntN(10) {
		case 0, 1:
			p.Commit("step")
		case 2:
			p.Git("reset", "--hard", "--quiet")
		case 3:
			p.Write("a.go", []string{unmoved, "\n" + unmoved, unmoved + "\n"}[random.IntN(3)])
		case 4, 5, 6:
			p.Write(other, "package shop\n"+strings.Repeat("\n", 1+random.IntN(2))+priced)
		default:
			p.Write(other, "package shop\n")
		}
		if step%4 > 0 {
			settle()
		}
		cached := New(p.repo, p.stateDir)
		for _, anchor := range places {
			got, err := cached.Follower().Follow(anchor.Place, origin)
			must(t, err)
			fresh := New(p.repo, t.TempDir()).Follower().trail(anchor.Place, origin)
			want, err := fresh.anywhere()
			if must(t, err); got != want.Position {
				t.Fatalf("at step %d, %s is said to be %+v, want %+v", step, anchor.Place, got, want.Position)
			}
			seen[fmt.Sprint(got.Status, " ", got.Path)] = true
		}
		must(t, cached.cache.save())
	}
	if !seen["moved b.go"] || !seen["moved c.go"] || !seen["gone a.go"] {
		t.Errorf("the steps led only to %v", seen)
	}
}

func TestTheCacheNoticesWhatElseAnAnswerRestsOn(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	p.Write("a.txt", "schön\n"+numbered(1, 9))
	origin := p.Commit("base")
	place, bare := p.pin("", Request{File: "a.txt", Line: 1}).Place, review.Place{Path: "a.txt", Line: 5}
	p.Write("a.txt", "sch\xf6n\nnew\n"+numbered(1, 9))
	p.Commit("recode")

	shallow := open(t, p.Clone("--depth=1"))
	settle()
	shallow.wantPosition(bare, origin, "changed a.txt:5")
	shallow.Git("fetch", "--quiet", "--unshallow")
	settle()
	shallow.wantPosition(bare, origin, "moved a.txt:6")

	p.wantPosition(place, origin, "changed a.txt:1")
	p.Write(".gitattributes", "a.txt working-tree-encoding=windows-1252\n")
	settle()
	p.wantPosition(place, origin, "same a.txt:1")
}

func TestADamagedCacheIsPassedOver(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	p.Write("a.go", numbered(1, 20))
	place := p.pin("", Request{File: "a.go", Line: 10}).Place
	settle()
	p.wantPosition(place, "", "same a.go:10")
	p.SaveCache()
	path := filepath.Join(p.stateDir, "cache", "places")
	saved, err := os.ReadFile(path)
	if err != nil {
		t.Skipf("this file system's clock is too coarse for anything to be cached yet: %v", err)
	}
	must(t, os.WriteFile(path, []byte(strings.Replace(string(saved), "same 10", "same 11", 1)), 0o600))
	open(t, p.Repo).wantPosition(place, "", "same a.go:10")
}
