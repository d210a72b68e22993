package bench

import (
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

// BenchmarkExport times each format against Markdown. The target is for 3,000 headings.
func BenchmarkExport(b *testing.B) {
	atEachSize(b, func(b *testing.B, f *fixture) {
		dir := b.TempDir()
		export := func(format string) *exec.Cmd {
			return command(f.Dir, "git-ws", "export", "-o", filepath.Join(dir, "review."+format))
		}
		for _, format := range []string{"html", "org", "json"} {
			b.Run(format, func(b *testing.B) {
				against(b, "markdowns", 3, func() time.Duration { return run(b, export("md")) }, func() time.Duration { return run(b, export(format)) })
				reportMemory(b, export(format))
			})
		}
	})
}
