package bench

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// sourceVariable names a directory of Go code to make the fixtures from, in place of the Go toolchain's source.
const sourceVariable = "GIT_WS_BENCH_SOURCE"

type sourceFile struct{ path, text string }

// goFiles returns the first count Go files that have from minLines to maxLines lines.
// Unless sourceVariable is set, they come from the directory dir of the Go toolchain's source.
func goFiles(b *testing.B, dir string, count, minLines, maxLines int) (files []sourceFile) {
	b.Helper()
	root := os.Getenv(sourceVariable)
	if root == "" {
		root = filepath.Join(strings.TrimSpace(output(b, command("", "go", "env", "GOROOT"))), "src", dir)
	}
	tree := os.DirFS(root)
	check(b, fs.WalkDir(tree, ".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".go" || strings.HasPrefix(path, "cmd/") || strings.Contains(path, "testdata") {
			return err
		}
		text, err := fs.ReadFile(tree, path)
		if lines := strings.Count(string(text), "\n"); lines >= minLines && lines <= maxLines {
			if files = append(files, sourceFile{path, string(text)}); len(files) == count {
				return fs.SkipAll
			}
		}
		return err
	}))
	if len(files) < count {
		b.Fatalf("%s has %d Go files of %d to %d lines, and the benchmark needs %d", root, len(files), minLines, maxLines, count)
	}
	return files
}

// packageFiles is the code that questions are asked about: enough for 3,000 of them.
func packageFiles(b *testing.B) []sourceFile {
	b.Helper()
	return goFiles(b, "net", 70, 400, 10_000)
}
