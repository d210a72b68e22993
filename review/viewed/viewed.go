// Package viewed keeps a user's marks on the files of a change, and works out what is new since each.
//
// A mark has both versions of the file that were on screen. To compare it with today's change, what
// has happened to the old side is carried into the version that was seen. The rest is new.
package viewed

import (
	"cmp"
	"errors"
	"os"
	"slices"

	"git-ws/gitstore"
	"git-ws/review/delta"
	"git-ws/review/internal/local"
	"git-ws/review/workspace"
)

// State says whether the user has viewed a file's change.
type State string

// The states. Changed means that it was viewed, and differs since.
const (
	No      State = "no"
	Yes     State = "yes"
	Changed State = "changed"
)

// File is one file of a change, as it is or was on screen. A screen sends it back unaltered.
type File struct {
	delta.File
	// OldPath is set if the change renames it.
	OldPath delta.Path `json:"old_path,omitempty"`
	// Base is the commit that has the old version.
	Base gitstore.Hash `json:"base,omitempty"`
}

func (f File) source() delta.Path { return cmp.Or(f.OldPath, f.Path) }

func marksFile(ws *workspace.Workspace) string { return ws.OwnDir(workspace.ViewedDir) + "/marks.json" }

// Stamp stands for the marks, to tell when they have changed.
func Stamp(ws *workspace.Workspace) (string, error) {
	marks, err := os.ReadFile(ws.Repo().State().Path(marksFile(ws)))
	if len(marks) == 0 {
		return "", local.UnlessMissing(err)
	}
	return string(ws.Repo().Git().HashBlob(marks)), err
}

// Mark records that the user has viewed files, or with undo that they have not.
func Mark(ws *workspace.Workspace, files []File, undo bool) error {
	if !undo {
		if err := keep(ws, files, true); err != nil {
			return err
		}
	}
	err := local.Update(ws.Repo().State(), marksFile(ws), func(marks *[]File) error {
		c, replaced := newComparer(ws, *marks), map[delta.Path]bool{}
		for _, file := range files {
			mark, _, err := c.markOf(file)
			if err != nil {
				return err
			}
			replaced[mark.Path] = true
		}
		if *marks = slices.DeleteFunc(*marks, func(mark File) bool { return replaced[mark.Path] }); !undo {
			*marks = append(*marks, files...)
		}
		return nil
	})
	return errors.Join(err, ws.Repo().Sweep())
}

// Keep copies the uncommitted content of files that are being shown. A mark that
// comes after one of them was edited can then still tell what is new in it.
func Keep(ws *workspace.Workspace, files []File) error { return keep(ws, files, false) }

// keep copies what only the working tree has of some files and, if asked, what git has too, which it may prune.
func keep(ws *workspace.Workspace, files []File, committedToo bool) error {
	store := ws.Repo().Contents().Offline()
	var versions []delta.Version
	var onDisk []string
	for _, file := range files {
		isOnDisk := file.New.Exists() && !store.Has(file.New)
		if isOnDisk {
			onDisk = append(onDisk, string(file.Path))
		}
		if committedToo {
			versions = append(versions, file.Old, file.New)
		} else if isOnDisk {
			versions = append(versions, file.New)
		}
	}
	if _, err := store.Read(onDisk); err != nil {
		return err
	}
	return store.Keep(versions...)
}

// States returns the state of each of the files.
func States(ws *workspace.Workspace, files []File) ([]State, error) {
	c, err := load(ws)
	states := make([]State, len(files))
	for i := 0; err == nil && i < len(files); i++ {
		states[i], _, err = c.compare(files[i])
	}
	return states, err
}

