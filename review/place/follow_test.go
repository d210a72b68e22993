package place

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"git-ws/review"
)

func TestFollowThroughEdits(t *testing.T) {
	t.Parallel()
	for _, committed := range []bool{true, false} {
		p := newProject(t)
		origin := p.Commit("empty")
		p.Write("a.go", numbered(1, 20))
		if committed {
			origin = p.Commit("base")
		}
		place := p.pin("", Request{File: "a.go", Line: 10}).Place
		p.wantPosition(place, origin, "same a.go:10")
		for _, step := range [][2]string{
			{numbered(1, 20) + "below\n", "same a.go:10"},
			{"one\n" + numbered(1, 20), "moved a.go:11"},
			{"one\r\ntwo\r\n" + strings.ReplaceAll(numbered(1, 20), "\n", "\r\n"), "moved a.go:12"},
			{"one\ntwo\nthree\n" + numbered(1, 9) + "line ten\n" + numbered(11, 20), "changed a.go:13"},
			{numbered(1, 8) + "next to it\nand more\n" + numbered(10, 20), "moved a.go:11"},
			{numbered(1, 9) + numbered(11, 20), "gone a.go:10"},
			{numbered(1, 20), "same a.go:10"},
		} {
			p.Write("a.go", step[0])
			p.wantPosition(place, origin, step[1])
		}
		p.Remove("a.go")
		p.wantPosition(place, origin, "gone a.go:10")
	}
}

func TestFollowThroughRenames(t *testing.T) {
	t.Parallel()
	p := changedProject(t)
	origin := p.Git("rev-parse", "HEAD")
	place := p.pin("HEAD^!", Request{File: "a.go", Line: 10}).Place
	whole := p.pin("", Request{File: "a.go"}).Place
	text := p.Read("a.go")

	p.Remove("a.go")
	p.Write("dir/b.go", text)
	p.wantPosition(place, origin, "moved dir/b.go:10")
	p.wantPosition(whole, origin, "moved dir/b.go:0")
	p.Commit("rename")
	// With no history, nothing says that this file was not there all along.
	open(t, p.Clone("--depth=1")).wantPosition(place, origin, "changed dir/b.go:10")

	p.Write("dir/b.go", "package b\n"+text)
	p.Commit("edit")
	p.wantPosition(place, origin, "moved dir/b.go:11")
	p.wantPosition(whole, origin, "changed dir/b.go:0")
	open(t, p.Clone("--bare")).wantPosition(place, origin, "moved dir/b.go:11")
	open(t, p.Clone("--depth=1")).wantPosition(place, origin, "gone a.go:10")
	open(t, p.Clone()).wantPosition(place, strings.Repeat("1", len(origin)), "changed dir/b.go:11")
	p.Git("mv", "dir/b.go", "dir/a.go")
	p.Commit("move to a directory")
	open(t, p.Clone("--depth=1")).wantPosition(place, origin, "changed dir/a.go:11")
}

func TestFollowAFileThatWasNeverCommitted(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	p.Write("twin.go", numbered(1, 20))
	origin := p.Commit("base")
	p.Write("new.go", numbered(1, 20))
	place := p.pin("", Request{File: "new.go", Line: 10}).Place
	p.Remove("new.go")
	p.wantPosition(place, origin, "gone new.go:10")
	p.Write("renamed.go", numbered(0, 20))
	p.wantPosition(place, origin, "moved renamed.go:11")
}

func TestFollowWithoutTheOriginal(t *testing.T) {
	t.Parallel()
	p := changedProject(t)
	origin := p.Git("rev-parse", "HEAD")
	hunk := p.pin("HEAD^!", Request{File: "a.go", Line: 10}).Place
	old := p.pin("HEAD^!", Request{File: "a.go", Line: 11, Side: review.OldSide}).Place
	source := p.pin("", Request{File: "a.go", Line: 20}).Place
	quoted := review.Place{Path: "a.go", Line: 20, EndLine: 21, Quote: []string{"line 20", "line 21"}}
	bare := review.Place{Path: "a.go", Line: 20}
	p.Write("a.go", "top\n"+p.Read("a.go"))
	p.Commit("shift")

	shallow := open(t, p.Clone("--depth=1"))
	shallow.wantPosition(hunk, origin, "moved a.go:11")
	shallow.wantPosition(source, origin, "moved a.go:21")
	shallow.wantPosition(quoted, origin, "moved a.go:21")
	shallow.wantPosition(bare, origin, "changed a.go:20")
	p.wantPosition(bare, origin, "moved a.go:21")
	p.wantPosition(old, p.Git("rev-parse", "HEAD~2"), "moved a.go:12")
}

