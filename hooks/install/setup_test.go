package install

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tailscale/hujson"

	"git-ws/gitstore/gittest"
)

// sample needs one entry of each kind.
type sample struct{}

func (sample) Client() Client { return Client{Name: "sample", Title: "Sample", Program: "sample"} }

func (sample) Plan(scope Scope, target Target) (Plan, error) {
	dir := filepath.Join(target.Top, ".sample")
	if scope == User {
		dir = filepath.Join(target.Home, ".sample")
	}
	return Plan{Entries: []Entry{
		JSONValue{filepath.Join(dir, "a.json"), []string{"servers", "ws"}, map[string]string{"command": target.Command.Program()}},
		JSONItem{filepath.Join(dir, "a.json"), []string{"hooks"}, target.Command.With("hook").Shell(), " hook"},
		TOMLValue{filepath.Join(dir, "b.toml"), []string{"servers", "ws"}, map[string]any{"command": target.Command.Program(), "wait": 5}},
		File{filepath.Join(dir, "skills", "ws [1].md"), "Run " + target.Command.Program() + "\n"},
	}}, nil
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func setupIn(t *testing.T, repo *gittest.Repo, scope Scope, binary string) *Setup {
	t.Helper()
	site := must(OpenSite(repo.Path("."), binary))
	t.Cleanup(func() { must(0, site.Close()) })
	return must(New(sample{}, scope, site))
}

// snapshot has the mode and the content of everything under the directories.
func snapshot(dirs ...string) map[string]string {
	files := map[string]string{}
	for _, dir := range dirs {
		must(0, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
			if strings.HasSuffix(path, "/.git/ws/cache") {
				return fs.SkipDir
			} else if strings.HasSuffix(path, "/.git/ws") {
				return err // It stays for the cache of git's config.
			}
			if files[path] = must(entry.Info()).Mode().String(); entry.Type().IsRegular() && entry.Name() != "index" {
				files[path] += string(must(os.ReadFile(path)))
			}
			return err
		}))
	}
	return files
}

// expectRestored fails the test unless, when it ends, the directories are as they are now.
func expectRestored(t *testing.T, dirs ...string) {
	before := snapshot(dirs...)
	t.Cleanup(func() {
		after := snapshot(dirs...)
		for _, path := range slices.Concat(slices.Collect(maps.Keys(before)), slices.Collect(maps.Keys(after))) {
			if before[path] != after[path] {
				t.Errorf("%s was %q, and is %q", path, before[path], after[path])
			}
		}
	})
}

func TestEveryScopeIsAppliedOnceUpdatedAndRemoved(t *testing.T) {
	for _, scope := range Scopes() {
		t.Run(string(scope), func(t *testing.T) {
			home, repo := gittest.Isolate(t), gittest.New(t)
			expectRestored(t, home, repo.Path("."))
			setup := setupIn(t, repo, scope, "/old/git-ws")
			if must(setup.Inspect()).Applied || len(must(setup.Apply()).Changes) < 3 || len(must(setup.Apply()).Changes) > 0 {
				t.Error("the first run must change the files, and only the first")
			}
			if status := repo.Git("status", "--porcelain"); (status != "") != (scope == Project) {
				t.Errorf("git status says %q", status)
			}
			setup = setupIn(t, repo, scope, "/new/git-ws")
			if outcome := must(setup.Apply()); len(outcome.Replaced) > 0 {
				t.Errorf("our own entries were taken for the user's: %v", outcome.Replaced)
			}
			for path, content := range snapshot(home, repo.Path(".")) {
				if strings.Contains(content, "/old/") || scope == Project && strings.Contains(content, "/new/") {
					t.Errorf("%s has %q", path, content)
				}
			}
			must(setup.Remove())
		})
	}
}

