package gitstore

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/go-git/go-git/v5/plumbing/filemode"
)

// Content is all of a working tree that git does not ignore.
type Content struct {
	// Tree names it as a commit of all of it would. It need not be an object.
	Tree Hash
	// Uncommitted are the files that may differ from HEAD. One that is gone has the zero entry.
	Uncommitted map[string]Entry
	// Large has the hash of each uncommitted file that is slow to read, by its size, time and path.
	Large map[string]Hash
}

// Content reads the working tree, but for the large files that are known from an earlier [Content.Large]. It writes nothing.
func (r *Repo) Content(known map[string]Hash) (Content, error) {
	const readAtOnce = 32 << 20
	head, err := r.Head()
	if err != nil {
		return Content{}, err
	}
	paths, err := r.uncommitted("--ignore-submodules=none")
	if err != nil {
		return Content{}, err
	}
	files, err := r.OnDisk(paths, LargeFile, readAtOnce)
	if err != nil {
		return Content{}, err
	}
	content := Content{Uncommitted: map[string]Entry{}}
	if content.Large, err = r.hashStamped(files, known); err != nil {
		return Content{}, err
	}
	for _, path := range paths {
		file, isFile := files[path]
		if !isFile && exists(filepath.Join(r.top, path, ".git")) {
			if file.Entry, err = submoduleEntry(filepath.Join(r.top, path), r.top); err != nil {
				return Content{}, fmt.Errorf("read the submodule %s: %w", path, err)
			}
		}
		content.Uncommitted[path] = file.Entry
	}
	trees := r.Trees()
	root, err := trees.root(head)
	if err != nil {
		return Content{}, err
	}
	content.Tree, err = trees.hashWith(root, content.Uncommitted)
	return content, err
}

// hashStamped gives their real hashes to the files that [Repo.OnDisk] did not read.
func (r *Repo) hashStamped(files map[string]DiskFile, known map[string]Hash) (map[string]Hash, error) {
	stamps, large := map[string]string{}, map[string]Hash{}
	var unread []string
	for path, file := range files {
		if !file.Stamped {
			continue
		}
		stamps[path] = fmt.Sprintf("%s %q", file.Hash, path)
		if file.Hash = known[stamps[path]]; file.Hash == "" {
			unread = append(unread, path)
		}
		files[path] = file
	}
	for paths := range slices.Chunk(unread, pathsAtOnce) {
		if err := r.hashFiltered(paths, files); err != nil {
			return nil, err
		}
	}
	for path, stamp := range stamps {
		large[stamp] = files[path].Hash
	}
	return large, nil
}

// submoduleEntry is a submodule's commit or, if its files differ from that, the name of their content.
func submoduleEntry(dir, outer string) (_ Entry, err error) {
	inner, err := Open(dir)
	if err != nil {
		return Entry{}, err
	}
	defer func() { err = errors.Join(err, inner.Close()) }()
	if inner.top == outer {
		return Entry{}, errors.New("git takes it for the outer repository; unset GIT_DIR and GIT_WORK_TREE")
	}
	head, err := inner.Head()
	if err != nil {
		return Entry{}, err
	}
	committed, err := inner.Trees().root(head)
	if err != nil {
		return Entry{}, err
	}
	content, err := inner.Content(nil)
	if content.Tree == committed {
		return Entry{head, filemode.Submodule}, err
	}
	return Entry{content.Tree, filemode.Submodule}, err
}

// hashWith names a tree with some files replaced, by their paths below it. The zero entry takes a file out.
func (t *Trees) hashWith(tree Hash, replaced map[string]Entry) (Hash, error) {
	if len(replaced) == 0 && tree != "" {
		return tree, nil
	}
	cursor, err := t.open(tree)
	if err != nil {
		return "", err
	}
	entries := treeEntries{}
	for ; !cursor.done; cursor.next() {
		if name := string(cursor.name); cursor.isTree() {
			entries[name+"/"] = cursor.rawEntry
		} else {
			entries[name] = cursor.rawEntry
		}
	}
	if err := cursor.check(tree); err != nil {
		return "", err
	}
	here, below := splitByDir(replaced)
	for dir, replaced := range below {
		hash, err := t.hashWith(entries[dir+"/"].tree(), replaced)
		if err != nil {
			return "", err
		} else if hash == t.repo.EmptyTree() {
			hash = ""
		}
		here[dir+"/"] = Entry{hash, filemode.Dir}
	}
	for key, entry := range here {
		if err := entries.set(key, entry); err != nil {
			return "", err
		}
	}
	return t.repo.format.sum(entries.object()), nil
}
