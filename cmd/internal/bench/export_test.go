package bench

import (
	"path/filepath"
	"testing"
)

func BenchmarkExport(b *testing.B) {
	atEachSize(b, func(b *testing.B, f *fixture) {
		for _, format := range []string{"html", "md", "org", "json"} {
			b.Run(format, func(b *testing.B) {
				args := []string{"export", "-o", filepath.Join(b.TempDir(), "review."+format)}
				for b.Loop() {
					f.ws(b, args...)
				}
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N), "ms")
				reportMemory(b, command(f.Dir, "git-ws", args...))
			})
		}
	})
}
