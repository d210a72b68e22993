package workspace

import (
	"path/filepath"

	"git-ws/gitstore"
	"git-ws/review/internal/local"
)

// choices holds the workspace that is chosen in each worktree.
type choices map[string]Name

const choicesFile = "chosen.json"

// worktreeKey tells this worktree from the others, wherever they are moved.
func (r *Repo) worktreeKey() string {
	if r.git.GitDir() == r.git.CommonDir() {
		return "."
	}
	return filepath.Base(r.git.GitDir())
}

// Select returns the workspace of that name. With no name it is the one chosen
// in this worktree, or else the only one.
func (r *Repo) Select(name string) (*Workspace, error) {
	if name != "" {
		valid, err := ParseName(name)
		if err != nil {
			return nil, err
		}
		if _, err := r.Head(valid); err != nil {
			return nil, err
		}
		return r.Workspace(valid), nil
	}

	chosen, err := local.Load[choices](r.state, choicesFile)
	if err != nil {
		return nil, err
	}
	if name := chosen[r.worktreeKey()]; name != "" {
		if head, err := r.git.ReadRef(name.GitRef()); err != nil || head != "" {
			return r.Workspace(name), err
		}
	}
	switch names, err := r.Names(); {
	case err != nil:
		return nil, err
	case len(names) == 0:
		return nil, ErrNoWorkspace
	case len(names) > 1:
		return nil, &UnchosenError{Names: names}
	default:
		return r.Workspace(names[0]), nil
	}
}

// Choose makes this the workspace that commands in this worktree mean.
func (w *Workspace) Choose() error {
	return local.Update(w.repo.state, choicesFile, func(chosen *choices) error {
		if *chosen == nil {
			*chosen = choices{}
		}
		(*chosen)[w.repo.worktreeKey()] = w.name
		return nil
	})
}

// Head is the commit of a workspace, which must exist.
func (r *Repo) Head(name Name) (gitstore.Hash, error) {
	head, err := r.git.ReadRef(name.GitRef())
	if err == nil && head == "" {
		err = r.Unknown(name)
	}
	return head, err
}

// Unknown returns the [*UnknownError] for a name.
func (r *Repo) Unknown(name Name) error {
	others, err := r.Names()
	if err != nil {
		return err
	}
	return &UnknownError{Name: name, Others: others}
}
