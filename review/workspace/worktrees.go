package workspace

import (
	"errors"
	"sync"

	"git-ws/gitstore"
)

// otherWorktrees are a repository's views from its other working trees, by their tops.
type otherWorktrees struct {
	mutex  sync.Mutex
	opened map[string]*Repo
}

// WorktreeAt is the top of the repository's working tree that dir is in, or "" if it is in none.
func (r *Repo) WorktreeAt(dir string) string {
	if dir == "" || dir == r.Top() {
		return dir
	}
	return gitstore.WorktreeAt(r.CommonDir(), dir)
}

// InWorktree returns the repository as another of its working trees has it, until this one is closed.
// If that tree has been removed, it returns this one.
func (r *Repo) InWorktree(top string) (*Repo, error) {
	if top == "" || top == r.Top() || r.WorktreeAt(top) != top {
		return r, nil
	}
	r.others.mutex.Lock()
	defer r.others.mutex.Unlock()
	if other := r.others.opened[top]; other != nil {
		return other, nil
	}
	other, err := Open(top)
	if err != nil {
		return nil, err
	}
	other.binary = r.binary
	if r.others.opened == nil {
		r.others.opened = map[string]*Repo{}
	}
	r.others.opened[top] = other
	return other, nil
}

func (o *otherWorktrees) close() (err error) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	for _, repo := range o.opened {
		err = errors.Join(err, repo.Close())
	}
	return err
}