func TestWhatTheUserHadOrAddedStays(t *testing.T) {
	repo := gittest.New(t)
	repo.Write(".sample/a.json", "{\n\t\"hooks\": [\"/bin/git-ws hook\"] // mine\n}\n")
	setup := setupIn(t, repo, Local, "/bin/git-ws")
	must(setup.Apply())
	want := "{\n\t\"hooks\": [\"/bin/git-ws hook\"], // mine\n\t\"servers\": {\n\t\t\"ws\": {\n\t\t\t\"command\": \"/bin/git-ws\"\n\t\t}\n\t}\n}\n"
	if got := repo.Read(".sample/a.json"); got != want {
		t.Errorf("applied: %s", got)
	}
	repo.Write(".sample/a.json", strings.Replace(want, "\t\t}\n", "\t\t},\n\t\t\"later\": 1\n", 1))
	repo.Write(".sample/skills/ws [1].md", "edited")
	repo.Write(".sample/b.toml", repo.Read(".sample/b.toml")+"enabled = false\n")

	if altered := must(setup.Remove()).Altered; len(altered) != 2 || altered[1].Key != "servers.ws" || repo.Read(".sample/skills/ws [1].md") != "edited" {
		t.Errorf("altered: %v", altered)
	}
	if got := repo.Read(".sample/a.json"); got != "{\n\t\"hooks\": [\"/bin/git-ws hook\"], // mine\n\t\"servers\": {\n\t\t\"later\": 1\n\t}\n}\n" {
		t.Errorf("removed: %s", got)
	}
}

func TestAnUpdateKeepsWhatTheUserAddedInsideAnEntry(t *testing.T) {
	repo := gittest.New(t)
	must(setupIn(t, repo, Local, "/old/git-ws").Apply())
	repo.Write(".sample/a.json", strings.Replace(repo.Read(".sample/a.json"), `"command"`, `"env": {"PROXY": "on"}, "command"`, 1))

	must(setupIn(t, repo, Local, "/new/git-ws").Apply())
	want := "\"ws\": {\n      \"command\": \"/new/git-ws\",\n      \"env\": {\n        \"PROXY\": \"on\"\n      }\n    }"
	if got := repo.Read(".sample/a.json"); !strings.Contains(got, want) {
		t.Errorf("got %s", got)
	}
	if state := must(setupIn(t, repo, Local, "/new/git-ws").Inspect()); len(state.Missing)+len(state.Stale) > 0 {
		t.Errorf("got %+v", state)
	}
}

func TestARefusalChangesNothing(t *testing.T) {
	for _, test := range []struct {
		file, content, want string
		tracked             bool
	}{
		{"a.json", "{\n\"a\" 1}", "not valid JSON (line 2", false},
		{"a.json", "{} /* open", "not valid JSON", false},
		{"a.json", `{"hooks": [,]}`, "not valid JSON", false},
		{"a.json", "[]", "its top level is not an object", false},
		{"a.json", `{"hooks": {}}`, "hooks is not an array", false},
		{"b.toml", "\n[a", "not valid TOML (line 2", false},
		{"b.toml", "servers = {a = 1}", "give its table a [header]", false},
		{"b.toml/x", "", "not a regular file", false},
		{"skills/ws [1].md", "mine", "move it away", false},
		{"b.toml", "a = 1", "pass --project", true},
	} {
		t.Run(test.want, func(t *testing.T) {
			repo := gittest.New(t)
			if repo.Write(".sample/"+test.file, test.content); test.tracked {
				repo.Commit("Add settings")
			}
			expectRestored(t, repo.Path("."))
			_, err := setupIn(t, repo, Local, "/bin/git-ws").Apply()
			if err == nil || !strings.Contains(err.Error(), test.want) {
				t.Errorf("got %v", err)
			}
		})
	}
}

func TestLinksAndModesAreKept(t *testing.T) {
	repo := gittest.New(t)
	repo.Write("dotfiles/a.json", "{}")
	repo.Write(".sample/b.toml", "")
	must(0, os.Chmod(repo.Path("dotfiles/a.json"), 0o660))
	must(0, os.Symlink("../dotfiles/a.json", repo.Path(".sample/a.json")))
	repo.Git("add", "dotfiles")
	expectRestored(t, repo.Path("."))
	if _, err := setupIn(t, repo, Local, "/bin/git-ws").Apply(); err == nil {
		t.Error("a tracked file was changed through a link")
	}
	setup := setupIn(t, repo, Project, "/bin/git-ws")
	if must(setup.Apply()); !strings.Contains(repo.Read("dotfiles/a.json"), "git-ws hook") {
		t.Error("the link was not followed")
	}
	must(setup.Remove())
}

