package install

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"git-ws/gitstore"
)

// ErrNoWorktree means that only the scope User can be set up from here.
var ErrNoWorktree = errors.New("not in the working tree of a git repository")

// keepFromGit has git ignore the files that a local set-up creates.
func (s *Setup) keepFromGit(d *draft, r *receipt) error {
	var patterns []string
	for _, path := range s.localFiles(d, *r) {
		patterns = append(patterns, gitstore.ExcludePattern(path))
	}
	if len(patterns) == 0 {
		return nil
	}
	// Worktrees share the file, so each has lines of its own, to take out again.
	title := fmt.Sprintf("# %s (%s)\n", s.Command(), filepath.Base(s.repo.GitDir()))
	return r.put(d, setting{Kind: textLines, File: s.repo.ExcludeFile(), Text: title + strings.Join(patterns, "\n")})
}

// shareGitFiles lets the other users of a shared repository use what setup may have made in the git directory.
// The receipts stay private.
func (s *Setup) shareGitFiles() error {
	if s.Scope == User {
		return nil
	}
	exclude := s.repo.ExcludeFile()
	return errors.Join(s.repo.Share(filepath.Dir(s.receiptDir)), s.repo.Share(filepath.Dir(exclude)), s.repo.Share(exclude))
}

// localFiles are the files of the worktree that a local set-up creates, from the top.
func (s *Setup) localFiles(d *draft, r receipt) (paths []string) {
	if s.Scope != Local {
		return nil
	}
	for _, file := range d.files {
		planned := slices.ContainsFunc(s.settings, func(wanted setting) bool { return wanted.File == file.path })
		if path := s.fromTop(file.real); planned && path != "" && (!file.before.exists || slices.Contains(r.Made, file.path)) {
			paths = append(paths, path)
		}
	}
	return paths
}

// unignored finds the local files that git shows, since a .gitignore outranks info/exclude.
func (s *Setup) unignored(d *draft, r receipt) (places []Place, err error) {
	paths := s.localFiles(d, r)
	if len(paths) == 0 {
		return nil, nil
	}
	ignored, err := s.repo.Ignored(paths...)
	if err != nil {
		return nil, err
	}
	for _, path := range paths {
		if !ignored[path] {
			places = append(places, Place{File: filepath.Join(s.Target.Top, path)})
		}
	}
	return places, nil
}

// refuseTracked keeps a local set-up from changing what git tracks, also through a link.
func (s *Setup) refuseTracked(d *draft) error {
	for _, file := range d.files {
		for _, path := range slices.Compact([]string{s.fromTop(file.path), s.fromTop(file.real)}) {
			if s.Scope != Local || path == "" || !file.changed() {
				continue
			}
			if tracked, err := s.repo.Tracks(path); err != nil {
				return err
			} else if tracked {
				return fmt.Errorf("git tracks %s, so it is left alone; pass --project to change the shared files, or --user for your own", path)
			}
		}
	}
	return nil
}

// refuseLocalFiles keeps a file that holds a local set-up, with its paths, from becoming a shared one.
func (s *Setup) refuseLocalFiles() error {
	if s.Scope != Project {
		return nil
	}
	local := *s
	local.Scope = Local
	done, _, err := local.readReceipt(new(draft))
	for _, e := range done.Edits {
		if slices.ContainsFunc(s.settings, func(shared setting) bool { return shared.File == e.File }) {
			return fmt.Errorf("%s holds your own set-up; run `%s --remove` first", s.fromTop(e.File), local.Command())
		}
	}
	return err
}
