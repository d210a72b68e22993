package gittest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// awaitStragglers waits for the processes that still work in a directory, such as
// the git of a killed program, or a runner that has reported its end and not yet exited.
// What they write while the directory is removed would fail the test.
func awaitStragglers(tb testing.TB, dir string) {
	tb.Helper()
	const patience, pace = 90 * time.Second, 5 * time.Millisecond
	for limit := time.Now().Add(patience); ; time.Sleep(pace) {
		left := workingIn(tb, dir)
		if len(left) == 0 {
			return
		}
		if time.Now().After(limit) {
			tb.Errorf("the test has left these running in %s: %q", dir, left)
			return
		}
	}
}

// workingIn gives the command lines of the other processes whose working directory is in dir.
// It finds none on a system without /proc.
func workingIn(tb testing.TB, dir string) (commands []string) {
	tb.Helper()
	links, err := filepath.Glob("/proc/[0-9]*/cwd")
	check(tb, err)
	self, _ := filepath.EvalSymlinks("/proc/self") // Without it there are no links either.
	for _, link := range links {
		process := filepath.Dir(link)
		// A link that cannot be read is another user's, or its process has ended.
		if cwd, err := os.Readlink(link); err != nil || process == self || !strings.HasPrefix(cwd+"/", dir+"/") {
			continue
		}
		if command, err := os.ReadFile(filepath.Join(process, "cmdline")); err == nil {
			commands = append(commands, strings.ReplaceAll(string(command), "\x00", " "))
		}
	}
	return commands
}
