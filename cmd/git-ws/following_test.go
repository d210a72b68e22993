package main_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"git-ws/cmd/internal/mcp/mcpclient"
	"git-ws/gitstore/gittest"
	"git-ws/review/prompt"
)

// Each question was asked at a commit of its own. Since then its line has been rewritten, or its file deleted or renamed.
func TestFollowingScansOnceAndNeverFetches(t *testing.T) {
	gittest.Isolate(t)
	trace := filepath.Join(t.TempDir(), "trace")
	t.Setenv("GIT_TRACE", trace)
	run := func(dir *gittest.Repo, input string, args ...string) string {
		t.Helper()
		cmd := exec.CommandContext(t.Context(), "git-ws", args...)
		cmd.Dir, cmd.Stdin = dir.Dir, strings.NewReader(input)
		cmd.Env = append(os.Environ(), "CLAUDE_PROJECT_DIR="+dir.Dir, "CLAUDE_CODE_SESSION_ATTENDED=1")
		out, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("%q: %v\n%s", args, err, out)
		}
		return string(out)
	}

	const questions = 6
	source := gittest.New(t)
	source.Git("config", "uploadpack.allowFilter", "true")
	source.Commit("start")
	run(source, "", "new", "review")
	write := func(name string, n int, line string) {
		source.Write(name, fmt.Sprintf("package p\n\nfunc sendRequestNumber%d(request Request) {\n\t%s\n\tlogTheOutcomeOf(request, %[1]d)\n}\n", n, line))
	}
	for n := range questions {
		name := fmt.Sprint(n, ".go")
		write(name, n, fmt.Sprintf("attempts := retryForever(request, backoffBetweenAttempts, %d)", n))
		source.Commit("retry")
		run(source, "", "raise", "Why for ever", "--rev", "HEAD^!", "--at", name+":4")
	}
	for n := range questions {
		write(fmt.Sprint(n, ".go"), n, "go limit.Do()")
	}
	source.Remove("0.go")
	source.Git("mv", "1.go", "renamed.go")
	source.Commit("fix")
	org := run(source, "", "show", "--org")

	clones := map[string]*gittest.Repo{"whole": source}
	for _, flags := range []string{"--filter=blob:none", "--filter=tree:0", "--filter=blob:none --depth=1", "--filter=blob:none --bare"} {
		clones[flags] = source.Clone(strings.Fields(flags)...)
		run(clones[flags], org, "new", "review", "--from", "-")
	}
	for kind, clone := range clones {
		check := func(what string, mostScans int, do func() string) {
			t.Helper()
			clone.Remove(clone.Git("rev-parse", "--git-path", "ws/cache"))
			if err := os.WriteFile(trace, nil, 0o600); err != nil {
				t.Fatal(err)
			}
			said := do()
			traced, err := os.ReadFile(trace)
			count := func(commands string) int {
				return len(regexp.MustCompile(`built-in: git `+commands).FindAll(traced, -1))
			}
			if err != nil || what == "show" && count("config") == 0 || count("(fetch|upload-pack|diff)") > 0 || count("status") > mostScans || count("ls-files") > mostScans {
				t.Errorf("%s: %s ran too much, or was not traced: %v\n%s", kind, what, err, traced)
			}
			if !regexp.MustCompile(`5.go:4 (.hunk. )?.changed`).MatchString(said) {
				t.Errorf("%s: %s says\n%s", kind, what, said)
			}
		}
		check("show", 1, func() string { return run(clone, "", "show") })
		if strings.HasSuffix(kind, "--bare") {
			continue
		}
		client, err := mcpclient.Start(t.Context(), mcpclient.Options{Dir: clone.Dir, Flags: []string{"-w", "review"}})
		if err != nil {
			t.Fatal(err)
		}
		for _, event := range []string{`"SessionStart","source":"compact"`, `"PreToolUse","tool_name":"Write","tool_input":{"file_path":"a.go"}`} {
			check("the hook "+event, 0, func() string {
				return run(clone, fmt.Sprintf(`{"session_id":"s","cwd":%q,"hook_event_name":%s}`, clone.Dir, event), "hook", "claude")
			})
			if _, err := os.Stat(clone.Path(".git/ws/cache/places")); err != nil {
				t.Errorf("%s: the next hook would follow every place again: %v", kind, err)
			}
		}
		check("the listing", 1, func() string {
			result, err := client.Call(t.Context(), prompt.ListTool, nil)
			return fmt.Sprint(result.Text, err)
		})
		if err := client.Close(); err != nil {
			t.Error(err)
		}
	}
}