func TestFollowDistrustsWhatDisagreesWithTheExcerpt(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	p.Write("a.go", numbered(1, 20))
	origin := p.Commit("base")
	p.Write("a.go", numbered(4, 20))
	place := p.pin("", Request{File: "a.go", Line: 7}).Place
	must(t, os.WriteFile(filepath.Join(p.stateDir, p.kept()[0]), []byte("damaged"), 0o600))
	p.Write("a.go", numbered(1, 20))
	p.wantPosition(place, origin, "moved a.go:10")
}

func TestFollowCannotSeePastACut(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	long := strings.Repeat("x", maxLineLength+1)
	p.Write("a", "before\n"+long+"1\nafter\n")
	place := p.try("", Request{File: "a", Line: 2}).Anchors[0].Place
	p.Write("a", "before\n"+long+"2\nafter\n")
	p.wantPosition(place, "", "changed a:2")
}

func TestFollowRunsNoGitForAnUntouchedFile(t *testing.T) {
	p := changedProject(t)
	origin := p.Git("rev-parse", "HEAD")
	place := p.pin("HEAD^!", Request{File: "a.go", Line: 10}).Place
	trace := filepath.Join(t.TempDir(), "trace")
	p.wantPosition(place, origin, "same a.go:10") // Git is asked for its configuration once.
	t.Setenv("GIT_TRACE2", trace)
	p.wantPosition(place, origin, "same a.go:10")
	if onDisk(trace) {
		t.Error("git was run")
	}
	p.Remove("a.go")
	if p.wantPosition(place, origin, "gone a.go:10"); !onDisk(trace) {
		t.Error("the trace does not show when git is run")
	}
}

func TestFollowIsNeverConfidentlyWrongAcrossCommits(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	programs := make([]*program, 6)
	var requests []Request
	var asked []codeLine
	for n := range programs {
		programs[n] = newProgram(uint64(1000 + n))
		name := fmt.Sprint(n, ".go")
		p.Write(name, strings.Join(texts(programs[n].lines()), "\n")+"\n")
		for i, line := range programs[n].lines() {
			requests, asked = append(requests, Request{File: name, Line: i + 1}), append(asked, line)
		}
	}
	origin := review.Hash(p.Commit("base"))
	anchors := p.try("", requests...).Anchors

	type file struct {
		path  string
		lines []codeLine
	}
	became := map[string]file{}
	for n, code := range programs {
		code.edit()
		code.edit()
		name := fmt.Sprint(n, ".go")
		now := file{strings.Repeat("moved/", n%2) + name, code.lines()}
		p.Remove(name)
		p.Write(now.path, strings.Join(texts(now.lines), "\n")+"\n")
		became[name] = now
	}
	p.Commit("edit and rename")

	for clone, wantFound := range map[project]int{p: len(asked) * 3 / 4, open(t, p.Clone("--depth=1")): len(asked) / 4} {
		follower, found := clone.Follower(), 0
		for i, anchor := range anchors {
			now, err := follower.Follow(anchor.Place, origin)
			must(t, err)
			if now.Status != review.Same && now.Status != review.Moved {
				continue
			}
			found++
			if truth := became[anchor.Place.Path]; now.Path != truth.path || !asked[i].isNowAt(truth.lines, now.Line) {
				t.Errorf("%s is said to be %+v, but is at %s:%d", anchor.Place, now, truth.path, slices.Index(truth.lines, asked[i])+1)
			}
		}
		if found < wantFound {
			t.Errorf("found %d of %d places, want %d", found, len(asked), wantFound)
		}
	}
}

