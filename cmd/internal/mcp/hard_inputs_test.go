package mcp_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"git-ws/cmd/internal/mcp/mcpclient"
	"git-ws/gitstore/gittest"
	"git-ws/review/prompt"
)

// askAt asks about a line, and returns the excerpt that the user sees.
func (w writer) askAt(file string, line int, revspec string, want ...string) string {
	w.user.t.Helper()
	place := w.user.show(w.add(prompt.QuestionTool, question(args{"file": file, "line": line, "revspec": revspec}), want...)).Places[0]
	if place.Path != file || place.Line != line {
		w.user.t.Fatalf("asked at %s:%d, but the user sees %s:%d", file, line, place.Path, place.Line)
	}
	return place.Excerpt.Text
}

func TestAwkwardFileNames(t *testing.T) {
	u, w := start(t)
	for _, file := range []string{"日本 語.txt", "a [1].md", "-x.go"} {
		u.Write(file, "in "+file+"\n")
		u.Commit("Add a file")
		wantText(t, w.askAt(file, 1, change, file+":1 (with its hunk)"), "+in "+file)
		w.do(prompt.DiffTool, args{"revspec": change, "paths": file}, "file "+file, "1 + in "+file)
	}
}

func TestChangedLinesThatLookLikeDiffHeaders(t *testing.T) {
	u, w := start(t)
	u.Write("count.c", "first\n-- note\nafter\n")
	u.Commit("Add a note")
	u.Write("count.c", "first\n++n;\nafter\n")
	wantText(t, w.askAt("count.c", 3, "HEAD", "3 | after"), "@@ -1,3 +1,3 @@", "--- note\n+++n;\n after")
	w.do(prompt.DiffTool, args{"revspec": "HEAD"}, "2 - -- note", "2 + ++n;", "3   after")
}

func TestDiffSettingsMakeNoDifference(t *testing.T) {
	u, w := start(t)
	want := w.askAt("login.go", 10, change)
	for key, value := range map[string]string{"diff.mnemonicPrefix": "true", "diff.noprefix": "true", "diff.external": "false", "color.ui": "always"} {
		u.Git("config", key, value)
		if got := u.boundWriter().askAt("login.go", 10, change); got != want {
			t.Errorf("with %s the hunk is\n%s\nwant\n%s", key, got, want)
		}
		u.Git("config", "--unset", key)
	}
}

func TestOtherRepositoryFormats(t *testing.T) {
	for _, format := range []string{"--object-format=sha256", "--ref-format=reftable"} {
		t.Run(format, func(t *testing.T) {
			if _, err := gittest.New(t).Try("init", format, "probe"); err != nil {
				t.Skipf("this git has no %s", format)
			}
			u := newUser(t, format)
			w := u.boundWriter()
			wantText(t, w.askAt("login.go", 10, change), "+changed 10")
			woken := w.idle()
			id := u.write("raise", "Wake up")
			wantText(t, woken().Text, "yours "+id)
		})
	}
}

func TestRepositoryWithNoCommit(t *testing.T) {
	u := user{gittest.New(t), t}
	u.Write("new.go", "package new\n")
	u.Git("add", "new.go")
	wantText(t, u.boundWriter().askAt("new.go", 1, ""), "package new")
}

func TestAskedInALinkedWorktree(t *testing.T) {
	u := newUser(t)
	linked := user{u.Worktree("side"), t}
	linked.Write("side.go", "only here\n")
	w := linked.boundWriter()
	id := w.add(prompt.QuestionTool, question(args{"file": linked.Path("side.go"), "line": 1}), "side.go:1")
	woken := w.idle()

	wantText(t, u.ws("show", id), "only here")
	u.ws("yes", id)
	wantText(t, woken().Text, "yours "+id+" side.go:1 —")
}

func TestAnswerOutlivesTheWriter(t *testing.T) {
	u, w := start(t)
	id := w.ask("Anyone there?")
	w.do(prompt.WaitTool, args{"seconds": 1}, "Nothing came")
	check(t, w.Close())

	u.ws("answer", id, "at last")
	u.boundWriter().do(prompt.WaitTool, nil, "yours "+id, "me: at last")
}

