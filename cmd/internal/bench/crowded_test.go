package bench

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

// BenchmarkCrowdedWorktree times a hook and the first screen before and after
// the working tree gains 2,000 untracked files and one of 700,000 lines.
func BenchmarkCrowdedWorktree(b *testing.B) {
	atEachSize(b, func(b *testing.B, f *fixture) {
		client := f.connect(b)
		defer func() { check(b, client.Close()) }()
		both := func(b *testing.B) {
			b.Run("hook", func(b *testing.B) {
				measure(b, 1.25, func() time.Duration { return run(b, f.hook(beforeBash)) })
			})
			b.Run("first-screen", f.measureFirstScreen)
		}
		b.Run("clean", both)
		for i := range 2000 {
			f.Write(fmt.Sprintf("crowd/%d/%d.txt", i%50, i), "untracked\n")
		}
		f.Write("crowd/long.txt", strings.Repeat("one of very many lines\n", 700_000))
		defer f.Remove("crowd")
		b.Run("crowded", both)
	})
}
