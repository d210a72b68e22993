package review

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"git-ws/org"
)

// SideFiles are the files beside the Org file in a workspace's tree, such as
// pictures and patches: the hash of each, by its path. They are never edited in place.
type SideFiles map[string]Hash

// ConflictMark joins a side file's path and a hash, to name the version that gave way in a merge.
const ConflictMark = "~"

// SideFiles returns the workspace's side files.
func (ws *Workspace) SideFiles() SideFiles { return ws.files }

// WithSideFiles returns the workspace with other side files.
func (ws *Workspace) WithSideFiles(files SideFiles) *Workspace {
	with := *ws
	with.files = files
	return &with
}

// namedIn returns the files whose path stands in some Org text, as a word or as the target of a link.
func (files SideFiles) namedIn(text string) SideFiles {
	if len(files) == 0 {
		return nil
	}
	named := SideFiles{}
	add := func(path string) {
		if hash, found := files[path]; found {
			named[path] = hash
		}
	}
	for word := range strings.FieldsSeq(text) {
		add(word)
	}
	for span := range org.Links(text) {
		if path, isFile := span.File(); isFile {
			add(path)
		}
	}
	return named
}

// lines gives each file with its hash, sorted.
func (files SideFiles) lines() (lines []string) {
	for _, path := range slices.Sorted(maps.Keys(files)) {
		lines = append(lines, fmt.Sprintf("the file %s at %s", path, files[path]))
	}
	return lines
}

// changedSince returns the earlier hash of each file that differs, or "" for one that is new.
func (files SideFiles) changedSince(earlier SideFiles) SideFiles {
	changed := SideFiles{}
	for _, paths := range []SideFiles{files, earlier} {
		for path := range paths {
			if files[path] != earlier[path] {
				changed[path] = earlier[path]
			}
		}
	}
	return changed
}

// with returns the files after some changes, in which "" removes one.
func (files SideFiles) with(changes SideFiles) SideFiles {
	if len(changes) == 0 {
		return files
	}
	next := SideFiles{}
	maps.Copy(next, files)
	maps.Copy(next, changes)
	maps.DeleteFunc(next, func(_ string, hash Hash) bool { return hash == "" })
	return next
}

// sideFiles merges the side files by path, once the headings are merged. It goes by hashes alone,
// so both sides get the same. Where two versions want one path, one is kept under another.
func (m merger) sideFiles() SideFiles {
	base, a, b := m.base.files, m.a.files, m.b.files
	merged := SideFiles{}
	setAside := func(path string, hash Hash) { merged[path+ConflictMark+string(hash.Abbreviated())] = hash }
	maps.Copy(merged, a)
	for path, was := range b.changedSince(base) {
		switch inA, inB := a[path], b[path]; {
		case inA == was || inA == "":
			merged[path] = inB
		case inB != "" && inB != inA:
			merged[path] = min(inA, inB)
			setAside(path, max(inA, inB))
		}
	}
	maps.DeleteFunc(merged, func(_ string, hash Hash) bool { return hash == "" })

	// A file that went with its heading comes back if the merge has kept the heading.
	for _, side := range []fork{m.a, m.b} {
		removed := maps.Clone(base)
		maps.DeleteFunc(removed, func(path string, _ Hash) bool { return side.files[path] != "" || merged[path] != "" })
		if len(removed) == 0 {
			continue
		}
		stillNamed := removed.namedIn(string(side.Bytes()))
		for path, hash := range removed.namedIn(string(m.into.Bytes())) {
			if stillNamed[path] == "" && (a[path] != "" || b[path] != "") {
				merged[path] = hash
			}
		}
	}

	// One side may have a file where the other has a directory.
	for _, file := range slices.Collect(maps.Keys(merged)) {
		for dir := path.Dir(file); dir != "." && dir != "/"; dir = path.Dir(dir) {
			if hash := merged[dir]; hash != "" {
				delete(merged, dir)
				setAside(dir, hash)
			}
		}
	}
	return merged
}