// Anyone may have written a stored place, so any numbers and lines must give a position.
func FuzzFollow(f *testing.F) {
	p := changedProject(f)
	f.Add(hunkAtTen, 10, 11, 0, true)
	f.Add(numbered(1, 3), 2, 0, 1, false)
	f.Fuzz(func(t *testing.T, text string, line, endLine, firstLine int, isHunk bool) {
		excerpt := review.Excerpt{Kind: review.SourceExcerpt, Lines: strings.Split(text, "\n"), FirstLine: firstLine}
		if isHunk {
			excerpt.Kind = review.HunkExcerpt
		}
		now, err := p.Follower().Follow(review.Place{Path: "a.go", Line: line, EndLine: endLine, Excerpt: excerpt}, "")
		if err != nil || now.Status != review.Gone && line > 0 && (now.Line < 1 || now.Line > 40) {
			t.Errorf("got %+v, %v", now, err)
		}
	})
}

func BenchmarkFollow(b *testing.B) {
	for _, size := range []int{1000, 700_000} {
		p := newProject(b)
		p.Write("a", numbered(1, size))
		place := p.pin("", Request{File: "a", Line: size / 2}).Place
		for shift, status := range []review.Drift{review.Same, review.Moved} {
			p.Write("a", numbered(1-shift, size))
			b.Run(fmt.Sprint(size, " lines ", status), func(b *testing.B) {
				for b.Loop() {
					p.wantPosition(place, "", fmt.Sprintf("%s a:%d", status, size/2+shift))
				}
			})
		}
	}
}

const (
	priced  = "func total(order Order) int {\n\tsum, err := addUp(order.Lines)\n\tif err != nil {\n\t\treturn 0\n\t}\n\treturn sum + shippingFor(order.Country)\n}\n"
	unmoved = "package shop\n\nfunc discount(customer Customer) int { return customer.Years }\n\n"
)

func TestFollowIntoAnotherFile(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	p.Write("a.go", unmoved+priced)
	p.Write("twin.go", "package other\n\n"+priced)
	origin := p.Commit("base")
	call, idiom := p.pin("", Request{File: "a.go", Line: 6}).Place, p.pin("", Request{File: "a.go", Line: 8}).Place

	// Code that was in another file all along is not the same code, under any name.
	p.Write("a.go", unmoved)
	p.Write("twin.go", "package other\n\n\n"+priced)
	p.wantPosition(call, origin, "gone a.go:6")
	p.Git("mv", "twin.go", "renamed.go")
	if now, err := p.Follower().Follow(call, review.Hash(origin)); err != nil || now.Status == review.Moved {
		t.Errorf("with its twin renamed, the place is %+v, %v", now, err)
	}
	p.Git("reset", "--hard")

	p.Write("a.go", unmoved)
	p.Write("b.go", "package shop\n\n"+priced)
	p.wantPosition(call, origin, "moved b.go:4")
	p.wantPosition(idiom, origin, "moved b.go:6")
	p.Commit("split")
	open(t, p.Clone("--bare")).wantPosition(call, origin, "moved b.go:4")
	p.Write("b.go", "package shop\n\n"+strings.Replace(priced, "Lines", "Lines()", 1))
	p.wantPosition(call, origin, "changed b.go:4")
}

func TestAnExcerptIsNotTakenForItsCopy(t *testing.T) {
	t.Parallel()
	body := func(name string) string {
		var lines strings.Builder
		for n := range 11 {
			fmt.Fprintf(&lines, "\t%s.field%d = parseTheField(input, %d)\n", name, n, n)
		}
		return lines.String()
	}
	first, second := "func first() {\n"+body("a")+"}\n", "\nfunc second() {\n"+body("a")+"}\n"
	for name, file := range map[string]struct{ was, now string }{
		"the copy was there, and the code is rewritten": {first + second, "func first() { panic(0) }\n" + second},
		"the code is copied, and every line is edited":  {first, "func first() {\n" + body("b") + "}\n" + second},
	} {
		p := newProject(t)
		p.Write("a.go", file.was)
		place := p.try("", Request{File: "a.go", Line: 7}).Anchors[0].Place
		p.Write("a.go", file.now)
		if now, err := p.Follower().Follow(place, ""); err != nil || now.Status != review.Changed {
			t.Errorf("%s: the place is %+v, %v", name, now, err)
		}
	}
}

