package bench

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// peersVariable names the directory that has the programs bd and backlog, and may have lazygit, delta and difit.
const peersVariable = "GIT_WS_PEERS"

// rival is a tracker with some items in it, and the command line of each operation.
type rival struct {
	name, dir  string
	operations map[string][]string
}

// BenchmarkPeers runs the same four operations in git-ws, beads and Backlog.md, in turns.
func BenchmarkPeers(b *testing.B) {
	programs := os.Getenv(peersVariable)
	if programs == "" {
		b.Skip("make bench-peers installs the peers, and sets " + peersVariable)
	}
	for _, size := range []int{10, 300} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			f := newFixture(b, size)
			item := f.ws(b, "show", f.middle())
			rivals := []rival{
				{"ws", f.Dir, map[string][]string{
					"create": {"git-ws", "raise", "Rename the handler"}, "comment": {"git-ws", "answer", f.middle(), "keep it"},
					"list": {"git-ws", "list"}, "show": {"git-ws", "show", string(f.ids[0])}, "mcp": {"git-ws", "mcp"},
				}},
				beads(b, filepath.Join(programs, "bd"), size, item),
				backlog(b, filepath.Join(programs, "backlog"), size, item),
			}
			for _, operation := range []string{"list", "show", "mcp", "comment", "create"} { // Reads first, while the sizes hold.
				b.Run(operation, func(b *testing.B) { race(b, rivals, operation) })
			}
		})
	}
}

// race reports each rival's median, and how many times as long the fastest peer takes as the first rival.
func race(b *testing.B, rivals []rival, operation string) {
	b.Helper()
	times := map[string][]time.Duration{}
	for b.Loop() {
		for _, rival := range rivals {
			if line := rival.operations[operation]; line != nil {
				timed := run
				if operation == "mcp" {
					timed = untilInitialized
				}
				times[rival.name] = append(times[rival.name], timed(b, command(rival.dir, line[0], line[1:]...)))
			}
		}
	}
	fastest := time.Hour
	for name, all := range times {
		b.ReportMetric(median(all).Seconds()*1000, name+"-ms")
		if name != rivals[0].name {
			fastest = min(fastest, median(all))
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(fastest)/float64(median(times[rivals[0].name])), "times-faster")
}

func untilInitialized(b *testing.B, server *exec.Cmd) time.Duration {
	b.Helper()
	in, err := server.StdinPipe()
	check(b, err)
	out, err := server.StdoutPipe()
	check(b, err)
	elapsed := timeOf(func() {
		check(b, server.Start())
		_, err := fmt.Fprintln(in, `{"jsonrpc":"2.0","id":1,"method":"initialize","params":`+
			`{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"bench","version":"1"}}}`)
		check(b, err)
		if reply, err := bufio.NewReader(out).ReadString('\n'); !strings.Contains(reply, "serverInfo") {
			b.Fatalf("%s answered %q (%v)", server, reply, err)
		}
	})
	check(b, in.Close())
	check(b, server.Wait())
	return elapsed
}

// beads starts its daemon by itself, and is at its fastest with it.
func beads(b *testing.B, program string, size int, item string) rival {
	b.Helper()
	dir := newSmallRepo(b).Dir
	output(b, command(dir, program, "init", "--quiet", "--prefix", "bd"))
	b.Cleanup(func() { output(b, command(dir, program, "daemon", "--stop")) })
	ids := make([]string, size)
	for i := range ids {
		created, err := command(dir, program, "create", "--json", fmt.Sprint("Is comment ", i, " needed?"), "--description", item).Output()
		check(b, err)
		var issue struct{ ID string }
		check(b, json.Unmarshal(created, &issue))
		ids[i] = issue.ID
	}
	if status := output(b, command(dir, program, "daemon", "--status")); !strings.Contains(status, "is running") {
		b.Fatal(status)
	}
	return rival{"beads", dir, map[string][]string{
		"create": {program, "create", "Rename the handler"}, "comment": {program, "comment", ids[size/2], "keep it"},
		"list": {program, "list"}, "show": {program, "show", ids[0]},
	}}
}

// backlog gets one task from its own command, and copies of that file for the rest.
func backlog(b *testing.B, program string, size int, item string) rival {
	b.Helper()
	repo := newSmallRepo(b)
	output(b, command(repo.Dir, program, "init", "bench", "--defaults", "--integration-mode", "none", "--check-branches", "false", "--include-remote", "false"))
	output(b, command(repo.Dir, program, "task", "create", "Needed", "--description", item))
	first := repo.Read("backlog/tasks/task-1 - Needed.md")
	for number := 2; number <= size; number++ {
		repo.Write(fmt.Sprintf("backlog/tasks/task-%d - Needed.md", number), strings.Replace(first, "TASK-1", fmt.Sprint("TASK-", number), 1))
	}
	return rival{"backlog", repo.Dir, map[string][]string{
		"create": {program, "task", "create", "Rename the handler"}, "comment": {program, "task", "edit", fmt.Sprint(size / 2), "--comment", "keep it"},
		"list": {program, "task", "list", "--plain"}, "show": {program, "task", "1", "--plain"}, "mcp": {program, "mcp", "start"},
	}}
}
