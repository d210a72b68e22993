package workspace

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"git-ws/gitstore"
	"git-ws/review/internal/local"
)

// choices holds the workspace that was chosen last in each worktree, and on each of its branches.
type choices map[choiceKey]Name

// choiceKey is a worktree alone, or with a space and a branch. Neither can have a space.
type choiceKey string

func (k choiceKey) on(branch string) choiceKey { return k + " " + choiceKey(branch) }

const choicesFile = "chosen.json"

// worktreeKey tells this worktree from the others, wherever they are moved.
func (r *Repo) worktreeKey() choiceKey {
	if r.git.GitDir() == r.git.CommonDir() {
		return "."
	}
	return choiceKey(filepath.Base(r.git.GitDir()))
}

// NoneOnBranchError means that there are workspaces, but none for this branch. It is an [ErrNoWorkspace].
type NoneOnBranchError struct{ Branch string }

func (e *NoneOnBranchError) Error() string {
	return fmt.Sprintf("branch %s has no workspace", e.Branch)
}

func (e *NoneOnBranchError) Unwrap() error { return ErrNoWorkspace }

// Select returns the workspace of that name. With no name it is the first of: the one chosen on this
// branch, the one chosen last, the branch's own, and the only one. Another branch's is never taken unasked.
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
	branch, err := r.git.WorkBranch()
	if err != nil {
		return nil, err
	}
	if ws, err := r.existing(chosen[r.worktreeKey().on(branch)]); ws != nil || err != nil {
		return ws, err
	}
	last, err := r.existing(chosen[r.worktreeKey()])
	if err != nil {
		return nil, err
	}
	if last != nil {
		if foreign, err := r.isForeign(last.name, branch, chosen); err != nil || !foreign {
			return last, err
		}
	}
	if own, err := r.existing(Name(branch)); own != nil || err != nil {
		return own, err
	}
	if last != nil {
		return nil, &NoneOnBranchError{Branch: branch}
	}
	return r.onlyOne(branch, chosen)
}

// SelectOrMake is [Repo.Select], but makes and chooses the first workspace of a repository or a branch.
// Once there is a workspace, an unknown name is more likely a typo.
func (r *Repo) SelectOrMake(name string) (ws *Workspace, made bool, err error) {
	if ws, err = r.Select(name); !IsYetToMake(err) {
		return ws, false, err
	}
	valid, err := r.NameOrBranch(name)
	if err != nil {
		return nil, false, err
	}
	if ws, err = r.Ensure(valid); err != nil {
		return nil, false, err
	}
	return ws, true, ws.Choose()
}

// IsYetToMake reports whether a workspace was not found because it would be the repository's first, or the branch's.
func IsYetToMake(err error) bool {
	unknown, isUnknown := errors.AsType[*UnknownError](err)
	return errors.Is(err, ErrNoWorkspace) || isUnknown && len(unknown.Others) == 0
}

// NameOrBranch reads the name of a new workspace. With none it is the branch's.
func (r *Repo) NameOrBranch(given string) (Name, error) {
	if given == "" {
		return r.BranchName()
	}
	return ParseName(given)
}

// existing returns the workspace of a name, or nil if there is none.
func (r *Repo) existing(name Name) (*Workspace, error) {
	if !gitstore.ValidBranchName(string(name)) || len(name.Flat()) > longestName {
		return nil, nil
	}
	if head, err := r.git.ReadRef(name.GitRef()); err != nil || head == "" {
		return nil, err
	}
	return r.Workspace(name), nil
}

// onlyOne selects in a worktree where nothing is chosen.
func (r *Repo) onlyOne(branch string, chosen choices) (*Workspace, error) {
	open, finished, err := r.OpenAndFinished()
	switch {
	case err != nil:
		return nil, err
	case len(open)+len(finished) == 0:
		return nil, ErrNoWorkspace
	case branch == "" && len(open) == 0:
		return nil, &UnchosenError{Names: finished}
	}
	for _, name := range open {
		switch foreign, err := r.isForeign(name, branch, chosen); {
		case err != nil:
			return nil, err
		case foreign:
		case len(open) == 1:
			return r.Workspace(name), nil
		default:
			return nil, &UnchosenError{Names: open}
		}
	}
	return nil, &NoneOnBranchError{Branch: branch}
}

// isForeign reports whether a workspace belongs to another branch than the one being worked on, if there is one.
func (r *Repo) isForeign(name Name, branch string, chosen choices) (bool, error) {
	if branch == "" || branch == string(name) {
		return false, nil
	}
	return r.belongsToBranch(name, chosen)
}

// belongsToBranch also knows a branch that has been deleted since its workspace was chosen on it.
func (r *Repo) belongsToBranch(name Name, chosen choices) (bool, error) {
	for key, choice := range chosen {
		if choice == name && strings.HasSuffix(string(key), " "+string(name)) {
			return true, nil
		}
	}
	tips, err := r.git.BranchTips(string(name))
	return len(tips) > 0, err
}

// BelongsToBranch reports whether the workspace is named after a branch, which may be gone by now.
func (w *Workspace) BelongsToBranch() (bool, error) {
	chosen, err := local.Load[choices](w.repo.state, choicesFile)
	if err != nil {
		return false, err
	}
	return w.repo.belongsToBranch(w.name, chosen)
}

// IsForeign reports whether the workspace belongs to another branch than the one being worked on.
func (w *Workspace) IsForeign() (bool, error) {
	branch, err := w.repo.git.WorkBranch()
	if err != nil || branch == "" || branch == string(w.name) {
		return false, err
	}
	return w.BelongsToBranch()
}

// Choose makes this the workspace that commands mean on this branch, in this worktree.
func (w *Workspace) Choose() error {
	return w.repo.updateChoices(func(chosen choices, worktree, onBranch choiceKey) {
		chosen[worktree], chosen[onBranch] = w.name, w.name
	})
}

// KeepToBranch keeps a workspace that was chosen last from being meant on any further branch.
func (w *Workspace) KeepToBranch() error {
	if belongs, err := w.BelongsToBranch(); err != nil || belongs {
		return err
	}
	meant, err := w.repo.Select("")
	if err != nil && !IsNoneMeant(err) {
		return err
	}
	return w.repo.updateChoices(func(chosen choices, worktree, onBranch choiceKey) {
		if meant != nil && meant.name == w.name {
			chosen[onBranch] = w.name
		}
		if chosen[worktree] == w.name {
			delete(chosen, worktree)
		}
	})
}

func (r *Repo) updateChoices(change func(chosen choices, worktree, onBranch choiceKey)) error {
	branch, err := r.git.WorkBranch()
	if err != nil {
		return err
	}
	return local.Update(r.state, choicesFile, func(chosen *choices) error {
		if *chosen == nil {
			*chosen = choices{}
		}
		change(*chosen, r.worktreeKey(), r.worktreeKey().on(branch))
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