// New returns a patch of what is new in those of the files that have changed since they were viewed.
// The whole are those whose change has to be read whole: the unviewed ones, and any that cannot be compared.
func New(ws *workspace.Workspace, files []File) (patch []byte, whole []File, _ error) {
	c, err := load(ws)
	if err != nil {
		return nil, nil, err
	}
	var changes []delta.File
	for _, file := range files {
		state, seen, err := c.compare(file)
		if err == nil && state == Changed {
			err = c.readFromDisk(file)
		}
		switch {
		case err != nil:
			return nil, nil, err
		case state == Yes:
		case state == No || seen.Path == "" || !c.store.Has(seen.New) || !c.store.Has(file.New):
			whole = append(whole, file)
		case seen.Path == file.Path:
			changes = append(changes, delta.File{Path: file.Path, Old: seen.New, New: file.New})
		default:
			changes = append(changes, delta.File{Path: seen.Path, Old: seen.New}, delta.File{Path: file.Path, New: file.New})
		}
	}
	patch, _, err = c.store.Patch(changes)
	return patch, whole, err
}

// comparer compares files with their marks.
type comparer struct {
	git   *gitstore.Repo
	store *delta.Store
	marks map[delta.Path]File
	// formerPaths has, for today's base, the paths that its renamed files had in the bases of the marks.
	formerPaths map[gitstore.Hash]map[delta.Path]delta.Path
}

func load(ws *workspace.Workspace) (comparer, error) {
	marks, err := local.Load[[]File](ws.Repo().State(), marksFile(ws))
	return newComparer(ws, marks), err
}

func newComparer(ws *workspace.Workspace, marks []File) comparer {
	return comparer{ws.Repo().Git(), ws.Repo().Contents(), byPath(marks), map[gitstore.Hash]map[delta.Path]delta.Path{}}
}

// compare returns a file's state, and the path and the new version that it would have if nothing were new.
// That has no path if the mark says nothing of today's change.
func (c comparer) compare(file File) (_ State, seen delta.File, err error) {
	mark, movedUpstream, err := c.markOf(file)
	switch {
	case err != nil || mark.Path == "":
		return No, seen, err
	case mark.Path == file.Path && file.OldPath != "" && mark.OldPath != file.OldPath:
		return Changed, seen, nil
	case mark.Old != file.Old: // Its lines are needed to put the carried ones in order.
		err = c.readFromDisk(file)
	}
	if seen.Path = mark.Path; movedUpstream {
		seen.Path = file.Path
	}
	if err == nil {
		seen.New, err = c.store.Carry(mark.New, mark.Old, file.Old, file.New)
	}
	if seen.Path == file.Path && seen.New == file.New {
		return Yes, seen, err
	}
	return Changed, seen, err
}

func (c comparer) readFromDisk(file File) (err error) {
	if !c.store.Has(file.New) {
		_, err = c.store.Read([]string{string(file.Path)})
	}
	return err
}

// markOf finds a file's mark, under its own name or one that it had. Without one it is the zero file.
func (c comparer) markOf(file File) (_ File, movedUpstream bool, _ error) {
	if mark, found := c.marks[file.Path]; found {
		return mark, false, nil
	}
	for _, mark := range c.marks {
		if file.OldPath != "" && mark.source() == file.OldPath && mark.New.Exists() {
			return mark, false, nil
		}
	}
	if !file.Old.Exists() || file.OldPath != "" {
		return File{}, false, nil
	}
	former, err := c.formerPathsIn(file.Base)
	return c.marks[former[file.Path]], true, err
}

func (c comparer) formerPathsIn(base gitstore.Hash) (map[delta.Path]delta.Path, error) {
	if former, known := c.formerPaths[base]; known {
		return former, nil
	}
	former, asked := map[delta.Path]delta.Path{}, map[gitstore.Hash]bool{base: true}
	for _, mark := range c.marks {
		if asked[mark.Base] || !mark.Old.Exists() || mark.OldPath != "" {
			continue
		}
		if now, err := c.store.At(base, mark.Path); err != nil {
			return nil, err
		} else if now.Exists() {
			continue
		}
		asked[mark.Base] = true
		renames, err := c.git.Renames(gitstore.Range{Base: mark.Base, Tip: base})
		if err != nil && !errors.Is(err, gitstore.ErrNotFound) { // Git may have pruned the old base.
			return nil, err
		}
		for from, to := range renames {
			former[delta.Path(to)] = delta.Path(from)
		}
	}
	c.formerPaths[base] = former
	return former, nil
}
