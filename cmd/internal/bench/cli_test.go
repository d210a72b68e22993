package bench

import (
	"testing"
	"time"
)

func BenchmarkCLI(b *testing.B) {
	atEachSize(b, func(b *testing.B, f *fixture) {
		for _, row := range []struct {
			name   string
			target float64
			args   []string
		}{
			{"status", 1.25, []string{"status", "--short"}},
			{"list", 2, []string{"list"}},
			{"list-json", 2, []string{"list", "--json"}},
			{"show", 1.7, []string{"show", f.middle()}},
			{"answer", 1.6, []string{"answer", f.middle(), "keep it"}},
			{"raise", 2, []string{"raise", "Rename the handler"}},
		} {
			b.Run(row.name, func(b *testing.B) {
				measure(b, row.target, func() time.Duration { return run(b, command(f.Dir, "git-ws", row.args...)) })
				reportMemory(b, command(f.Dir, "git-ws", row.args...))
			})
		}
	})
}
