package bench

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// BenchmarkFloor times what no git-ws could do without, and git's own plumbing at the same work.
func BenchmarkFloor(b *testing.B) {
	const ref = "refs/workspaces/" + workspaceName
	f := newFixture(b, 300)
	text := f.Git("show", ref+":workspace.org")
	rounds := 0
	edited := func() string {
		rounds++
		return fmt.Sprintln(text, rounds)
	}

	b.Run("start", func(b *testing.B) {
		measure(b, 0, func() time.Duration { return run(b, f.hook(beforeBash)) })
	})
	b.Run("git-read", func(b *testing.B) {
		measure(b, 0, func() time.Duration { return run(b, command(f.Dir, "git", "cat-file", "blob", ref+":workspace.org")) })
	})
	b.Run("git-write", func(b *testing.B) {
		git := func(input string, args ...string) string {
			cmd := command(f.Dir, "git", append([]string{"-c", "core.fsync=all"}, args...)...)
			cmd.Stdin = strings.NewReader(input)
			return strings.TrimSpace(output(b, cmd))
		}
		measure(b, 0, func() time.Duration {
			content := edited()
			return timeOf(func() {
				tree := git("100644 blob "+git(content, "hash-object", "-w", "--stdin")+"\tworkspace.org\n", "mktree")
				git("", "update-ref", ref, git("edit", "commit-tree", "-p", ref, tree))
			})
		})
	})
	// A commit is four files. This is one that holds the workspace and one for the ref, each safely in place.
	b.Run("disk", func(b *testing.B) {
		dir := b.TempDir()
		measure(b, 0, func() time.Duration {
			content := edited()
			return timeOf(func() {
				putOnDisk(b, filepath.Join(dir, fmt.Sprint("object", rounds)), content)
				putOnDisk(b, filepath.Join(dir, "ref"), content[:41])
			})
		})
	})
}

func putOnDisk(b *testing.B, path, content string) {
	b.Helper()
	sync := func(path string) {
		file, err := os.Open(path)
		check(b, err)
		check(b, file.Sync())
		check(b, file.Close())
	}
	check(b, os.WriteFile(path+".new", []byte(content), 0o600))
	sync(path + ".new")
	check(b, os.Rename(path+".new", path))
	sync(filepath.Dir(path))
}
