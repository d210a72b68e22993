package bench

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"git-ws/cmd/internal/mcp/mcpclient"
	"git-ws/review/prompt"
)

// BenchmarkProposal times proposing a change and applying it, each against
// git apply of the same patch plus one write to the workspace.
func BenchmarkProposal(b *testing.B) {
	b.Run("20-files", func(b *testing.B) { benchmarkProposal(b, 20, 16<<10) })
	b.Run("10-MiB", func(b *testing.B) { benchmarkProposal(b, 1, 10<<20) })
}

func benchmarkProposal(b *testing.B, files, size int) {
	f := newFixture(b, usualHeadings)
	var text strings.Builder
	for line := 0; text.Len() < size; line++ {
		fmt.Fprintf(&text, "This is line %d of a file that a writer wants to change.\n", line)
	}
	var actions []mcpclient.Args
	for i := range files {
		name := fmt.Sprintf("text/%d.txt", i)
		f.Write(name, text.String())
		actions = append(actions, mcpclient.Args{"action": "edit", "file": name, "old": "line 100 of", "new": "line one hundred of"})
	}
	f.Commit("Add text")

	client := f.connect(b)
	defer func() { check(b, client.Close()) }()
	change := mcpclient.Args{"label": "Spell it out?", "note": []string{"why :: it reads better"}, "actions": actions}
	propose := func(b *testing.B) (id string) {
		result, err := client.Call(b.Context(), prompt.ProposeTool, change)
		if err != nil || result.IsError {
			b.Fatal(err, result.Text)
		}
		return string(result.ID())
	}
	first := propose(b)
	const ref = "workspaces/" + workspaceName
	patch := f.Git("show", ref+":"+f.Git("ls-tree", "-r", "--name-only", ref, "proposals")) + "\n"
	f.ws(b, "drop", first)
	unit := func() time.Duration {
		defer f.Pipe(patch, "apply", "--reverse")
		return timeOf(func() {
			f.Pipe(patch, "apply")
			f.ws(b, "answer", f.middle(), "keep it")
		})
	}

	b.Run("propose", func(b *testing.B) {
		against(b, "applies", 2, unit, func() time.Duration {
			var id string
			defer func() { f.ws(b, "drop", id) }()
			return timeOf(func() { id = propose(b) })
		})
		arguments, err := json.Marshal(change)
		check(b, err)
		server := command(f.Dir, "git-ws", "mcp", "-w", workspaceName)
		server.Stdin = strings.NewReader(fmt.Sprintf(oneCall, prompt.ProposeTool, arguments))
		reportMemory(b, server)
		if !strings.Contains(f.ws(b, "list"), "Spell it out?") {
			b.Fatal("the server whose memory was measured proposed nothing")
		}
	})
	b.Run("apply", func(b *testing.B) {
		against(b, "applies", 2, unit, func() time.Duration {
			id := propose(b)
			defer f.ws(b, "drop", id)
			defer f.ws(b, "revert", id)
			return run(b, command(f.Dir, "git-ws", "apply", id))
		})
		id := propose(b)
		reportMemory(b, command(f.Dir, "git-ws", "apply", id))
		f.ws(b, "revert", id)
	})
}

// oneCall is all that a client says to call one tool.
const oneCall = `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"bench","version":"1"}}}
{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":%q,"arguments":%s}}
`
