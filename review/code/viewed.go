package code

import (
	"bytes"
	"slices"

	"github.com/bluekeyes/go-gitdiff/gitdiff"

	"git-ws/gitstore"
	"git-ws/review"
	"git-ws/review/delta"
	"git-ws/review/view"
	"git-ws/review/viewed"
	"git-ws/review/workspace"
)

// NothingNew is what to say when every file of a change has been viewed as it is.
const NothingNew = "Nothing is new: every file has been viewed."

// AsDrawn returns what a viewed mark needs of each of the files of a change.
func AsDrawn(change review.Change, files ...ChangedFile) []viewed.File {
	drawn := make([]viewed.File, len(files))
	for i, file := range files {
		drawn[i] = viewed.File{Base: gitstore.Hash(change.Base), File: delta.File{
			Path: delta.Path(file.Path),
			Old:  delta.Version{Blob: gitstore.Hash(file.Old), Mode: gitstore.Mode(file.OldMode)},
			New:  delta.Version{Blob: gitstore.Hash(file.New), Mode: gitstore.Mode(file.Mode)},
		}}
		if file.Status == view.FileRenamed {
			drawn[i].OldPath = delta.Path(file.OldPath)
		}
	}
	return drawn
}

// ViewedStates says of each of the files of a change whether the user has viewed it. With no workspace, none is.
func ViewedStates(ws *workspace.Workspace, change review.Change, files []ChangedFile) ([]viewed.State, error) {
	if ws == nil {
		return slices.Repeat([]viewed.State{viewed.No}, len(files)), nil
	}
	return viewed.States(ws, AsDrawn(change, files...))
}

// Unviewed returns the files of a change that have not been viewed as they are.
func Unviewed(ws *workspace.Workspace, change review.Change) (unviewed []ChangedFile, _ error) {
	files, err := ListFiles(ws.Repo(), change)
	if err != nil {
		return nil, err
	}
	states, err := ViewedStates(ws, change, files)
	for i, state := range states {
		if state != viewed.Yes {
			unviewed = append(unviewed, files[i])
		}
	}
	return unviewed, err
}

// PatchOfNew returns all that has not been viewed in some files of a change, as git prints it.
// The files that have changed since they were viewed come first. Their old side is what was viewed, and is in no commit.
func PatchOfNew(ws *workspace.Workspace, change review.Change, files []ChangedFile) ([]byte, error) {
	patch, whole, err := viewed.New(ws, AsDrawn(change, files...))
	if err != nil {
		return nil, err
	}
	sides, err := ws.Repo().Places().Range(change)
	if err != nil {
		return nil, err
	}
	const filesAtOnce = 500 // A command line has a limit.
	for whole := range slices.Chunk(whole, filesAtOnce) {
		options := gitstore.DiffOptions{Staged: change.IsStaged(), BinaryOver: gitstore.LargeFile, Listed: true}
		for _, file := range whole {
			if options.Paths = append(options.Paths, string(file.Path)); file.OldPath != "" {
				options.Paths = append(options.Paths, string(file.OldPath))
			}
		}
		more, err := ws.Repo().Git().Patch(sides, options)
		if err != nil {
			return nil, err
		}
		patch = append(patch, more...)
	}
	return patch, nil
}

// NewPartOf returns a file that has changed since it was viewed with only what is new as its hunks. It reports whether that can be told.
func NewPartOf(ws *workspace.Workspace, change review.Change, file ChangedFile) (_ ChangedFile, found bool, _ error) {
	patch, _, err := viewed.New(ws, AsDrawn(change, file))
	if err != nil {
		return file, false, err
	}
	parts, err := parsePatch(patch)
	if err != nil || len(parts) != 1 || parts[0].Hunks == nil {
		return file, false, err
	}
	file.Hunks, file.Added, file.Removed = parts[0].Hunks, parts[0].Added, parts[0].Removed
	return file, true, nil
}

func parsePatch(patch []byte) ([]view.DiffFile, error) {
	files, _, err := gitdiff.Parse(bytes.NewReader(patch))
	return view.Diff(files), err
}
