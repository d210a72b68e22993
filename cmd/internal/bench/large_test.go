package bench

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"git-ws/cmd/internal/mcp/mcpclient"
	"git-ws/gitstore/gittest"
	"git-ws/review/prompt"
)

const usualHeadings = 300

// BenchmarkLargeRepository has 500,000 objects, 50,000 files and 10,000 tags, after git gc.
func BenchmarkLargeRepository(b *testing.B) {
	repo := gittest.New(b)
	repo.Pipe(largeProject(), "fast-import", "--quiet")
	repo.Git("reset", "--quiet", "--hard")
	large := newFixtureIn(b, repo, usualHeadings)
	large.Git("gc", "--quiet")
	againstSmall(b, large)
}

// BenchmarkLongHistory has 10,000 commits in the workspace, all with the same file.
func BenchmarkLongHistory(b *testing.B) {
	long := newFixture(b, usualHeadings)
	const ref = "refs/workspaces/" + workspaceName
	var stream strings.Builder
	fmt.Fprintf(&stream, "reset %s\nfrom %s\n", ref, long.Git("rev-parse", ref))
	for range 10_000 {
		importCommit(&stream, ref, "answer "+long.middle()+": yes")
	}
	long.Pipe(stream.String(), "fast-import", "--quiet")
	long.Git("gc", "--quiet")
	againstSmall(b, long)
}

// largeProject is input for git fast-import. Each commit writes the files of one directory.
func largeProject() string {
	const dirs, filesInDir, commits, tags = 500, 100, 4_810, 10_000
	var stream strings.Builder
	for commit := range commits {
		importCommit(&stream, "refs/heads/main", "Change a package")
		dir := commit % dirs
		for file := range filesInDir {
			fmt.Fprintf(&stream, "M 100644 inline part%d/package%d/file%d.txt\ndata <<.\n%d of %d\n.\n", dir/25, dir, file, file, commit)
		}
	}
	for tag := range tags {
		fmt.Fprintf(&stream, "reset refs/tags/v%d\nfrom refs/heads/main\n", tag)
	}
	return stream.String()
}

func importCommit(stream *strings.Builder, ref, message string) {
	fmt.Fprintf(stream, "commit %s\ncommitter %s <%s> %d +0000\ndata <<.\n%s\n.\n", ref, gittest.Name, gittest.Email, time.Now().Unix(), message)
}

// againstSmall reports each row as a multiple of its time in a small repository with a new workspace.
func againstSmall(b *testing.B, f *fixture) {
	small := newFixture(b, usualHeadings)
	row := func(name string, timed func(*testing.B, *fixture) time.Duration) {
		b.Run(name, func(b *testing.B) {
			against(b, "small", 1.5, func() time.Duration { return timed(b, small) }, func() time.Duration { return timed(b, f) })
		})
	}
	cli := func(b *testing.B, f *fixture, args ...string) time.Duration {
		return run(b, command(f.Dir, "git-ws", args...))
	}
	hook := func(b *testing.B, f *fixture) time.Duration { return run(b, f.hook(beforeBash)) }

	row("status", func(b *testing.B, f *fixture) time.Duration { return cli(b, f, "status", "--short") })
	row("list", func(b *testing.B, f *fixture) time.Duration { return cli(b, f, "list") })
	row("list-json", func(b *testing.B, f *fixture) time.Duration { return cli(b, f, "list", "--json") })
	row("show", func(b *testing.B, f *fixture) time.Duration { return cli(b, f, "show", f.middle()) })
	row("answer", func(b *testing.B, f *fixture) time.Duration { return cli(b, f, "answer", f.middle(), "keep it") })
	row("raise", func(b *testing.B, f *fixture) time.Duration { return cli(b, f, "raise", "Rename the handler") })
	row("hook-unbound", hook)
	row("mcp-start", func(b *testing.B, f *fixture) time.Duration {
		var client *mcpclient.Client
		defer func() { check(b, client.Close()) }()
		return timeOf(func() { client = f.connect(b) })
	})

	clients := map[*fixture]*mcpclient.Client{small: small.connect(b), f: f.connect(b)}
	for f, client := range clients {
		b.Cleanup(func() { _ = client.Close() }) // The end of the benchmark may have killed it already.
		output(b, f.hook(`"hook_event_name":"Stop"`))
		f.ws(b, "rule", "add", "allow", `Bash\((go test|tail)`)
		call(b, client, prompt.StateTool, mcpclient.Args{"id": f.middle(), "act": "work"})
		if decision := output(b, f.hook(beforeBash)); !strings.Contains(decision, `"allow"`) {
			b.Fatalf("the session is not steered: %s", decision)
		}
	}
	row("hook-bound", hook)
	row("mcp-list", func(b *testing.B, f *fixture) time.Duration { return call(b, clients[f], prompt.ListTool, nil) })
	row("mcp-two-acts", func(b *testing.B, f *fixture) time.Duration {
		return call(b, clients[f], prompt.StateTool, mcpclient.Args{"id": f.middle(), "act": "put-down"}) +
			call(b, clients[f], prompt.StateTool, mcpclient.Args{"id": f.middle(), "act": "work"})
	})
	question := func(revspec string) func(*testing.B, *fixture) time.Duration {
		return func(b *testing.B, f *fixture) time.Duration {
			at := f.places[len(f.places)/2]
			return call(b, clients[f], prompt.QuestionTool, mcpclient.Args{
				"label": "Is this right?", "note": []string{"why :: it changed"},
				"file": at.File, "line": at.Line, "revspec": revspec,
			})
		}
	}
	row("mcp-question", question(revspec))
	row("mcp-question-uncommitted", question("main"))
}
