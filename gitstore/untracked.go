package gitstore

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// scratchIndex is a throwaway copy of the index, in an object directory that
// borrows from the repository's. The zero value is the real index.
type scratchIndex struct{ dir string }

func (s scratchIndex) path() string { return filepath.Join(s.dir, "index") }

func (s scratchIndex) use(c *command) *command {
	if s.dir == "" {
		return c
	}
	// Git writes a shared index beside a split one, and trees for a sparse one.
	return c.withEnv("GIT_INDEX_FILE="+s.path(), "GIT_OBJECT_DIRECTORY="+s.dir).withSettings("core.splitIndex=false")
}

func (s scratchIndex) borrow(objectDir string) error {
	info := filepath.Join(s.dir, "info")
	if err := os.Mkdir(info, 0o700); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(info, "alternates"), []byte(objectDir+"\n"), 0o600)
}

func (s scratchIndex) remove() error { return os.RemoveAll(s.dir) }

// indexWithUntracked returns an index that also lists the untracked files
// under paths, so that git diffs them, and finds renames to them, like any other.
func (r *Repo) indexWithUntracked(paths []string) (scratchIndex, error) {
	untracked, err := r.git(append([]string{"ls-files", "-z", "--others", "--exclude-standard", "--"}, paths...)...).records()
	if err != nil {
		return scratchIndex{}, err
	}
	// An entry with no file times never matches its file, so git reads the
	// content and the mode from the working tree. No object has to be written.
	var entries []byte
	empty := r.HashBlob(nil)
	for _, path := range untracked {
		if nestedRepository := strings.HasSuffix(path, "/"); !nestedRepository {
			entries = fmt.Appendf(entries, "100644 %s\t%s\x00", empty, path)
		}
	}
	if entries == nil {
		return scratchIndex{}, nil
	}
	dir, err := os.MkdirTemp("", "git-ws-index")
	if err != nil {
		return scratchIndex{}, err
	}
	index := scratchIndex{dir}
	if err = errors.Join(r.copyIndex(index.path()), index.borrow(r.objectDir)); err == nil {
		err = index.use(r.git("update-index", "-z", "--index-info")).
			withSettings("core.ignoreStat=false").withInput(entries).run()
	}
	if err != nil {
		return scratchIndex{}, errors.Join(err, index.remove())
	}
	return index, nil
}

func (r *Repo) copyIndex(to string) error {
	from := resolvePath(r.top, cmp.Or(os.Getenv("GIT_INDEX_FILE"), filepath.Join(r.gitDir, "index")))
	info, err := os.Stat(from)
	if isAbsent(err) {
		return nil
	}
	if err != nil {
		return err
	}
	content, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	if err := os.WriteFile(to, content, 0o600); err != nil {
		return err
	}
	// Git distrusts entries that are as new as the index, so the copy keeps its time.
	return os.Chtimes(to, info.ModTime(), info.ModTime())
}
