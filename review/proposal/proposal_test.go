package proposal_test

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"git-ws/gitstore"
	"git-ws/gitstore/gittest"
	"git-ws/org/orgtest"
	"git-ws/review/proposal"
)

func TestMain(m *testing.M) { gittest.Main(m) }

type site struct {
	*gittest.Repo
	tree    proposal.Tree
	journal proposal.Journal
	record  string
}

func check(t rapid.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newSite(t *testing.T, files map[string]string) site {
	t.Helper()
	repo := gittest.New(t)
	for name, text := range files {
		repo.Write(name, text)
	}
	git, err := gitstore.Open(repo.Dir)
	check(t, err)
	t.Cleanup(func() { check(t, git.Close()) })
	return site{
		Repo: repo, journal: proposal.Journal(repo.Path(".git/journal")), record: repo.Path(".git/applied/one"),
		tree: proposal.Tree{Git: git},
	}
}

func (s site) apply(patch proposal.Patch) error {
	files, err := patch.Files()
	if err != nil {
		return err
	}
	return s.tree.Apply(files, s.journal, s.record)
}

// contents describes every file by its mode and bytes.
func (s site) contents(t rapid.TB) map[string]string {
	all := map[string]string{}
	check(t, filepath.WalkDir(s.Dir, func(path string, entry fs.DirEntry, err error) error {
		check(t, err)
		if entry.Name() == ".git" {
			return filepath.SkipDir
		}
		if entry.Type().IsRegular() {
			info, err := entry.Info()
			check(t, err)
			data, err := os.ReadFile(path)
			check(t, err)
			all[strings.TrimPrefix(path, s.Dir+"/")] = fmt.Sprintf("%v %q", info.Mode(), data)
		}
		return nil
	}))
	return all
}

func same(t rapid.TB, what string, got, want map[string]string) {
	t.Helper()
	if !maps.Equal(got, want) {
		t.Fatalf("%s:\ngot  %v\nwant %v", what, got, want)
	}
}

func TestEachActionChangesOnlyItsBytes(t *testing.T) {
	for _, test := range []struct {
		before string
		action proposal.Action
		want   string
	}{
		{"a\r\nb\nc\rd\xe9", proposal.Action{Kind: proposal.Edit, Old: "b", New: "B"}, "a\r\nB\nc\rd\xe9"},
		{"a\r\nb\r\nc\r\n", proposal.Action{Kind: proposal.Edit, Old: "a\nb", New: "x\ny"}, "x\r\ny\r\nc\r\n"},
		{"a\r\nb\r\n", proposal.Action{Kind: proposal.Edit, Old: "a", New: "x\ny"}, "x\r\ny\r\nb\r\n"},
		{"a\r\nb\r\n", proposal.Action{Kind: proposal.Edit, Old: "\nb", New: ""}, "a\r\n"},
		{"\ufeffa\n", proposal.Action{Kind: proposal.Insert, AfterLine: 1, LineText: "a", Text: "x"}, "\ufeffa\nx\n"},
		{"a a\na\n", proposal.Action{Kind: proposal.Edit, Old: "a", All: true}, " \n\n"},
		{"a\n", proposal.Action{Kind: proposal.Insert, At: "start", Text: "x"}, "x\na\n"},
		{"\ufeff---\nk: v\n---\na\n", proposal.Action{Kind: proposal.Insert, At: "start", Text: "x\n"}, "\ufeff---\nk: v\n---\nx\na\n"},
		{"#!/bin/sh\na\n", proposal.Action{Kind: proposal.Insert, At: "start", Text: "x"}, "#!/bin/sh\nx\na\n"},
		{"a\r\nb", proposal.Action{Kind: proposal.Insert, At: "end", Text: "x\ny\n"}, "a\r\nb\r\nx\r\ny"},
		{"a\nb\n", proposal.Action{Kind: proposal.Insert, AfterLine: 1, LineText: "a", Text: "x"}, "a\nx\nb\n"},
	} {
		s := newSite(t, map[string]string{"f": test.before})
		test.action.File = "f"
		patch, err := s.tree.Build([]proposal.Action{test.action})
		check(t, err)
		if s.Read("f") != test.before {
			t.Fatal("proposing changed the file")
		}
		if check(t, s.apply(patch)); s.Read("f") != test.want {
			t.Errorf("%+v made %q of %q, want %q", test.action, s.Read("f"), test.before, test.want)
		}
	}
}

func TestWhatIsRefusedNamesTheCause(t *testing.T) {
	s := newSite(t, map[string]string{"a.go": "one\ntwo := 2\none\n", "b.go": "b\n", "bin": "\x00", ".gitignore": "secret\n", "secret": "token=hunter2\n"})
	outside := gittest.TempDir(t)
	check(t, os.Symlink(outside, s.Path("link")))
	create := func(name string) []proposal.Action {
		return []proposal.Action{{Kind: proposal.Create, File: name, Text: "x"}}
	}
	edit := func(name, old, replacement string) []proposal.Action {
		return []proposal.Action{{Kind: proposal.Edit, File: name, Old: old, New: replacement}}
	}
	for _, test := range []struct {
		actions []proposal.Action
		want    string
	}{
		{nil, "1 to 20"}, {create("../x"), `".."`}, {create("d/../x"), `".."`}, {create(outside + "/x"), "outside"},
		{create("link/x"), "symbolic link"}, {create(".git/config2"), "git's own"}, {create("d/.GiT. /x"), "git's own"},
		{create(".g\u200cit/x"), "git's own"}, {create("GIT~1/x"), "git's own"}, {create(".claude/settings.json"), "client's settings"},
		{create("opencode.json"), "client's settings"}, {create(".env"), "ws.proposeDotfiles"}, {create("a.go"), "there already"},
		{create(".github/Hooks/x.json"), "client's settings"}, {create(".vscode/mcp.json"), "client's settings"},
		{create("a.go/x"), "is a file"}, {slices.Concat(create("n"), create("n/m")), "cannot both be files"},
		{edit("secret", "token=", "x"), "ignores"}, {edit("secret", "token=hunter3", "x"), "ignores"}, {edit("bin", "\x00", "x"), "binary"},
		{edit("no.go", "x", "y"), "no file"}, {edit("a.go", "one", "1"), "2 times in \"a.go\", on lines 1, 3"},
		{edit("a.go", "two := 3", "x"), `line 2: "two := 2"`}, {edit("a.go", "two", "two"), "changes nothing"},
		{[]proposal.Action{{Kind: proposal.Insert, File: "a.go", Text: "x", AfterLine: 1, LineText: "two := 2"}}, `Line 1 of "a.go" is "one"`},
		{[]proposal.Action{{Kind: proposal.Insert, File: "a.go", Text: "x", AfterLine: 9}}, "has 3 lines"},
		{[]proposal.Action{{Kind: proposal.Move, File: "a.go", To: "b.go"}}, "there already"},
		{append(edit("b.go", "b", "c"), proposal.Action{Kind: proposal.Delete, File: "b.go"}), "no other action"},
		{append([]proposal.Action{{Kind: proposal.Move, File: "b.go", To: "c.go"}}, edit("c.go", "b", "c")...), "no other action"},
	} {
		_, err := s.tree.Build(test.actions)
		if _, isFault := errors.AsType[*proposal.FaultError](err); !isFault || !strings.Contains(err.Error(), test.want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%+v gave %v, want a fault with %q", test.actions, err, test.want)
		}
	}
}

func TestAUnifiedDiffIsTakenWithOrWithoutGitsHeader(t *testing.T) {
	const hunk = "--- a/f\n+++ b/f\n@@ -1,2 +1,2 @@\n a\n-b\n+c\n"
	for _, text := range []string{hunk, "diff --git a/f b/f\n" + hunk, strings.NewReplacer("a/f", "f", "b/f", "f").Replace(hunk)} {
		s := newSite(t, map[string]string{"f": "a\nb\n"})
		patch, err := s.tree.FromDiff(text)
		check(t, err)
		if check(t, s.apply(patch)); s.Read("f") != "a\nc\n" {
			t.Errorf("%q made %q", text, s.Read("f"))
		}
	}
}

func TestApplyTrustsNeitherThePatchNorTheTree(t *testing.T) {
	s := newSite(t, map[string]string{"a": "a\n", "d/b": "b\n"})
	patch, err := s.tree.Build([]proposal.Action{{Kind: proposal.Edit, File: "a", Old: "a", New: "A"}, {Kind: proposal.Edit, File: "d/b", Old: "b", New: "B"}})
	check(t, err)
	refuses := func(patch, want string) {
		t.Helper()
		before := s.contents(t)
		if err := s.apply(proposal.Patch(patch)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		same(t, want, s.contents(t), before)
	}
	refuses("rubbish", "not a unified diff")
	refuses(string(patch[:len(patch)-4]), "malformed")
	refuses(strings.ReplaceAll(string(patch), "d/b", "../b"), `".."`)
	refuses(strings.ReplaceAll(string(patch), "d/b", ".git/hooks/pre-commit"), "git's own")
	refuses(strings.ReplaceAll(string(patch), "100644", "120000"), "link")
	refuses("--- a\n+++ a\n@@ -1 +1 @@\n-a\n+A\n", "does not say")

	s.Write("d/b", "b\nmore\n")
	refuses(string(patch), "changed since: d/b")
	s.Remove("d")
	s.Write("elsewhere/b", "b\n")
	check(t, os.Symlink("elsewhere", s.Path("d")))
	refuses(string(patch), "symbolic link")
}

func TestAFailureAtTheLastMomentLeavesEveryFileAsItWas(t *testing.T) {
	s := newSite(t, map[string]string{"a": "a\n", "b": "b\n", ".git/applied": "in the way of the record"})
	before := s.contents(t)
	patch, err := s.tree.Build([]proposal.Action{
		{Kind: proposal.Edit, File: "a", Old: "a", New: "A"}, {Kind: proposal.Delete, File: "b"}, {Kind: proposal.Create, File: "new/dir/c"},
	})
	check(t, err)
	if s.apply(patch) == nil || s.journal.IsOpen() {
		t.Fatal("the apply did not fail cleanly")
	}
	same(t, "after the failure", s.contents(t), before)
	if _, err := os.Stat(s.Path("new")); err == nil {
		t.Fatal("a directory was left behind")
	}
}

func TestRevertRefusesAFileThatWasEditedSince(t *testing.T) {
	s := newSite(t, map[string]string{"a": "a\n", "b": "b\n"})
	patch, err := s.tree.Build([]proposal.Action{{Kind: proposal.Delete, File: "a"}, {Kind: proposal.Edit, File: "b", Old: "b", New: "B"}})
	check(t, err)
	check(t, s.apply(patch))
	s.Write("b", "mine\n")
	edited := s.contents(t)
	if _, err := proposal.Revert(s.journal, s.record); err == nil || !strings.Contains(err.Error(), "changed since: b") {
		t.Fatalf("got %v", err)
	}
	same(t, "after the refusal", s.contents(t), edited)
}

func TestThePatchIsGitsAndRevertRestoresEveryByte(t *testing.T) {
	s := newSite(t, nil)
	names := []string{"a.go", "d/b c.txt", "d/e/日本 語", "-x", `q"uote`, "n1", "new/n2"}
	text := rapid.Map(rapid.SliceOfN(rapid.SampledFrom([]string{
		"a", "b", "line", "\n", "\n", "\n", "\r\n", "\r", "\xe9", "-- x", "++", "@@ -1 +1 @@", `\ No newline`, " ",
	}), 0, 40), func(parts []string) string { return strings.Join(parts, "") })

	orgtest.CheckMany(t, gittest.Size(30, 1000), func(t *rapid.T) {
		for _, name := range names {
			check(t, os.RemoveAll(s.Path(name)))
		}
		var actions []proposal.Action
		for i, name := range names[:5] {
			was := text.Draw(t, "text")
			s.Write(name, was)
			check(t, os.Chmod(s.Path(name), rapid.SampledFrom([]fs.FileMode{0o644, 0o755}).Draw(t, "mode")))
			from := rapid.IntRange(0, len(was)).Draw(t, "from")
			edit := proposal.Action{Kind: proposal.Edit, File: name, Old: was[from:rapid.IntRange(from, len(was)).Draw(t, "to")], New: text.Draw(t, "new"), All: true}
			insert := proposal.Action{Kind: proposal.Insert, File: name, At: rapid.SampledFrom([]string{"start", "end"}).Draw(t, "at"), Text: "x" + text.Draw(t, "inserted")}
			batches := [][]proposal.Action{{insert}, {insert, insert}, {{Kind: proposal.Delete, File: name}}}
			if edit.Old != "" {
				batches = append(batches, []proposal.Action{edit}, []proposal.Action{edit, insert})
			}
			if i == 1 {
				batches = append(batches, []proposal.Action{{Kind: proposal.Move, File: name, To: names[5]}})
			}
			actions = append(actions, rapid.SampledFrom(batches).Draw(t, "batch")...)
		}
		actions = append(actions, proposal.Action{Kind: proposal.Create, File: names[6], Text: text.Draw(t, "created")})

		before := s.contents(t)
		patch, err := s.tree.Build(actions)
		check(t, err)
		check(t, s.apply(patch))
		ours := s.contents(t)
		_, err = proposal.Revert(s.journal, s.record)
		check(t, err)
		same(t, "after revert", s.contents(t), before)
		s.Pipe(string(patch), "apply", "--whitespace=nowarn")
		same(t, "under git apply", s.contents(t), ours)
	})
}

func TestALargeFileIsRevertedFromOnlyWhatChanged(t *testing.T) {
	filler := strings.Repeat("A line like every other one in this file.\n", 30_000)
	for _, before := range []string{"old\n" + filler, filler + "old\n" + filler, filler + "old"} {
		s := newSite(t, map[string]string{"f": before})
		patch, err := s.tree.Build([]proposal.Action{{Kind: proposal.Edit, File: "f", Old: "old", New: "new\nlines"}})
		check(t, err)
		check(t, s.apply(patch))
		if s.Read("f") != strings.Replace(before, "old", "new\nlines", 1) {
			t.Error("the apply changed other bytes")
		}
		if size := len(s.Read(".git/applied/one")); size > 4096 {
			t.Errorf("the record has %d bytes", size)
		}
		_, err = proposal.Revert(s.journal, s.record)
		check(t, err)
		if s.Read("f") != before {
			t.Error("the revert did not bring the file back")
		}
	}
}