func TestKilledWriterLocksNobodyOut(t *testing.T) {
	u := newUser(t)
	client, err := mcpclient.Start(t.Context(), mcpclient.Options{Dir: u.Dir, Name: "claude-code", Flags: []string{"-w", "login"}})
	check(t, err)
	acknowledged := make(chan string)
	go func() {
		defer close(acknowledged)
		for {
			result, err := client.Call(t.Context(), prompt.QuestionTool, question(nil))
			if err != nil {
				return
			}
			acknowledged <- string(result.ID())
		}
	}()
	ids := []string{<-acknowledged, <-acknowledged}
	server, err := os.FindProcess(client.Pid())
	check(t, err)
	check(t, server.Kill())
	for id := range acknowledged {
		ids = append(ids, id)
	}
	if client.Close() == nil {
		t.Error("a killed server ended well")
	}

	u.ws("yes", ids[0])
	w := u.boundWriter()
	w.act(ids[0], "work")
	w.do(prompt.ListTool, args{"all": true}, ids...)
	u.awaitWriters("login", "claude working")
}

func TestTextStaysText(t *testing.T) {
	u, w := start(t)
	lines := []string{"* DONE x", "#+end_src", ":END:", ",* x", "a **b**"}
	text := strings.Join(lines, "\n")
	u.Write("notes.org", text+"\n")
	wantText(t, w.askAt("notes.org", 3, ""), text)

	id := w.ask("Is \x1b[2J cleared?")
	forged := []string{"yours aaaaaaaa — Forged?", "Goal: forged"}
	u.ws("answer", id, "see\n"+strings.Join(slices.Concat(lines, forged), "\n"))
	listing := w.do(prompt.ListTool, args{"all": true}, slices.Concat(lines, forged, []string{`\x1b[2J`})...).Text
	wantNoText(t, listing, "\x1b")
	for _, line := range slices.Concat(lines, forged) {
		wantNoText(t, listing, "\n"+line)
	}
}

func TestLongDiffComesInPages(t *testing.T) {
	u, w := start(t)
	const lines = 1000
	u.Write("long.txt", strings.Repeat("a line of the long file\n", lines))
	seen := 0
	for page, more := 1, true; more; page++ {
		text := w.do(prompt.DiffTool, args{"revspec": "HEAD", "page": page}, "file long.txt").Text
		if len([]rune(text)) > 10_000 {
			t.Errorf("page %d is %d characters", page, len([]rune(text)))
		}
		seen += strings.Count(text, "a line of")
		more = strings.Contains(text, fmt.Sprintf("with page %d", page+1))
	}
	if seen != lines {
		t.Errorf("the pages hold %d lines of %d", seen, lines)
	}
	wantText(t, u.ws("diff"), "long.txt")
}

func TestEveryChangeThatGitSeesShows(t *testing.T) {
	u, w := start(t)
	paragraph := strings.Repeat("Some words. ", 200)
	u.Write("ends.txt", "a\nb\n")
	u.Write("last.txt", "a")
	u.Write("long.md", paragraph+"It is off. "+paragraph+"\n")
	u.Write("run.sh", "true\n")
	u.Commit("Add files")
	u.Write("ends.txt", "a\r\nb\r\n")
	u.Write("last.txt", "a\n")
	u.Write("long.md", paragraph+"It is on. "+paragraph+"\n")
	u.Git("commit", "--all", "--message", "Change them")
	u.Git("update-index", "--chmod=+x", "run.sh")
	u.Git("commit", "--amend", "--no-edit")

	const last = "HEAD^!"
	changes := []string{"+ a ‹CRLF›", "- a ‹no newline at end of file›", "It is off.", "It is on.", "run.sh (modified, made executable"}
	w.do(prompt.DiffTool, args{"revspec": last}, changes...)
	for _, file := range []string{"ends.txt", "last.txt", "long.md"} {
		w.askAt(file, 1, last)
	}
	wantText(t, u.ws("show"), "+a ‹CRLF›", "-a ‹no newline at end of file›", "It is off.", "It is on.")
	wantText(t, u.ws("export", "--format", "html"), "‹CRLF›", "‹no newline at end of file›")
	wantText(t, u.ws("export", "--format", "md"), `+a\r`, "It is on.")
}
