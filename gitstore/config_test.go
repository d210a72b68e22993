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

func TestConfigValues(t *testing.T) {
	t.Parallel()
	git := gittest.New(t)
	git.Write(".git/config", git.Read(".git/config")+`[ws]
	many = one
	many = "two\nlines"
	bare
	empty =
	number = 2
	word = maybe
[ws "Agent"]
	commandLine = x
`)
	config := must(open(t, git.Dir).Config())
	equal(t, config.Get("WS.Many"), "two\nlines")
	equal(t, config.All("ws.many"), []string{"one", "two\nlines"})
	equal(t, config.Get("ws.Agent.commandLine"), "x")
	equal(t, config.Get("ws.agent.commandLine"), "")
	equal(t, config.Keys("ws.Agent."), []string{"ws.Agent.commandline"})
	for key, want := range map[string]bool{"ws.bare": true, "ws.empty": false, "ws.number": true} {
		equal(t, must(config.Bool(key, !want)), want)
	}
	equal(t, must(config.Bool("ws.unset", true)), true)
	equal(t, errorOf(config.Bool("ws.word", true)) != nil, true)
}

func TestConfigIsNeverStale(t *testing.T) {
	home := gittest.At(t, gittest.Isolate(t))
	t.Setenv("GIT_CONFIG_NOSYSTEM", "0")
	t.Setenv("GIT_CONFIG_SYSTEM", home.Path("system"))
	git := project(t)
	longLived := open(t, git.Path("dir"))
	expect := func(want string) {
		t.Helper()
		equal(t, git.Git("config", "--default=", "ws.value"), want)
		equal(t, must(open(t, git.Path("dir")).Config()).Get("ws.value"), want)
		equal(t, must(longLived.Config()).Get("ws.value"), want)
		context := longLived.configContext(must(exec.LookPath("git")), configVariables())
		equal(t, loadSnapshot(longLived.snapshotPath(context)).isCurrent(context), true)
	}
	write := func(in *gittest.Repo, path, value string) {
		t.Helper()
		in.Write(path, "[ws]\nvalue = "+value+"\n")
		expect(value)
	}
	expect("")
	write(home, "system", "system")
	write(home, ".config/git/config", "xdg")

	git.Git("config", "--global", "include.path", "~/later")
	expect("xdg")
	write(home, "later", "aaa")
	stamp := must(os.Stat(home.Path("later"))).ModTime()
	home.Write("later", "[ws]\nvalue = bbb\n")
	ok(t, os.Chtimes(home.Path("later"), stamp, stamp))
	expect("bbb")

	git.Git("config", "includeIf.gitdir:"+git.Dir+"/.path", "../relative")
	expect("bbb")
	git.Write("relative", "[include]\npath = nested\n")
	expect("bbb")
	write(git, "nested", "nested")

	git.Git("config", "includeIf.onbranch:topic.path", "topic")
	git.Write(".git/topic", "[ws]\nvalue = topic\n")
	expect("nested")
	git.Git("checkout", "--quiet", "-b", "topic")
	expect("topic")

	git.Git("config", "extensions.worktreeConfig", "true")
	expect("topic")
	write(git, ".git/config.worktree", "worktree")

	t.Setenv("GIT_CONFIG_PARAMETERS", "'ws.value'='option'")
	expect("option")

	for _, path := range must(filepath.Glob(longLived.localPath("cache", "*"))) {
		ok(t, os.Truncate(path, must(os.Stat(path)).Size()-1))
	}
	expect("option")
}

func TestConfigCacheSparesGitAndHoldsNoSecrets(t *testing.T) {
	git := gittest.New(t)
	git.Git("config", "http.extraHeader", "Authorization: hunter2")
	git.Git("config", "includeIf.hasconfig:remote.*.url:https://hunter2@example.org/**.path", "x")
	t.Setenv("GIT_CONFIG_PARAMETERS", "'credential.helper'='hunter2'")
	ok(t, appendLine(open(t, git.Dir), "a"))
	cached := must(filepath.Glob(git.Path(".git/ws/cache/*")))
	equal(t, len(cached), 1)
	equal(t, strings.Contains(string(must(os.ReadFile(cached[0]))), "hunter2"), false)

	t.Setenv("GIT_TRACE", git.Path("trace"))
	ok(t, appendLine(open(t, git.Dir), "b"))
	equal(t, exists(git.Path("trace")), false)
}

func TestIdentity(t *testing.T) {
	home := gittest.At(t, gittest.Isolate(t))
	git := gittest.New(t)
	repo := open(t, git.Dir)
	expectGits := func() {
		t.Helper()
		git.Commit("who")
		person := must(repo.Identity())
		equal(t, person.Name+"|"+person.Email, git.Git("log", "-1", "--format=%an|%ae"))
	}
	expectGits()
	git.Git("config", "author.name", "Grace Example, Jr.")
	expectGits()
	t.Setenv("GIT_AUTHOR_NAME", "Lin")
	t.Setenv("GIT_AUTHOR_EMAIL", "<lin@example.org>")
	expectGits()
	t.Setenv("GIT_AUTHOR_NAME", "")
	fails(t, errorOf(repo.Identity()), ErrNoIdentity)

	gittest.Isolate(t)
	home.Git("config", "--global", "--unset", "user.email")
	fails(t, errorOf(repo.Identity()), ErrNoIdentity)

	git.Git("config", "core.editor", "my editor")
	equal(t, must(repo.Var("GIT_EDITOR")), "my editor")
}

func TestAStampedConfigSeesAnEditOfTheSameSize(t *testing.T) {
	t.Parallel()
	git := gittest.New(t)
	git.Git("config", "ws.word", "one")
	repo := open(t, git.Dir)
	for deadline := time.Now().Add(time.Minute); repo.config.Load() == nil; { // A file that has only just changed has no stamp.
		equal(t, must(repo.Config()).Get("ws.word"), "one")
		equal(t, time.Now().Before(deadline), true)
	}
	git.Write(".git/config", strings.Replace(git.Read(".git/config"), "= one", "= two", 1))
	equal(t, must(repo.Config()).Get("ws.word"), "two")
}
