package bench

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

// BenchmarkFields times queries against a plain list of the same 3,000 headings. Each has values, and every condition holds for all.
func BenchmarkFields(b *testing.B) {
	const headings = 3000
	f := newFixture(b, headings)
	sections := strings.Split(f.Git("show", "workspaces/"+workspaceName+":workspace.org"), ":END:")
	for i := range sections[:len(sections)-1] {
		sections[i] += fmt.Sprintf(":severity: %s\n  :due: %s\n  ", []string{"blocker", "nit"}[i%2], time.Unix(int64(i%365)*86400, 0).UTC().Format("[2006-01-02 Mon]"))
	}
	f.ws(b, "rename", workspaceName, "plain")
	f.start(b, []byte("#+FIELD: severity select(blocker, major, nit)\n#+FIELD: due date\n"+strings.Join(sections, ":END:")))
	list := func(b *testing.B, args ...string) func() time.Duration {
		return func() time.Duration { return run(b, command(f.Dir, "git-ws", append([]string{"list"}, args...)...)) }
	}
	for _, row := range []struct {
		name   string
		target float64
		args   []string
	}{
		{"where", 1.2, []string{"--where", "severity=blocker,nit"}},
		{"where-date", 1.2, []string{"--where", "due<today"}},
		{"group-sort", 0, []string{"--group", "severity", "--sort", "due"}},
	} {
		b.Run(row.name, func(b *testing.B) {
			if rows := strings.Count(f.ws(b, append([]string{"list"}, row.args...)...), "severity="); rows != len(f.ids) {
				b.Fatalf("%d of %d headings are listed", rows, len(f.ids))
			}
			against(b, "lists", row.target, list(b), list(b, row.args...))
		})
	}
}