func TestAFailedWritePutsTheOthersBack(t *testing.T) {
	dir := t.TempDir()
	var d draft
	for _, name := range []string{"new/first", "second"} {
		must(d.put(setting{Kind: wholeFile, File: filepath.Join(dir, name), Text: "ours"}))
	}
	must(0, os.WriteFile(filepath.Join(dir, "second"), []byte("written meanwhile"), 0o600))
	expectRestored(t, dir)
	if err := d.commit(); err == nil {
		t.Error("another program's write was lost")
	}
}

func TestWorktreesKeepTheirOwnExclusions(t *testing.T) {
	repo := gittest.New(t)
	repo.Write("a", "")
	repo.Commit("Start")
	other := repo.Worktree("other")
	first := setupIn(t, repo, Local, "/bin/git-ws")
	must(first.Apply())
	must(setupIn(t, other, Local, "/bin/git-ws").Apply())
	must(first.Remove())
	if status := other.Git("status", "--porcelain"); status != "" {
		t.Errorf("git status says %q", status)
	}
}

func TestSharedFilesCanBeRemovedInAnotherClone(t *testing.T) {
	repo := gittest.New(t)
	repo.Write(".sample/a.json", "{\n  \"theirs\": 1\n}\n")
	repo.Commit("Start")
	must(setupIn(t, repo, Project, "/bin/git-ws").Apply())
	repo.Commit("Set up")
	clone := repo.Clone()
	must(setupIn(t, clone, Project, "/bin/git-ws").Remove())
	if diff := clone.Git("diff", "HEAD^"); diff != "" {
		t.Error(diff)
	}
}

func TestALocalFileDoesNotBecomeShared(t *testing.T) {
	repo := gittest.New(t)
	must(setupIn(t, repo, Local, "/bin/git-ws").Apply())
	if _, err := setupIn(t, repo, Project, "/bin/git-ws").Apply(); err == nil || !strings.Contains(err.Error(), "git ws setup sample --remove") {
		t.Errorf("got %v", err)
	}
}

func TestShellQuotesOnlyWhatNeedsIt(t *testing.T) {
	if got, want := (Command{"/it's $a/git-ws", "hook", ""}).Shell(), `'/it'\''s $a/git-ws' hook ''`; got != want {
		t.Errorf("got %s", got)
	}
}

func TestAdditionsInsideArraysAreMerged(t *testing.T) {
	parse := func(text string) *hujson.Value {
		value, err := hujson.Parse([]byte(text))
		if err != nil {
			t.Fatal(err)
		}
		return &value
	}
	found := parse(`{"hooks": [{"run": "old", "timeout": 9, "async": false}, 1], "gone": 1, "matcher": "x"}`)
	ours, next := parse(`{"hooks":[{"run":"old"},1],"gone":1}`), parse(`{"hooks":[{"run":"new","async":true},2,3]}`)
	copyAdditions(found, ours, next)
	next.Minimize()
	if got, want := next.String(), `{"hooks":[{"run":"new","async":true,"timeout":9},2,3],"matcher":"x"}`; got != want {
		t.Errorf("got %s", got)
	}
}

func TestARelativeStateHomeIsIgnored(t *testing.T) {
	home, repo := gittest.Isolate(t), gittest.New(t)
	t.Setenv("XDG_STATE_HOME", "state")
	expectRestored(t, home, repo.Path("."))
	t.Chdir(repo.Path("."))
	must(setupIn(t, repo, User, "/bin/git-ws").Apply())
	t.Chdir(home)
	must(setupIn(t, repo, User, "/bin/git-ws").Remove())
}
