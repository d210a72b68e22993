package viewed

import (
	"fmt"
	"slices"
	"strings"

	"git-ws/review/delta"
	"git-ws/review/internal/local"
	"git-ws/review/workspace"
)

// printout has each file as the command line last printed it.
type printout struct {
	Files []File `json:"files"`
	// Watched means that it went to a terminal, and has not been marked since.
	Watched bool `json:"watched,omitempty"`
}

func printoutFile(ws *workspace.Workspace) string {
	return ws.OwnDir(workspace.ViewedDir) + "/printed.json"
}

// NotePrinted records the files of a change that a command is printing. Output
// to a pipe does not replace that to a terminal, since an agent may be reading it.
func NotePrinted(ws *workspace.Workspace, files []File, watched bool) error {
	return local.Update(ws.Repo().State(), printoutFile(ws), func(last *printout) error {
		if last.Watched && !watched {
			return nil
		}
		isPrinted := byPath(files)
		earlier := slices.DeleteFunc(last.Files, func(file File) bool { return isPrinted[file.Path].Path != "" })
		*last = printout{append(earlier, files...), watched}
		return Keep(ws, files)
	})
}

// AsPrinted returns the files that some paths name, each as it was last printed, if it was.
// Once anything has been printed, a directory takes in no file that has not.
func AsPrinted(ws *workspace.Workspace, files []File, paths []string) (seen []File, _ error) {
	err := local.Update(ws.Repo().State(), printoutFile(ws), func(last *printout) error {
		printed := byPath(last.Files)
		for _, file := range files {
			if was, found := printed[file.Path]; found {
				seen = append(seen, was)
			} else if len(printed) == 0 || slices.Contains(paths, string(file.Path)) {
				seen = append(seen, file)
			}
		}
		last.Watched = false
		return nil
	})
	return seen, err
}

func byPath(files []File) map[delta.Path]File {
	found := make(map[delta.Path]File, len(files))
	for _, file := range files {
		found[file.Path] = file
	}
	return found
}

// Under returns those of the files that are at or under some paths, from the top of the repository. Each path must have one.
func Under(files []File, paths []string) ([]File, error) {
	for _, path := range paths {
		if !slices.ContainsFunc(files, func(file File) bool { return file.isUnder(path) }) {
			return nil, fmt.Errorf("the change under review has no file at %q", path)
		}
	}
	return slices.DeleteFunc(slices.Clone(files), func(file File) bool { return !slices.ContainsFunc(paths, file.isUnder) }), nil
}

func (f File) isUnder(path string) bool {
	return path == "." || strings.HasPrefix(string(f.Path)+"/", path+"/") || path == string(f.OldPath)
}
