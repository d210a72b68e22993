package place

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"git-ws/gitstore/gittest"
	"git-ws/review"
)

// changedProject has a last commit that edits lines 10 and 30 of a.go.
func changedProject(tb testing.TB, initArgs ...string) project {
	tb.Helper()
	p := newProject(tb, initArgs...)
	p.Write("a.go", numbered(1, 40))
	p.Write("same.py", numbered(1, 3))
	p.Commit("base")
	p.Write("a.go", numbered(1, 9)+"ten\n"+numbered(11, 29)+"thirty\n"+numbered(31, 40))
	p.Commit("change")
	return p
}

const hunkAtTen = "@@ -7,7 +7,7 @@\n line 7\n line 8\n line 9\n-line 10\n+ten\n line 11\n line 12\n line 13"

func TestPinShowsTheHunkWhateverTheSettings(t *testing.T) {
	t.Parallel()
	for _, format := range []string{"sha1", "sha256"} {
		p := changedProject(t, "--object-format="+format)
		for _, setting := range []string{"user.name=Ada", "diff.mnemonicPrefix=true", "diff.noprefix=true", "diff.external=false", "color.ui=always"} {
			key, value, _ := strings.Cut(setting, "=")
			p.Git("config", key, value)
			for _, revspec := range []string{"HEAD^!", "HEAD~"} {
				wantExcerpt(t, p.pin(revspec, Request{File: "a.go", Line: 10}), review.HasHunk, hunkAtTen)
			}
			p.Git("config", "--unset", key)
		}
		if kept := p.kept(); len(kept) > 0 {
			t.Errorf("committed files were copied: %q", kept)
		}
	}
}

