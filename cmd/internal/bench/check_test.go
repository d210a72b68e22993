package bench

import (
	"fmt"
	"testing"
	"time"
)

// BenchmarkCheck times what git ws check adds to its command, against git status, with one file edited.
func BenchmarkCheck(b *testing.B) {
	for _, files := range []int{1000, 30000} {
		b.Run(fmt.Sprint(files, "-files"), func(b *testing.B) {
			f := newFixture(b, usualHeadings)
			for i := range files {
				f.Write(fmt.Sprintf("many/%d/%d.txt", i/20, i), fmt.Sprintln(i%100))
			}
			f.Commit("Add files")
			time.Sleep(time.Second) // Git reads every file that is as new as its index.
			f.Git("status")
			f.Write("many/0/0.txt", "edited\n")
			status := func() time.Duration { return run(b, command(f.Dir, "git", "status")) }
			against(b, "statuses", 2, status, func() time.Duration {
				return run(b, command(f.Dir, "git-ws", "check", "--", "true")) - run(b, command(f.Dir, "true"))
			})
		})
	}
}