func TestALicenceDoesNotMakeOneFileOfTwo(t *testing.T) {
	t.Parallel()
	licence := strings.ReplaceAll(numbered(1, 12), "line", "// Clause of the licence, number") + "\n"
	p := newProject(t)
	p.Write("a.go", licence+"func first() { open() }\n")
	origin := p.Commit("base")
	place := p.pin("", Request{File: "a.go", Line: 5}).Place
	p.Remove("a.go")
	p.Write("b.go", licence+"var other = 1\n")
	p.wantPosition(place, origin, "gone a.go:5")
}

func TestADeletedFileIsGone(t *testing.T) {
	t.Parallel()
	program := func(work string) string {
		return "// Copyright the authors of this project, under its licence.\n\npackage main\n\nfunc main() {\n\tif err := run(context.Background()); err != nil {\n" +
			"\t\tfmt.Fprintln(os.Stderr, err)\n\t\tos.Exit(1)\n\t}\n}\n\nfunc run(ctx context.Context) error { return " + work + "(ctx) }\n"
	}
	p := newProject(t)
	p.Write("cmd/serve/main.go", program("serve"))
	p.Write("cmd/sweep/other.go", program("other"))
	p.Commit("base")
	p.Write("cmd/sweep/main.go", program("sweep"))
	origin := p.Commit("sweep")
	var places []review.Place
	for _, line := range []int{0, 1, 6, 12} {
		places = append(places, p.pin("", Request{File: "cmd/sweep/main.go", Line: line}).Place)
	}
	p.Remove("cmd/sweep/main.go")
	p.Write("cmd/serve/main.go", program("serve")+"\nvar edited = true\n")
	p.Commit("delete")
	p.Git("config", "uploadpack.allowFilter", "true")

	for _, flag := range []string{"--no-tags", "--depth=1", "--filter=blob:none", "--filter=tree:0", "--bare"} {
		clone := open(t, p.Clone(flag))
		for _, place := range places {
			for _, origin := range []string{origin, strings.Repeat("1", len(origin)), ""} {
				clone.wantPosition(place, origin, fmt.Sprintf("gone cmd/sweep/main.go:%d", place.Line))
			}
		}
	}
}

func TestFollowADirectoryThatMoved(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	for n := range 9 {
		p.Write(fmt.Sprint("old/json/", n, ".go"), fmt.Sprint("package json\n\n// Part ", n, "\n", priced))
		p.Write(fmt.Sprint("old/ini/", n, ".go"), fmt.Sprint("package ini\n\n// Part ", n, "\n", priced))
	}
	p.Write("old/main.go", unmoved+priced)
	origin := p.Commit("base")
	deleted, rewritten := p.pin("", Request{File: "old/ini/1.go", Line: 5}).Place, p.pin("", Request{File: "old/main.go", Line: 1}).Place
	p.Git("rm", "-r", "old/ini")
	p.Git("mv", "old", "new")
	p.Write("new/main.go", "package shop\n\nvar all = other\n")
	p.Commit("move")
	p.wantPosition(deleted, origin, "gone old/ini/1.go:5")
	p.wantPosition(rewritten, origin, "moved new/main.go:1")
}

func TestFollowInFileLooksAtNoOther(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	p.Write("a.go", unmoved+priced)
	origin := p.Commit("base")
	place := p.pin("", Request{File: "a.go", Line: 6}).Place
	p.Git("mv", "a.go", "b.go")
	if now, err := p.Follower().FollowInFile(place, review.Hash(origin)); err != nil || now.Status != review.NotInFile {
		t.Errorf("the place is %+v, %v", now, err)
	}
}