func TestPinOutsideTheChange(t *testing.T) {
	t.Parallel()
	p := changedProject(t)
	p.Write("a.go", "not what the tip has\n")
	got := p.pin("HEAD^!", Request{File: "a.go", Line: 20, EndLine: 21, Caption: "here"})
	want := review.Anchor{
		Place: review.Place{
			Path: "a.go", Line: 20, EndLine: 21, Caption: "here", Blob: review.Hash(p.Git("rev-parse", "HEAD:a.go")),
			Excerpt: review.Excerpt{Kind: review.SourceExcerpt, Language: "go", FirstLine: 16, Lines: splitLines([]byte(numbered(16, 25)))},
		},
		Lines: []string{"line 20", "line 21"}, Lack: review.OutsideChange, Nearest: []int{10, 30},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
	if got := p.pin("HEAD^!", Request{File: "same.py", Line: 1}); got.Lack != review.OutsideChange || len(got.Nearest) > 0 {
		t.Errorf("an untouched file gave %+v", got)
	}
}

func TestPinWithNoRevspec(t *testing.T) {
	t.Parallel()
	p := changedProject(t)
	long := strings.Repeat("界", 400)
	p.Write("a.go", "* DONE x\r\n#+end_src\n\x1b[2J\n"+long+"\n"+long+"!\ncaf\xe9")
	request := Request{File: "a.go", Line: 2}
	if pinned := p.try("", request); string(pinned.Head) != p.Git("rev-parse", "HEAD") || len(p.kept()) > 0 {
		t.Errorf("before Keep, the head is %q and local state has %q", pinned.Head, p.kept())
	}
	anchor := p.pin("", request)
	wantExcerpt(t, anchor, review.NoRevspec, "* DONE x\n#+end_src\n\x1b[2J\n"+long+"\n"+long+"…\ncaf\\xe9")
	if want := []string{"originals/" + p.Git("hash-object", "a.go")}; !slices.Equal(p.kept(), want) {
		t.Errorf("local state has %q, want %q", p.kept(), want)
	}
}

func TestPinAWholeFile(t *testing.T) {
	t.Parallel()
	p := changedProject(t)
	p.Write("empty", "")
	wantExcerpt(t, p.pin("HEAD^!", Request{File: "a.go"}), review.HasHunk, hunkAtTen)
	wantExcerpt(t, p.pin("", Request{File: "a.go"}), review.NoRevspec, strings.TrimSpace(numbered(1, 5)))
	wantExcerpt(t, p.pin("HEAD", Request{File: "empty"}), review.OutsideChange, "")
}

func TestPinOnTheOldSide(t *testing.T) {
	t.Parallel()
	p := changedProject(t)
	p.Remove("same.py")
	p.Remove("a.go")
	p.Write("b.go", numbered(1, 9)+"ten\n"+numbered(11, 40))
	check := func(revspec string) {
		deleted := p.pin(revspec, Request{File: "same.py", Line: 2})
		wantExcerpt(t, deleted, review.HasHunk, "@@ -1,3 +0,0 @@\n-line 1\n-line 2\n-line 3")
		wantExcerpt(t, p.pin(revspec, Request{File: "b.go", Line: 10}), review.HasHunk, hunkAtTen)
		renamed := p.pin(revspec, Request{File: "b.go", Line: 10, Side: review.OldSide})
		wantExcerpt(t, renamed, review.HasHunk, hunkAtTen)
		if deleted.Place.Side != review.OldSide || renamed.Place.Path != "a.go" || renamed.Lines[0] != "line 10" {
			t.Errorf("%s gave %+v and %+v", revspec, deleted, renamed)
		}
	}
	check("HEAD~")
	p.Commit("rename one, delete one")
	check("HEAD~2..HEAD")
}

func TestPinAwkwardNamesAndLines(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	names := []string{"日本 語.txt", "a [1].md", "a 1.md", "-x.go", ":(top)y", "\x1b[2J\n\"q\".txt", ".gitx/.gitignore2"}
	for _, name := range names {
		p.Write(name, "a\n-- note\nb\n"+strings.Repeat("\n", 4)+"c")
	}
	p.Commit("base")
	for _, name := range names {
		p.Write(name, "a\n++n;\nb\n"+strings.Repeat("\n", 4)+"c")
	}
	p.Commit("change")
	for _, name := range names {
		anchor := p.pin("HEAD^!", Request{File: name, Line: 3})
		wantExcerpt(t, anchor, review.HasHunk, "@@ -1,5 +1,5 @@\n a\n--- note\n+++n;\n b\n \n ")
		p.wantPosition(anchor.Place, "", "same "+name+":3")
	}
}

func TestPinBeforeTheFirstCommit(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	p.Write("staged.txt", "one\ntwo")
	p.Git("add", ".")
	wantExcerpt(t, p.pin("", Request{File: "staged.txt", Line: 1}), review.NoRevspec, "one\ntwo")
	p.Commit("first")
	p.Write("untracked.txt", "new\n")
	wantExcerpt(t, p.pin("HEAD^!", Request{File: "staged.txt", Line: 1}), review.HasHunk, "@@ -0,0 +1,2 @@\n+one\n+two\n"+noNewline)
	wantExcerpt(t, p.pin("HEAD", Request{File: "untracked.txt", Line: 1}), review.HasHunk, "@@ -0,0 +1 @@\n+new")
}

func TestPinFindsPathsFromAnywhere(t *testing.T) {
	t.Parallel()
	top := newProject(t)
	for _, name := range []string{"x", "only-top", "sub/x"} {
		top.Write(name, name+"\n")
	}
	top.link("alias", "sub")
	top.Commit("base")
	linked := top.Worktree("linked")
	linked.Write("x", "linked\n")
	top.Git("worktree", "add", "-q", "sub/nested")
	top.Write("sub/nested/x", "nested\n")

	p := open(t, gittest.At(t, top.Path("sub")))
	for name, want := range map[string]string{
		"x": "sub/x sub/x", "../x": "x x", "only-top": "only-top only-top", "sub/x": "sub/x sub/x", "alias/x": "sub/x sub/x",
		top.Path("x"): "x x", linked.Path("x"): "x linked", "nested/x": "x nested",
	} {
		if anchor := p.pin("", Request{File: name, Line: 1}); anchor.Place.Path+" "+anchor.Lines[0] != want {
			t.Errorf("%s gave %+v, want %s", name, anchor, want)
		}
	}
	wantExcerpt(t, p.pin("HEAD", Request{File: linked.Path("x"), Line: 1}), review.HasHunk, "@@ -1 +1 @@\n-x\n+linked")
}

func TestPinInABareRepository(t *testing.T) {
	t.Parallel()
	p := open(t, changedProject(t).Clone("--bare"))
	anchor := p.pin("HEAD^!", Request{File: "a.go", Line: 10})
	wantExcerpt(t, anchor, review.HasHunk, hunkAtTen)
	wantExcerpt(t, p.pin("", Request{File: "same.py", Line: 1}), review.NoRevspec, "line 1\nline 2\nline 3")
	p.wantPosition(anchor.Place, "", "same a.go:10")
	p.wantRefusal("", Request{File: p.Path("config")}, "git's own files")
	p.wantRefusal("", Request{File: "config"}, "no file")
}

func TestPinRefusesBadRequests(t *testing.T) {
	t.Parallel()
	p := changedProject(t)
	p.Write("dir/new.go", "x\n")
	p.Write("big.png", strings.Repeat("x", maxPictureSize+1))
	p.Write("huge.log", strings.Repeat("text\n", 1000))
	must(t, os.Truncate(p.Path("huge.log"), maxFileSize+1))
	p.link("loop", "loop")
	bad := map[Request]string{
		{File: "smae.py", Line: 1}:              `the nearest name is "same.py"`,
		{File: "new.go", Line: 1}:               `the nearest name is "dir/new.go"`,
		{File: "a.go/x"}:                        "no file",
		{File: "same.py", Line: 99}:             "has 3 lines, so there is no line 99",
		{File: "same.py", Line: 2, EndLine: 4}:  "has 3 lines, so there is no line 4",
		{File: "a.go", Line: 3, EndLine: 2}:     "backwards",
		{File: "a.go", Line: -1}:                "count from 1",
		{File: "a.go", EndLine: 2}:              "no first line",
		{File: "a.go", Side: "left"}:            "not a side",
		{File: "a.go", Side: review.OldSide}:    "needs a revspec",
		{File: "a\x00.go"}:                      "NUL",
		{File: ""}:                              "needs a file",
		{File: "dir"}:                           "directory",
		{File: "."}:                             "directory",
		{File: "big.png"}:                       "over 2 MiB",
		{File: "huge.log", Line: 1}:             "over 64 MiB",
		{File: "loop"}:                          "cannot be reached",
		{File: strings.Repeat("n", 300)}:        "cannot be reached",
		{File: strings.Repeat("n/", 1024*1024)}: "the limit is 4096",
	}
	requests := []Request{{File: "a.go", Line: 1}}
	for request, words := range bad {
		p.wantRefusal("", request, words)
		requests = append(requests, request)
	}
	if pinned := p.try("", requests...); len(pinned.Faults) != len(bad) || len(pinned.Anchors) != len(requests) {
		t.Errorf("%d bad requests at once gave %d faults", len(bad), len(pinned.Faults))
	}
	p.wantRefusal("HEAD^!", Request{File: "dir/new.go", Line: 1}, "in the working tree but not in commit")
	p.wantRefusal("HEAD", Request{File: "dir/new.go", Line: 1, Side: review.OldSide}, "on the old side")
}

func TestPinWithAChangeFromTheFile(t *testing.T) {
	t.Parallel()
	p := changedProject(t)
	requests := []Request{{File: "a.go", Line: 10}}
	pinned, err := p.Pin(review.Change{Revspec: "HEAD^!"}, requests)
	must(t, err)
	wantExcerpt(t, pinned.Anchors[0], review.HasHunk, hunkAtTen)

	change, err := p.Change("HEAD^!")
	must(t, err)
	shallow := open(t, p.Clone("--depth=1"))
	for change, words := range map[review.Change]string{change: "fetch", {Revspec: "--output=x", Base: "--output=x", Tip: "y"}: "revspec"} {
		pinned, err = shallow.Pin(change, requests)
		if err != nil || len(pinned.Faults) != 1 || !strings.Contains(pinned.Faults[0], words) {
			t.Errorf("%+v gave %q, %v", change, pinned.Faults, err)
		}
	}
}

func TestPinPicturesAndBinaries(t *testing.T) {
	t.Parallel()
	p := changedProject(t)
	const picture = "\x89PNG\r\n\x1a\n\x00"
	p.Write("docs/Logo.PNG", picture)
	p.Write("tool.bin", "\x7fELF\x00")
	p.Write(".gitignore", "/shots\n")
	p.Write("shots/ignored.png", picture+"ignored")
	elsewhere := gittest.At(t, gittest.TempDir(t))
	elsewhere.Write("outside.svg", "<svg/>")

	wantExcerpt(t, p.pin("HEAD", Request{File: "tool.bin", Line: 7}), review.BinaryFile, "")
	for _, revspec := range []string{"", "HEAD", "HEAD^!"} {
		pinned := p.try(revspec, Request{File: "docs/Logo.PNG", Line: 1})
		stored := "pictures/" + p.Git("hash-object", "docs/Logo.PNG")[:12] + ".png"
		if a := pinned.Anchors[0]; a.Lack != review.IsPicture || a.Place.Excerpt.Picture != stored || string(pinned.Pictures[stored]) != picture {
			t.Errorf("a picture gave %+v", pinned)
		}
		for _, name := range []string{p.Path("shots/ignored.png"), elsewhere.Path("outside.svg")} {
			pinned := p.try(revspec, Request{File: name})
			must(t, p.Keep(pinned))
			place := pinned.Anchors[0].Place
			kept, ok := p.PrivatePicture(place)
			if !ok || pinned.Anchors[0].Lack != review.PrivatePicture || place.Path != filepath.Base(name) || len(pinned.Pictures) > 0 {
				t.Fatalf("%s gave %+v", name, pinned)
			}
			got, err := os.ReadFile(kept)
			must(t, err)
			want, err := os.ReadFile(name)
			must(t, err)
			if !slices.Equal(got, want) {
				t.Errorf("the copy of %s holds %q", name, got)
			}
			p.wantPosition(place, "", "same "+place.Path+":0")
			must(t, os.Remove(kept))
			p.wantPosition(place, "", "gone "+place.Path+":0")
		}
	}
	forged := review.Place{Path: "x", Blob: "../../config", Excerpt: review.Excerpt{Kind: review.PictureExcerpt}}
	if path, ok := p.PrivatePicture(forged); ok {
		t.Errorf("a forged blob led to %s", path)
	}
}

func TestCarry(t *testing.T) {
	t.Parallel()
	p := changedProject(t)
	p.Write("deleted", "x\n")
	p.Write("crlf", "x\n")
	p.Commit("more")
	kept, err := p.Change("HEAD~2..HEAD")
	must(t, err)
	p.Write(".git/info/exclude", "ignored\n")
	p.Remove("deleted")
	for name, content := range map[string]string{"a.go": "edited\n", "crlf": "x\r\n", "new": "x\n", "ignored": "x\n"} {
		p.Write(name, content)
	}
	for name, edited := range map[string]bool{
		"a.go": true, "new": true, "deleted": true,
		"same.py": false, "crlf": false, "ignored": false, "missing": false, ".git/config": false,
	} {
		want := kept
		if edited {
			want.Tip = review.Worktree
		}
		if got, err := p.Carry(kept, []Request{{File: "same.py"}, {File: name}}); got != want || err != nil {
			t.Errorf("%s: got %+v, %v; want %+v", name, got, err, want)
		}
	}
}

func BenchmarkPinAHunk(b *testing.B) {
	p := changedProject(b)
	for _, revspec := range []string{"", "HEAD^!", "HEAD~"} {
		b.Run("revspec="+revspec, func(b *testing.B) {
			for b.Loop() {
				p.try(revspec, Request{File: "a.go", Line: 10})
			}
		})
	}
	b.Run("an empty commit", func(b *testing.B) {
		for b.Loop() {
			p.Git("commit", "-q", "--allow-empty", "-m", "empty")
		}
	})
}
