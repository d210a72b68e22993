package main_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"git-ws/cmd/internal/mcp/mcpclient"
	"git-ws/gitstore/gittest"
	"git-ws/review/prompt"
)

// Only the system calls show this, short of cutting the power. A round is the syncs
// between two renames. They run side by side, and on macOS share one full flush.
func TestAWriteIsOnDiskAfterThreeRoundsOfSyncs(t *testing.T) {
	trace := newSyncTrace(t)
	repo := gittest.New(t)
	repo.Write("draft.txt", "one\n")
	repo.Commit("Add a draft")
	repo.Write("draft.txt", "uncommitted\n")
	run := func(input string, args ...string) {
		t.Helper()
		command := exec.Command(trace.program, args...)
		command.Dir, command.Stdin = repo.Dir, strings.NewReader(input)
		if output, err := command.CombinedOutput(); err != nil {
			t.Fatalf("%s: %v\n%s", args, err, output)
		}
	}
	run("", "new", "login")
	trace.wantWrite("the first write", ".git", ".git/refs")
	id := raise(repo, "Add a test")
	run("", "answer", id, "a short one")
	trace.wantWrite("answer")
	run(`{"jsonrpc":"2.0","id":1,"method":"raise","params":{"text":"And another"}}`+"\n", "api")
	trace.wantWrite("the API's raise")
	repo.Git("pack-refs", "--all")
	run("", "raise", "After git has packed the ref")
	trace.wantWrite("a write to a packed ref", ".git", ".git/refs")
	run("", "pack")
	if synced := slices.Concat(trace.syncs()...); len(synced) != 3 || synced[2] != repo.Path(".git/objects/pack") {
		t.Errorf("packing synced %q, want the pack, its index and then their directory", synced)
	}

	writer, err := mcpclient.Start(t.Context(), mcpclient.Options{Binary: trace.program, Dir: repo.Dir, Flags: []string{"-w", "login"}})
	if err != nil {
		t.Fatal(err)
	}
	call := func(tool string, args mcpclient.Args) {
		t.Helper()
		if result, err := writer.Call(t.Context(), tool, args); err != nil || result.IsError {
			t.Fatalf("%s: %v %s", tool, err, result.Text)
		}
	}
	call(prompt.ListTool, nil)
	call(prompt.StateTool, mcpclient.Args{"id": id, "act": "work"})
	if synced := trace.wantWrite("taking a question up"); len(slices.DeleteFunc(synced, func(path string) bool { return !isTicket(path) })) != 2 {
		t.Error("the content of the hold's ref was not synced with that of the workspace's")
	}
	if held := repo.Git("for-each-ref", "--format=%(objectname)", "refs/workspace-held"); held != repo.Git("rev-parse", "HEAD") {
		t.Errorf("the hold's ref is at %q, want HEAD", held)
	}
	call(prompt.StateTool, mcpclient.Args{"id": id, "act": "put-down"})
	trace.wantWrite("putting a question down")
	call(prompt.QuestionTool, mcpclient.Args{"label": "Is this right?", "note": []string{"why :: it changed"}, "file": "draft.txt", "line": 1})
	synced := trace.wantWrite("a question about an uncommitted file")
	if copied := repo.Path(".git/ws/originals/" + repo.Git("hash-object", "draft.txt")); !slices.Contains(synced, copied) {
		t.Errorf("the copy of the file is not among %q", synced)
	}
	if err := writer.Close(); err != nil {
		t.Fatal(err)
	}
}

func TestAWriteThatAcceptsNothingSyncsNoRecordOfIt(t *testing.T) {
	trace := newSyncTrace(t)
	repo := gittest.New(t)
	repo.Write("login.org", "#+WHITELIST: Bash\n")
	repo.Commit("Start")
	repo.Git("ws", "new", "login", "--from", "login.org")
	raise(repo, "The allow rule waits")
	command := exec.Command(trace.program, "raise", "It waits still")
	command.Dir = repo.Dir
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	if synced := trace.wantWrite("a write while a rule waits"); strings.Contains(fmt.Sprint(synced), "acceptance") {
		t.Errorf("the record was written again: %q", synced)
	}
	before := repo.Read(".git/ws/workspaces/login/acceptance.json")
	repo.Git("ws", "accept", "--rules")
	if !strings.Contains(before, `"rules"`) || strings.Contains(repo.Read(".git/ws/workspaces/login/acceptance.json"), `"rules"`) {
		t.Errorf("want the rule to wait until it is accepted; the record was %s", before)
	}
}

