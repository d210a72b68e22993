package gitstore

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// scratchIndex is a throwaway index, in an object directory that
// borrows from the repository's. The zero value is the real index.
type scratchIndex struct{ dir string }

func emptyScratchIndex() (scratchIndex, error) {
	dir, err := os.MkdirTemp("", "git-ws-index")
	return scratchIndex{dir}, err
}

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

// indexFor returns the index for a diff against the working tree. An entry with
// no file times never matches its file, so git reads the content and the mode
// from the working tree. No object has to be written.
func (r *Repo) indexFor(opts DiffOptions) (scratchIndex, error) {
	if opts.AsOnDisk {
		if entries := r.committedEntries(opts.Paths); entries != nil {
			return r.newScratchIndex(entries, false)
		}
	}
	// With untracked files in the index, git diffs them, and finds renames to them, like any other.
	untracked, err := r.untracked(opts.Paths)
	if err != nil || len(untracked) == 0 {
		return scratchIndex{}, err
	}
	return r.indexWith(untracked)
}

// indexWith is a copy of the index that has some untracked files too.
func (r *Repo) indexWith(untracked []string) (scratchIndex, error) {
	var entries []byte
	empty := r.HashBlob(nil)
	for _, path := range untracked {
		entries = appendIndexEntry(entries, Entry{empty, Regular}, path)
	}
	return r.newScratchIndex(entries, true)
}

func appendIndexEntry(entries []byte, file Entry, path string) []byte {
	return fmt.Appendf(entries, "%o %s\t%s\x00", uint32(file.Mode), file.Hash, path)
}

// committedEntries lists files as HEAD has them, by which git decides whether
// to convert their line ends. It gives nil unless all are both there and on disk.
func (r *Repo) committedEntries(files []string) (entries []byte) {
	head, ok := r.headIfIndexUnneeded(files)
	if !ok {
		return nil
	}
	for _, file := range files {
		info, statErr := os.Lstat(filepath.Join(r.top, file))
		committed, err := r.BlobAt(head, file)
		if statErr != nil || err != nil || !info.Mode().IsRegular() {
			return nil
		}
		entries = appendIndexEntry(entries, Entry{committed.Hash, Regular}, file)
	}
	return entries
}

func (r *Repo) newScratchIndex(entries []byte, withTracked bool) (scratchIndex, error) {
	index, err := emptyScratchIndex()
	if err != nil {
		return scratchIndex{}, err
	}
	err = index.borrow(r.objectDir)
	if err == nil && withTracked {
		err = r.copyIndex(index.path())
	}
	if err == nil {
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
