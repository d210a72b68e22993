package gitstore

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"git-ws/gitstore/gittest"
)

func TestWorktreesOfABareCloneThatMustBeNamed(t *testing.T) {
	gittest.Isolate(t)
	linked := gittest.OfKind(t, "worktree of bare")
	_, submodule := gittest.Submodule(t)
	beside := submodule.Worktree("beside")
	linked.Git("config", "--global", "safe.bareRepository", "explicit")
	equal(t, must(open(t, linked.Dir).Worktrees()), []string{linked.Dir})
	equal(t, must(open(t, beside.Dir).Worktrees()), []string{beside.Dir, submodule.Dir})
}

func TestHooksInConfigDoNotRun(t *testing.T) {
	t.Parallel()
	git := project(t)
	ran := filepath.Join(t.TempDir(), "ran")
	git.Git("config", "core.logAllRefUpdates", "always") // so that git moves the ref
	git.Git("config", "hook.note.command", "touch '"+ran+"'; true")
	git.Git("config", "hook.note.event", "reference-transaction")
	git.Git("config", "--add", "hook.note.event", "post-index-change")
	if git.Git("branch", "probe"); os.Remove(ran) != nil {
		t.Skip("the git on the PATH has no hooks in config")
	}
	repo := open(t, git.Dir)
	ok(t, appendLine(repo, "a"))
	git.Write("untracked.txt", "new\n")
	equal(t, summary(t, repo, must(repo.Resolve("HEAD"))), ">untracked.txt +new")
	equal(t, exists(ran), false)
	equal(t, len(strings.Fields(git.Git("reflog", "--format=%H", string(testRef)))), 1)
}

func TestCommitterAndDatesAreGits(t *testing.T) {
	for name, variables := range map[string][]string{
		"none":      nil,
		"address":   {"GIT_COMMITTER_EMAIL=bot@example.org"},
		"name":      {"GIT_COMMITTER_NAME=Bot"},
		"author":    {"GIT_AUTHOR_NAME=Eve", "GIT_AUTHOR_EMAIL=eve@example.org"},
		"in config": {"GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=committer.email", "GIT_CONFIG_VALUE_0=bot@example.org"},
	} {
		t.Run(name, func(t *testing.T) {
			for _, variable := range append(variables, "GIT_AUTHOR_DATE=2005-04-07T22:13:13+02:00", "GIT_COMMITTER_DATE=@1200000000 -0330") {
				name, value, _ := strings.Cut(variable, "=")
				t.Setenv(name, value)
			}
			git := project(t)
			repo := open(t, git.Dir)
			person := must(repo.Identity())
			hash := must(repo.WriteCommit(must(repo.AsConfigured(NewCommit{Author: person, Committer: person, Message: "act"}))))
			const people = "--format=%an <%ae> %aI, %cn <%ce> %cI"
			equal(t, git.Git("show", "-s", people, string(hash)), git.Git("show", "-s", people, "HEAD"))
			equal(t, must(repo.ReadCommit(hash)).OnBehalfOf(), person)
		})
	}
}

// Only the system calls show this, short of cutting the power.
func TestAFetchSyncsItsObjects(t *testing.T) {
	t.Parallel()
	trace := filepath.Join(t.TempDir(), "trace")
	if err := exec.Command("strace", "-o", trace, "true").Run(); err != nil {
		t.Skip("cannot run strace:", err)
	}
	origin, git := gittest.New(t), gittest.New(t)
	appendFourLines(t, open(t, origin.Dir))
	fetch := process(t, git.Dir, "fetch", origin.Dir)
	fetch.Path = must(exec.LookPath("strace"))
	fetch.Args = append([]string{"strace", "-f", "-y", "-e", "trace=fsync", "-o", trace}, fetch.Args...)
	ok(t, fetch.Run())
	synced := string(must(os.ReadFile(trace)))
	equal(t, len(looseIn(git)), 12)
	for _, object := range looseIn(git) {
		if !strings.Contains(synced, "<"+object+">") || !strings.Contains(synced, "<"+filepath.Dir(object)+">") {
			t.Errorf("%s or its directory was not synced", object)
		}
	}
}

func TestASignedCommitIsOtherwiseTheSame(t *testing.T) {
	t.Parallel()
	git := project(t)
	git.SignWithSSH()
	repo := open(t, git.Dir)
	commit := NewCommit{
		Parents: []Hash{must(repo.Head()), must(repo.ResolveCommit("HEAD^"))}, Write: map[string][]byte{"lines": []byte("a\n")},
		Author: Person{"claude", ada.Email}, Committer: ada, When: time.Unix(1200000000, 0).UTC(), Message: "année\n\nRelated: x\n",
	}
	plain := must(repo.WriteCommit(commit))
	commit.Sign = true
	signed := must(repo.WriteCommit(commit))
	git.Git("verify-commit", string(signed))
	want := must(repo.ReadCommit(plain))
	want.Hash, want.Signed = signed, true
	equal(t, must(repo.ReadCommit(signed)), want)
}