// syncTrace is a program that runs git-ws under strace, and what that has written.
type syncTrace struct {
	t             *testing.T
	program, file string
	read          int
}

func newSyncTrace(t *testing.T) *syncTrace {
	dir := t.TempDir()
	trace := &syncTrace{t: t, program: filepath.Join(dir, "traced"), file: filepath.Join(dir, "trace")}
	if err := exec.Command("strace", "--seccomp-bpf", "-f", "-e", "trace=/sync", "-o", trace.file, "true").Run(); err != nil {
		t.Skip("cannot run strace:", err)
	}
	script := fmt.Sprintf("#!/bin/sh\nexec strace --seccomp-bpf -f -y -A -e trace=/sync,/rename -o '%s' git-ws \"$@\"\n", trace.file)
	if err := os.WriteFile(trace.program, []byte(script), 0o700); err != nil {
		t.Fatal(err)
	}
	trace.rounds()
	return trace
}

// syncRound is some syncs, and the renames that follow them.
type syncRound struct {
	synced  []string
	renamed map[string]string
}

var (
	syncCall   = regexp.MustCompile(`^\d+ +\w*sync\w*\((?:\d+<([^>]*)>)?`)
	renameCall = regexp.MustCompile(`^\d+ +rename\w*\([^"]*"([^"]*)"[^"]*"([^"]*/\.git/(?:objects|refs)/[^"]*)"`)
)

// rounds returns those since it was last called.
func (s *syncTrace) rounds() (rounds []syncRound) {
	text, err := os.ReadFile(s.file)
	if err != nil {
		s.t.Fatal(err)
	}
	for line := range strings.Lines(string(text[s.read:])) {
		if call := syncCall.FindStringSubmatch(line); call != nil {
			if len(rounds) == 0 || len(rounds[len(rounds)-1].renamed) > 0 {
				rounds = append(rounds, syncRound{renamed: map[string]string{}})
			}
			rounds[len(rounds)-1].synced = append(rounds[len(rounds)-1].synced, call[1])
		} else if call := renameCall.FindStringSubmatch(line); call != nil && len(rounds) > 0 {
			rounds[len(rounds)-1].renamed[call[1]] = call[2]
		}
	}
	s.read = len(text)
	return rounds
}

// syncs returns what each of the rounds synced.
func (s *syncTrace) syncs() (synced [][]string) {
	for _, round := range s.rounds() {
		synced = append(synced, round.synced)
	}
	return synced
}

func isTicket(path string) bool { return strings.Contains(path, "/ws/locks/ref-") }

// wantWrite checks that nothing had its name before it was on disk, and returns what was synced just before the ref moved.
// Above are the directories to be synced with that of the ref.
func (s *syncTrace) wantWrite(what string, above ...string) []string {
	const count = 3
	s.t.Helper()
	rounds := s.rounds()
	if len(rounds) != count {
		s.t.Fatalf("%s took %d rounds, want %d: %q", what, len(rounds), count, rounds)
	}
	objects, names, ref := rounds[0], rounds[1], rounds[2]
	for _, object := range objects.synced {
		if named := objects.renamed[object]; !slices.Contains(names.synced, filepath.Dir(named)) {
			s.t.Errorf("%s: the name of %s was not on disk before the ref moved: %q", what, object, rounds)
		}
	}
	// Beside the directories of a blob, a tree and a commit: the one above them, the ref's content, and a copy or a second ref.
	if len(objects.synced) != 3 || len(names.synced) > 6 || !slices.ContainsFunc(names.synced, isTicket) {
		s.t.Errorf("%s: want three objects synced, then their names and the ref's content: %q", what, rounds)
	}
	slices.Sort(ref.synced)
	dir := ref.synced[len(ref.synced)-1]
	if !slices.EqualFunc(ref.synced, append(above, ".git/refs/workspaces"), strings.HasSuffix) || names.renamed[dir+"/login.lock"] != dir+"/login" {
		s.t.Errorf("%s: want the ref moved, and only then its directory synced: %q", what, rounds)
	}
	return names.synced
}
