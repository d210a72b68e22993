package gitstore

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"
	"time"
)

// BenchmarkProcess times whole processes on a file of 160 KB, in units of git commit --allow-empty.
func BenchmarkProcess(b *testing.B) {
	for _, role := range []string{"start", "read", "append"} {
		b.Run(role, func(b *testing.B) {
			git := project(b)
			repo := open(b, git.Dir)
			var content strings.Builder
			for i := 0; content.Len() < 160_000; i++ {
				fmt.Fprintf(&content, "* TODO Is the value at line %d checked before %.8s uses it?\n", i, repo.HashBlob(fmt.Append(nil, i)))
			}
			ok(b, appendLine(repo, content.String()))
			timed := func(cmd *exec.Cmd) time.Duration {
				began := time.Now()
				ok(b, cmd.Run())
				return time.Since(began)
			}
			var ours, gits time.Duration
			for b.Loop() {
				ours += timed(process(b, git.Dir, role, "line"))
				gits += timed(exec.Command("git", "-C", git.Dir, "-c", "maintenance.auto=true", "commit", "--quiet", "--allow-empty", "--message=unit"))
			}
			b.ReportMetric(float64(ours.Nanoseconds())/float64(b.N), "ns/op")
			b.ReportMetric(float64(ours)/float64(gits), "commits/op")
		})
	}
}
