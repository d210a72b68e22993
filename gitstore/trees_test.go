package gitstore

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"git-ws/gitstore/gittest"
)

func TestTreesAgreeWithGit(t *testing.T) {
	t.Parallel()
	dir, random := gittest.New(t), rand.New(rand.NewPCG(1, 1))
	// These sort one way as files and another as directories.
	names := []string{"a", "a.b", "a-b", "a0", "b"}
	var stream strings.Builder
	for range 20 {
		stream.WriteString("commit refs/heads/main\ncommitter A <a@example.com> 1 +0000\ndata 0\n")
		for range 3 {
			path := names[random.IntN(len(names))]
			for random.IntN(2) == 0 {
				path += "/" + names[random.IntN(len(names))]
			}
			if random.IntN(4) == 0 {
				fmt.Fprintf(&stream, "D %s\n", path)
			} else {
				fmt.Fprintf(&stream, "M 100644 inline %s\ndata 1\n%d\n", path, random.IntN(3))
			}
		}
	}
	dir.Pipe(stream.String(), "fast-import", "--quiet")
	repo := must(Open(dir.Dir))
	defer func() { equal(t, repo.Close(), nil) }()
	trees, commits := repo.Trees(), strings.Fields(dir.Git("rev-list", "main"))
	for _, from := range commits {
		var paths []string
		for _, change := range must(trees.Changes(Hash(from), Hash(commits[0]))) {
			paths = append(paths, change.Path)
			equal(t, must(trees.BlobAt(Hash(from), change.Path)), change.Old)
			entry, _ := repo.BlobAt(Hash(commits[0]), change.Path) // A deleted file has none.
			equal(t, change.New, entry.Hash)
		}
		equal(t, strings.Join(paths, "\n"), dir.Git("diff-tree", "-r", "--name-only", from, commits[0]))
	}
}

func TestBlobAtHeedsReplacements(t *testing.T) {
	t.Parallel()
	git := project(t)
	git.Git("replace", "HEAD", "HEAD~2")
	repo := open(t, git.Dir)
	equal(t, must(repo.BlobAt(must(repo.Head()), "dir/a.txt")).Hash, repo.HashBlob([]byte("one\n")))
}
